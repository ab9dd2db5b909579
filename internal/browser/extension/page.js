// What the plugins use to put things on the page.

/**
 * Makes an element. Strings become text, never HTML.
 * @param {string} tag
 * @param {object} properties
 * @param {...(Node | string)} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {(label: string, onclick: () => unknown) => HTMLElement} */
export const button = (label, onclick) => element("button", { type: "button", className: "novikoff-button", onclick }, label);

/** @param {string} path */
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** Resolves when the extension's styles apply. */
export const styled = new Promise((resolve) => {
  document.head.append(element("link", { rel: "stylesheet", href: new URL("page.css", import.meta.url), onload: resolve, onerror: resolve }));
});

/**
 * Has the browser download a notebook or a text.
 * @param {string} path
 * @param {object | string} content
 */
export function download(path, content) {
  const text = typeof content === "string" ? content : `${JSON.stringify(content, null, 1)}\n`;
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: nameOf(path) }).click();
}

/** The notes between a document's toolbar and its content. */
export class Notes {
  /** @param {any} Widget Lumino's class */
  constructor(Widget) {
    this.Widget = Widget;
    /** @type {Map<string, Note>} */
    this.notes = new Map();
    /** @type {HTMLElement[]} one for each view of the document */
    this.lists = [];
  }

  /** @param {any} view a DocumentWidget */
  showIn({ contentHeader }) {
    const list = element("div", { className: "novikoff-notes", role: "status" });
    const holder = new this.Widget({ node: element("div", {}, list) });
    contentHeader.addWidget(holder);
    // Lumino gives the header its children's least height, and the text may wrap.
    new ResizeObserver(() => {
      holder.node.style.minHeight = `${list.offsetHeight}px`;
      contentHeader.fit();
    }).observe(list);
    this.lists.push(list);
    this.draw();
  }

  /**
   * Shows a note in place of the earlier one on its topic. With no note, it only removes that.
   * @param {string} topic
   * @param {Note | false} [note]
   */
  set(topic, note) {
    if (this.notes.get(topic)?.text === (note ? note.text : undefined)) return;
    if (note) this.notes.set(topic, note);
    else this.notes.delete(topic);
    this.draw();
  }

  draw() {
    /** @type {(entry: [string, Note]) => HTMLElement} */
    const row = ([topic, { text, tone = "plain", actions = {} }]) =>
      element("div", { className: `novikoff-note novikoff-${tone} novikoff-about-${topic}` },
        element("span", {}, text), ...Object.entries(actions).map(([label, act]) => button(label, act)));
    for (const list of this.lists) list.replaceChildren(...[...this.notes].map(row));
  }
}

/**
 * Returns JupyterLab's dialog, for a body of plain elements.
 * @param {Require} require
 * @param {string} title
 * @param {HTMLElement} node
 */
export async function dialogWith(require, title, node) {
  const [{ Dialog }, { Widget }] = await Promise.all([require("@jupyterlab/apputils"), require("@lumino/widgets")]);
  node.classList.add("novikoff-dialog");
  const dialog = new Dialog({ title, body: new Widget({ node }), buttons: [Dialog.cancelButton({ label: "Close" })] });
  // JupyterLab keeps Enter for the dialog's own buttons, so those in the body would ignore it.
  const handleEvent = dialog.handleEvent.bind(dialog);
  dialog.handleEvent = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || !node.contains(/** @type {Node} */ (event.target))) handleEvent(event);
  };
  return dialog;
}
