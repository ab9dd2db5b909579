/* exported novikoff, setText */
/* global snapshot, fileOf, guardSliders */

/**
 * What a live figure's script is given.
 * @typedef {object} LiveFigure
 * @property {any} data the figure's payload
 * @property {Record<string, ArrayBuffer>} blobs its large files, unpacked
 * @property {(name: string) => void} run runs a blob as a script
 * @property {string} explorePage the address of the site's Explorer, or "" if the figure is on no site
 * @property {() => boolean} isDark
 * @property {(listener: () => void) => void} onTheme calls listener whenever the theme has changed
 * @property {() => number} room the height that the figure should fill, or 0 for what it needs.
 *   A change fires the window's resize event. CSS has it as --room, and on a full screen :root has the class full.
 * @property {(picture: () => string | void) => void} onSave lets the figure give the SVG to save;
 *   if it gives none, what the iframe shows is saved (see save.js)
 * @property {(text: string) => void} notice says something under the caption
 */

/**
 * What the host and the iframe tell each other.
 * @typedef {{dark: boolean, full: boolean, room: number}} Surroundings
 * @typedef {{format: string, title: string, caption: string}} SaveRequest
 * @typedef {{height: number, width: number, room: number}} Measure the height needed in a width and a room
 * @typedef {{failed?: string, notice?: string, file?: Blob, about?: string, measure?: Measure, escape?: boolean, folded?: boolean, wheel?: WheelEventInit}} FigureReport
 */

/**
 * Fills an element with plain text, and keeps each formula on one line, as svg.Phrases does.
 * @param {HTMLElement} element
 * @param {string} text
 */
function setText(element, text) {
  const term = String.raw`(?:\((?:[^\s)]+, )+\S+|\S+)`;
  const phrases = text.match(new RegExp(String.raw`${term}(?: [=≤≥<>→+−×] ${term})*|\s+`, "g")) ?? [];
  element.replaceChildren(...phrases.map((phrase) =>
    /\S /.test(phrase) ? Object.assign(document.createElement("span"), { className: "formula", textContent: phrase }) : phrase,
  ));
  element.normalize();
}

/** The runtime inside a figure's iframe. It talks to loader.js in the host page. */
const novikoff = {
  /**
   * Calls draw once the host has sent the blobs and the theme. When draw has
   * finished the figure replaces its still picture, and from then on its height
   * follows the body's. If draw throws, the still stays, with the error's message.
   * @param {(figure: LiveFigure) => void | Promise<void>} draw
   */
  start(draw) {
    const root = document.documentElement;
    const isDark = () => root.classList.contains("dark");
    /** @type {(() => void)[]} */
    const themeListeners = [];
    /** @type {() => string | void} */
    let ownPicture = () => {};
    let room = 0;
    /** @type {(report: FigureReport) => void} */
    let report;

    /** @param {unknown} error */
    const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

    /** @param {Surroundings} now */
    function adapt(now) {
      root.classList.toggle("full", now.full);
      if (now.room !== room) {
        room = now.room;
        root.style.setProperty("--room", room ? `${room}px` : "");
        dispatchEvent(new Event("resize"));
      }
      if (now.dark === isDark()) return;
      root.classList.toggle("dark", now.dark);
      for (const listener of themeListeners) listener();
    }

    /** @param {SaveRequest} request */
    async function save({ format, title, caption }) {
      try {
        const about = document.querySelector("#file-name, #status")?.textContent ?? "";
        report({ file: await fileOf(ownPicture() || snapshot(title, caption), format), about });
      } catch (error) {
        report({ notice: `The picture could not be saved: ${reasonOf(error)}` });
      }
    }

    function measure() {
      report({ measure: { height: Math.ceil(document.body.getBoundingClientRect().height), width: innerWidth, room } });
    }

    /** @param {WheelEvent & {wheelDeltaX?: number, wheelDeltaY?: number}} event */
    function passWheel({ defaultPrevented, deltaX, deltaY, deltaMode, wheelDeltaX, wheelDeltaY }) {
      const wheel = { deltaX, deltaY, deltaMode, wheelDeltaX, wheelDeltaY };
      if (!defaultPrevented) report({ wheel });
    }

    /** @param {MessageEvent<Surroundings & {blobs: Record<string, ArrayBuffer>, explorePage: string}>} message */
    async function begin({ source, data, ports: [host] }) {
      if (source !== parent || !host) return;
      removeEventListener("message", begin);
      report = (message) => host.postMessage(message);
      adapt(data);
      guardSliders();
      try {
        await draw({
          data: JSON.parse(document.getElementById("novikoff-data")?.textContent ?? "null"),
          blobs: data.blobs,
          explorePage: data.explorePage,
          run(name) {
            const script = document.createElement("script");
            script.textContent = new TextDecoder().decode(data.blobs[name]);
            document.head.append(script);
          },
          isDark,
          onTheme: (listener) => void themeListeners.push(listener),
          room: () => room,
          onSave: (picture) => void (ownPicture = picture),
          notice: (notice) => report({ notice }),
        });
      } catch (error) {
        report({ failed: reasonOf(error) });
        return;
      }
      host.onmessage = ({ data: asked }) => {
        if (asked.save) save(asked.save);
        else adapt(asked);
        measure();
      };
      measure(); // Observers do not run while the iframe is out of sight.
      new ResizeObserver(measure).observe(document.body);
      addEventListener("toggle", () => report({ folded: true }), true);
      addEventListener("wheel", passWheel, { passive: true });
      addEventListener("keydown", ({ key, defaultPrevented }) => key === "Escape" && !defaultPrevented && report({ escape: true }));
    }

    addEventListener("message", begin);
  },
};
