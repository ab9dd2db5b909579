// The earlier versions of a student's files: their storage, and the dialog that lists them.
import { cellsOf, textOf, withoutOutputs } from "./cells.js";
import { button, dialogWith, download, element } from "./page.js";

/** How many characters all versions may have together. A homework has about 20,000. */
const budget = 10_000_000;

export class Versions {
  /** @param {any} files the localForage store of the site's files */
  constructor(files) {
    // A database of its own, so that the files' one stays as JupyterLite made it.
    // A key is "TIME SIZE PATH", so the oldest are found without reading any version.
    this.store = files.createInstance({ name: `${files.config("name")} - versions`, storeName: "versions", driver: files.config("driver") });
  }

  /** Returns the oldest first. */
  async index() {
    /** @type {string[]} */
    const keys = await this.store.keys();
    return keys.sort().map((key) => {
      const [time, size, ...path] = key.split(" ");
      return { key, time: Number(time), size: Number(size), path: path.join(" ") };
    });
  }

  /**
   * @param {string} path
   * @param {NotebookFile | string} content
   * @param {string} reason ends the sentence "Kept before …"
   */
  async keep(path, content, reason) {
    if (typeof content !== "string") content = { ...content, cells: content.cells.map(withoutOutputs) };
    const [text, index] = [JSON.stringify(content), await this.index()];
    const time = Math.max(Date.now(), (index.at(-1)?.time ?? 0) + 1);
    const latest = index.findLast((version) => version.path === path);
    const previous = latest && (await this.store.getItem(latest.key));
    const repeated = JSON.stringify(previous?.content) === text;
    if (repeated) reason = previous.reason; // such as a correction, whose save then removes text
    await this.store.setItem(`${time} ${text.length} ${path}`, { content, reason });
    let total = text.length;
    for (const version of index.reverse()) {
      if ((repeated && version === latest) || (total += version.size) > budget) await this.store.removeItem(version.key);
    }
  }

  /**
   * Returns the newest first.
   * @returns {Promise<Version[]>}
   */
  async list() {
    const all = await Promise.all((await this.index()).map(async ({ key, time, path }) => ({ time, path, ...(await this.store.getItem(key)) })));
    return all.filter((version) => version.content !== undefined).reverse(); // another tab may have dropped one
  }
}

/**
 * @param {Require} require
 * @param {Version[]} versions
 * @param {{bringBack(version: Version): unknown, erase(): unknown}} actions
 */
export async function showVersions(require, versions, { bringBack, erase }) {
  /** @type {(label: string, act: () => unknown) => HTMLElement} */
  const closing = (label, act) => button(label, () => (dialog.reject(), act()));
  const rows = versions.map((version) => {
    const { time, path, reason, content } = version;
    const text = element("pre");
    const ontoggle = () => (text.textContent = cellsOf(content).map(textOf).join("\n\n"));
    return element("tr", {},
      element("td", {}, new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" })),
      element("td", {}, element("details", { ontoggle }, element("summary", {}, element("b", {}, path), `, before ${reason}`), text)),
      element("td", {}, closing("Bring back", () => bringBack(version)), button("Download", () => download(path, content))));
  });
  const dialog = await dialogWith(require, "Earlier versions", element("div", {},
    element("p", {}, "Before a notebook is replaced or removed, this browser keeps it here, without its outputs. " +
      `Bringing one back keeps the present one too. Past ${budget / 1e6} MB, the oldest versions go.`),
    rows.length > 0 ? element("table", {}, ...rows) : element("p", {}, element("b", {}, "There are none yet.")),
    element("p", {}, "On a shared computer, download your work first, and then: ", closing("Erase everything…", erase))));
  await dialog.launch();
}
