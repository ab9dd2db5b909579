/* global listenToCopying, listenToPointer, novikoff, pageElement, pageListeners, runOwnPage, showView, showHover */

/** @typedef {(command: EngineCommand) => string} EngineFunction returns a view as JSON */

novikoff.start(async (figure) => {
  if (typeof WebAssembly === "undefined") throw new Error("this browser has WebAssembly turned off.");

  // The loader defines Go, and the engine novikoffEngine.
  const scope = /** @type {any} */ (globalThis);
  figure.run("explorer-loader");
  const go = new scope.Go();
  go.run((await WebAssembly.instantiate(figure.blobs["explorer-engine"], go.importObject)).instance);
  /** @param {EngineFunction | string} made an engine, or why there is none */
  function working(made) {
    if (typeof made === "string") throw new Error(made);
    return made;
  }
  let engine = working(scope.novikoffEngine(pageElement("figure").dataset.engine, figure.data));

  for (const name of figure.data.Hidden ?? []) {
    document.querySelectorAll(`[data-hide~="${name}"]`).forEach((element) => element.remove());
  }

  for (const dial of document.querySelectorAll(".dial:empty")) {
    dial.append(/** @type {HTMLTemplateElement} */ (pageElement("dial")).content.cloneNode(true));
    const [label, slider] = dial.children;
    slider.id = `${dial.getAttribute("data-control")}-slider`;
    label.setAttribute("for", slider.id);
  }

  let nextTick = 0;
  let nextFrame = 0;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {EngineSend} */
  const send = (command) => {
    const began = performance.now();
    /** @type {EngineView} */
    const view = JSON.parse(engine(command));
    showView(view);
    if (["hover", "copy", "link"].includes(command.Name)) return view;
    if (!["tick", "frame", "resize"].includes(command.Name)) showHover(pageElement("points"), view.Hover);
    // A turn of the picture must not put off the playback's next step.
    if (!nextTick || !view.Delay || !["frame", "drag"].includes(command.Name)) {
      clearTimeout(nextTick);
      nextTick = view.Delay && setTimeout(() => send({ Name: "tick" }), view.Delay);
    }
    cancelAnimationFrame(nextFrame);
    if (view.Moving) nextFrame = requestAnimationFrame(() => send({ Name: "frame", X: performance.now() - began, Value: calm.matches ? "skip" : "" }));
    return view;
  };
  send({ Name: "release" }); // The text comes first, since it decides the pictures' sizes.
  for (const listen of [listenToPointer, ...Object.values(pageListeners)]) listen(send);
  listenToCopying(send, figure.explorePage);

  if (!scope.novikoffOpen) return;
  await runOwnPage(send, (made) => {
    engine = working(made);
    for (const picture of document.querySelectorAll(".picture")) send({ Name: "resize", Control: picture.id, X: picture.clientWidth, Y: picture.clientHeight });
  }, figure.data);
});
