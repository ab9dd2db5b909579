/* exported turnLive */
/* global screenOf */

/**
 * The twin of the type in display.go. The page and the blobs are gzipped files in base 85.
 * @typedef {{page: string, blobs: Record<string, string>, digits: string, style: string, height: number,
 *   name: string, caption: string, light: boolean, printsStill: boolean}} Parcel
 */

/**
 * Swaps a figure's still picture for its live iframe. This runs in the host page.
 * @param {Element | null} script the element that calls this
 * @param {Parcel} parcel
 */
async function turnLive(script, parcel) {
  // VS Code runs a copy of the script, which it puts beside the figure.
  const figure = /** @type {HTMLElement} */ (
    script?.closest(".novikoff-figure") ?? script?.parentElement?.querySelector(".novikoff-figure:not([data-state])")
  );
  const still = /** @type {HTMLElement} */ (figure?.querySelector("img, [role=region]"));
  if (!still) return;
  figure.dataset.state = "still";
  const iframe = document.createElement("iframe");
  const tools = Object.assign(document.createElement("div"), { className: "novikoff-tools" });
  const screen = screenOf(figure, iframe, parcel.height, tell);
  const title = still.previousElementSibling?.textContent ?? "";
  const figcaption = /** @type {HTMLElement} */ (still.nextElementSibling);
  let caption = figcaption.textContent ?? "";
  /** @type {MessagePort | undefined} */
  let port;
  /** @type {HTMLElement | undefined} */
  let lateness;

  /** @param {string} text what base85.go wrote */
  function unpack(text) {
    const values = new Uint8Array(128);
    [...parcel.digits].forEach((digit, i) => (values[digit.charCodeAt(0)] = i));
    const groups = new DataView(new ArrayBuffer(4 * Math.ceil(text.length / 5)));
    for (let at = 0; at < text.length; at += 5) {
      let group = 0;
      for (let i = Math.min(at + 5, text.length) - 1; i >= at; i--) group = 85 * group + values[text.charCodeAt(i)];
      groups.setUint32((at / 5) * 4, group, true);
    }
    const bytes = groups.buffer.slice(0, Math.floor((text.length * 4) / 5));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  }

  /** @returns {Surroundings} */
  function surroundings() {
    // Light text means a dark page, whichever way the host sets its theme.
    const [r, g, b] = (getComputedStyle(figure.parentElement ?? figure).color.match(/[\d.]+/g) ?? []).map(Number);
    const dark = !parcel.light && r + g + b > 384;
    iframe.style.colorScheme = still.style.colorScheme = dark ? "dark" : "light";
    figure.style.setProperty("--novikoff-paper", dark ? "#111" : "#fff");
    figure.style.setProperty("--novikoff-ink", dark ? "#e8eaed" : "#1f2328");
    return { dark, full: screen.isFull(), room: screen.room() };
  }

  function tell() {
    port?.postMessage(surroundings());
    tools.lastElementChild?.replaceChildren(screen.isFull() ? "Leave full screen" : "Full screen");
  }

  function followTheme() {
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    const observer = new MutationObserver(follow);
    function follow() {
      if (figure.isConnected) return tell();
      observer.disconnect();
      scheme.removeEventListener("change", follow);
    }
    for (const node of [document.documentElement, document.body]) observer.observe(node, { attributes: true });
    scheme.addEventListener("change", follow);
  }

  /** @param {string} text */
  function explain(text) {
    const note = Object.assign(document.createElement("em"), { className: "novikoff-reason", textContent: text });
    note.style.display = "block";
    figcaption.append(note);
    return note;
  }

  /** @param {unknown} reason */
  function fail(reason) {
    iframe.remove();
    tools.remove();
    lateness?.remove();
    still.style.display = "block";
    explain(`This is a still picture: ${reason instanceof Error ? reason.message : reason}`);
    figure.dataset.state = "failed";
  }

  /**
   * @param {string} text
   * @param {() => void} onclick
   */
  function addTool(text, onclick) {
    tools.append(Object.assign(document.createElement("button"), { type: "button", textContent: text, onclick }));
  }

  /**
   * @param {Blob} file
   * @param {string} about what the figure shows just now
   */
  function download(file, about = "") {
    const words = (/** @type {string} */ text) => (text.match(/[\p{L}\p{N}]+(?:[.,]\d+)*/gu) ?? []).join("-").slice(0, 60);
    const name = [words(title) || parcel.name || "figure", words(about)].filter(Boolean).join("-");
    const link = document.createElement("a");
    Object.assign(link, { href: URL.createObjectURL(file), download: name + (file.type === "image/png" ? ".png" : ".svg") });
    figure.append(link); // VS Code sees only the clicks that reach its page.
    link.click();
    link.remove();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  /** @param {Measure} measure */
  function show(measure) {
    if (figure.dataset.state !== "live") {
      lateness?.remove();
      if (parcel.caption) {
        figcaption.innerHTML = parcel.caption;
        iframe.title = caption = figcaption.textContent ?? "";
      }
      figure.append(tools);
      figure.dataset.state = "live";
      iframe.style.visibility = "visible";
      still.style.display = "none";
    }
    screen.fit(measure);
  }

  /** @param {MessageEvent<FigureReport>} message */
  function hear({ data }) {
    if (data.failed) fail(data.failed);
    else if (data.notice) explain(data.notice);
    else if (data.file) download(data.file, data.about);
    else if (data.measure) show(data.measure);
    else if (data.folded) screen.refit(); // A closed fold may leave room to magnify more.
    else if (data.escape && screen.isFull()) screen.toggle();
    // VS Code scrolls from wheel events, which an iframe keeps to itself. A browser ignores the copy.
    else if (data.wheel && !screen.isFull()) iframe.dispatchEvent(new WheelEvent("wheel", { ...data.wheel, bubbles: true, composed: true }));
  }

  // An iframe loads afresh each time that the host moves its cell.
  async function connect() {
    /** @type {Record<string, ArrayBuffer>} */
    const blobs = {};
    for (const [name, own] of Object.entries(parcel.blobs)) {
      const packed = own || (document.getElementById(`novikoff-blob-${name}`)?.textContent ?? "");
      blobs[name] = await unpack(packed).arrayBuffer();
    }
    const { port1, port2 } = new MessageChannel();
    port = port1;
    port.onmessage = hear;
    // A site names its Explorer in each of its pages.
    const named = document.querySelector('meta[name="novikoff-explore"]')?.getAttribute("content");
    const explorePage = typeof named === "string" ? new URL(named, location.href).href : "";
    iframe.contentWindow?.postMessage({ ...surroundings(), blobs, explorePage }, "*", [port2, ...Object.values(blobs)]);
    followTheme();
  }

  try {
    for (const format of ["PNG", "SVG"]) {
      addTool(`Save ${format}`, () => port?.postMessage({ save: { format, title, caption } }));
    }
    addTool("Full screen", screen.toggle);
    figure.append(Object.assign(document.createElement("style"), { textContent: parcel.style }));
    figure.classList.toggle("novikoff-prints-still", parcel.printsStill);
    iframe.title = caption;
    iframe.setAttribute("sandbox", "allow-scripts allow-downloads");
    iframe.allow = "clipboard-write *";
    iframe.style.cssText = "display:block;width:100%;max-width:none;height:0;border:0;visibility:hidden";
    if (parcel.light) iframe.style.background = "#fff";
    iframe.srcdoc = await unpack(parcel.page).text();
    iframe.addEventListener("load", () => connect().catch(fail));
    still.after(iframe);
    // A host that blocks the iframe's scripts does not say so.
    setTimeout(() => {
      if (figure.dataset.state === "still") lateness = explain("This is a still picture: the live figure has not started.");
    }, 30_000);
  } catch (error) {
    fail(error);
  }
}
