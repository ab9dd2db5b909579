/* global linkOf, pageElement, readLink */
/* exported runOwnPage */

// The Explorer as a page of its own. This runs in the figure's iframe, and host.js around it.

/** @typedef {(engine: EngineFunction | string) => void} EngineSwap puts an engine in place, or throws its message */

/**
 * Keeps the page's address and the Explorer in step, and reads the reader's tables.
 * @param {EngineSend} send
 * @param {EngineSwap} swap
 * @param {object} first the spec of a page with no link
 * @returns {Promise<void>} once the address has been followed
 */
function runOwnPage(send, swap, first) {
  const { novikoffOpen, novikoffTable } = /** @type {any} */ (globalThis);
  /** @param {{address?: string, isNew?: boolean, problem?: string, ready?: boolean}} news */
  const tellHost = (news) => parent.postMessage(news, "*");
  let known = ""; // the state that the address stands for

  const stateNow = () => JSON.stringify([send({ Name: "link" }).Link, [...document.querySelectorAll("details")].map(({ open }) => open)]);

  /** @param {boolean} isNew whether the browser's Back button should return to the address before */
  async function writeAddress(isNew) {
    const state = stateNow();
    if (state === known && !isNew) return;
    known = state;
    const { Link, Problem } = send({ Name: "link" });
    tellHost({ address: Link ? await linkOf(Link) : "", isNew, problem: Problem && `The address no longer holds the points. ${Problem}` });
  }

  /** @param {string} fragment */
  async function followAddress(fragment) {
    try {
      const { spec, unfolded = [] } = fragment.length > 1 ? await readLink(fragment) : { spec: first };
      swap(novikoffOpen(spec));
      for (const fold of document.querySelectorAll("details")) fold.open = unfolded.includes(fold.id);
      tellHost({ problem: "" });
    } catch (error) {
      tellHost({ problem: `This link cannot be opened: ${/** @type {Error} */ (error).message}. The points below are not the link's.` });
    }
    known = stateNow();
  }

  const read = listenToTable(novikoffTable, (spec) => {
    swap(novikoffOpen(spec));
    writeAddress(true);
  });
  // It waits for a pause, since Safari allows only 100 changes of the address in 30 seconds.
  let pause = 0;
  new MutationObserver(() => {
    clearTimeout(pause);
    pause = setTimeout(() => known && writeAddress(false), 400);
  }).observe(pageElement("figure"), { subtree: true, childList: true, attributeFilter: ["open"] });

  return new Promise((done) => {
    addEventListener("message", ({ source, data }) => {
      if (source === parent && data.table) read(data.table);
      if (source === parent && data.address !== undefined) followAddress(data.address).then(done);
    });
    tellHost({ ready: true });
  });
}

/**
 * Works the form for a table.
 * @param {(content: Uint8Array, label: string, positive: string, negative: string) => string} readTable gives an explorer.Reading
 * @param {(spec: object) => void} show
 * @returns {(table: Blob) => Promise<void>} reads a table
 */
function listenToTable(readTable, show) {
  const largestTable = 1_000_000;
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (pageElement(`table-${name}`));
  const classes = [field("positive"), field("negative")];
  /** @type {Uint8Array | undefined} */
  let content;

  /** @param {string[]} pair the classes +1 and −1 */
  function explore([positive, negative] = ["", ""]) {
    if (!content) return;
    /** @type {{Problem: string, Notes: string, Classes: string[], Spec: {Points: {Positive: string, Negative: string}}}} */
    const { Problem, Notes, Classes, Spec } = JSON.parse(readTable(content, field("label").value.trim(), positive, negative));
    say(Problem || Notes, Problem !== "");
    if (!positive) pageElement("table-classes").hidden = Classes.length < 2;
    if (Problem) return;
    [Spec.Points.Positive, Spec.Points.Negative].forEach((chosen, i) => {
      classes[i].replaceChildren(...Classes.map((name) => new Option(name, name, false, name === chosen)));
    });
    show(Spec);
  }

  /**
   * @param {string} text
   * @param {boolean} refused
   */
  function say(text, refused) {
    pageElement("table").toggleAttribute("open", true);
    Object.assign(pageElement("table-notes"), { textContent: text, className: refused ? "note refusal" : "note" });
  }

  /** @param {Blob} table */
  async function read(table) {
    if (table.size > largestTable) return say("This table is over 1 MB. Open one so large in a notebook.", true);
    content = new Uint8Array(await table.arrayBuffer());
    explore();
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} transfer
   */
  function receive(event, transfer) {
    const table = transfer?.files[0] ?? new Blob([transfer?.getData("text") ?? ""]);
    if (!table.size || (event.target instanceof Element && event.target.matches("input, textarea") && !(table instanceof File))) return;
    event.preventDefault();
    field("label").value = "";
    read(table);
  }

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  // What is pasted in the box is read at once, and what is typed when the reader leaves it.
  let typed = "";
  function readBox() {
    if (field("text").value !== typed) read(new Blob([(typed = field("text").value)]));
  }
  field("text").addEventListener("input", (event) => /** @type {InputEvent} */ (event).inputType.startsWith("insertFrom") && readBox());
  field("text").addEventListener("change", readBox);
  field("file").addEventListener("change", () => [...(field("file").files ?? [])].forEach(read));
  field("label").addEventListener("change", () => explore());
  for (const list of classes) list.addEventListener("change", () => explore(classes.map(({ value }) => value)));
  return read;
}
