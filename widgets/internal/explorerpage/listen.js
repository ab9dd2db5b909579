/* global pageElement, showHover */
/* exported pageListeners */

/** @typedef {(command: EngineCommand) => EngineView} EngineSend */

/**
 * Each of these reports one kind of input to the engine.
 * @type {Record<string, (send: EngineSend) => void>}
 */
const pageListeners = {
  keyboard(send) {
    /**
     * Returns the key's Latin letter: its own, or on a layout of another alphabet that of its place.
     * @param {KeyboardEvent} event
     */
    function keyOf({ key, code }) {
      if (key.length !== 1) return key;
      return (key > "~" && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
    }

    const points = pageElement("points");
    points.addEventListener("keydown", (event) => {
      const key = keyOf(event);
      if (key === "Tab") showHover(points, null);
      if (event.ctrlKey || event.metaKey || event.altKey || !/^([nplh +-]|Arrow.*|Enter|Delete|Backspace|Escape)$/.test(key)) return;
      event.preventDefault();
      send({ Name: "key", Value: key, Shift: event.shiftKey });
    });
    addEventListener("keydown", (event) => {
      const typing = event.target instanceof Element && event.target.matches("[data-typing], [type=search], textarea");
      if (typing || !(event.ctrlKey || event.metaKey) || keyOf(event) !== "z") return;
      event.preventDefault();
      const Name = event.shiftKey ? "redo" : "undo";
      if (document.querySelector(`[data-control="${Name}"]`)) send({ Name });
    });
  },

  controls(send) {
    /** @param {Element} part */
    const nameOf = (part) => part.closest("[data-control]")?.getAttribute("data-control") ?? "";

    for (const button of document.querySelectorAll("button[data-control]")) {
      const command = { Name: button.getAttribute("data-command") ?? nameOf(button), Control: nameOf(button) };
      button.addEventListener("click", () => button.getAttribute("aria-disabled") !== "true" && send(command));
    }
    for (const list of document.querySelectorAll("select")) {
      if (nameOf(list)) list.addEventListener("change", () => send({ Name: "choose", Control: nameOf(list), Value: list.value }));
    }
    for (const slider of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[type=range]"))) {
      const Control = nameOf(slider);
      const slide = () => send({ Name: Control === "seek" ? "seek" : "slide", Control, Value: slider.value, Held: true });
      const release = () => send({ Name: "release" });
      slider.addEventListener("input", slide);
      // No change event comes if the thumb ends where it began. A tap's input comes after its pointerup.
      for (const end of ["change", "pointerup", "pointercancel"]) slider.addEventListener(end, () => setTimeout(release));
    }
    for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[type=text]"))) {
      const Control = nameOf(input);
      input.addEventListener("input", () => (input.dataset.typing = "true"));
      input.addEventListener("blur", () => delete input.dataset.typing);
      input.addEventListener("change", () => {
        delete input.dataset.typing;
        send({ Name: "enter", Control, Value: input.value });
      });
    }
  },

  size(send) {
    const pictures = document.querySelectorAll(".picture");
    /** @param {Element} picture */
    const report = (picture) => send({ Name: "resize", Control: picture.id, X: picture.clientWidth, Y: picture.clientHeight });
    const sizes = new ResizeObserver((changes) => requestAnimationFrame(() => changes.forEach((change) => report(change.target))));
    for (const picture of pictures) {
      report(picture); // Observers do not run while the iframe is out of sight.
      sizes.observe(picture);
    }

    // Text that comes and goes keeps the most room that it has needed, so that the controls below hold still.
    const steady = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-steady]"));
    const growth = new ResizeObserver(() => {
      for (const text of steady) text.style.minHeight = `${text.getBoundingClientRect().height}px`;
    });
    steady.forEach((text) => growth.observe(text));
    let width = innerWidth;
    addEventListener("resize", () => {
      if (width !== innerWidth) steady.forEach((text) => (text.style.minHeight = ""));
      width = innerWidth;
    });
  },
};
