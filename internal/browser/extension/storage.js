// Guards JupyterLite's drive, by one rule: whatever replaces or removes a file first keeps the old one.
import { cellsOf, lostCharacters } from "./cells.js";
import { asPublished } from "./corrections.js";
import { nameOf } from "./page.js";
import { Versions } from "./versions.js";

/** An editor's own save keeps the old version only if it drops this much, so that typing does not use up the budget. */
const manyCharacters = 30;
/** A longer text file is data, not typing, and is not kept. */
const longestText = 100_000;
/** JupyterLite takes these for parts of an address. Publishing refuses the same. */
const badCharacters = /[%#?:\\]/;
/** How long to wait for another tab, which the browser may have suspended in its turn. */
const patience = 15_000;

/** @type {(path: string, folder: string) => boolean} */
export const isWithin = (path, folder) => path === folder || path.startsWith(`${folder}/`);

export class Storage {
  /**
   * @param {any} drive JupyterLite's BrowserStorageDrive
   * @param {any} files its localForage store
   * @param {OpenFiles} screen
   */
  constructor(drive, files, screen) {
    this.files = files;
    this.screen = screen;
    this.name = files.config("name");
    this.versions = new Versions(files);
    /** @type {Map<string, string>} For each file that an editor is saving, the time of the version that it has. */
    this.editing = new Map();
    /** @type {Promise<unknown>} */
    this.turns = Promise.resolve();

    const published = drive._getServerContents.bind(drive);
    drive._getServerContents = (/** @type {string} */ path, /** @type {any} */ options) => this.published(published, path, options);
    /** The drive without the guards. */
    this.plain = Object.create(drive);
    for (const method of /** @type {const} */ (["get", "save", "rename", "delete", "newUntitled", "createCheckpoint", "restoreCheckpoint", "clearStorage"])) {
      this.plain[method] = drive[method];
      drive[method] = this[method].bind(this);
    }
  }

  /**
   * Does something while no other change is being made, in any tab.
   * @template T
   * @param {() => Promise<T>} change
   * @returns {Promise<T>}
   */
  inTurn(change) {
    const locked = async () => {
      const signal = AbortSignal.timeout(patience);
      let started = false;
      try {
        return await navigator.locks.request(this.name, { signal }, () => ((started = true), change()));
      } catch (error) {
        if (started) throw error;
        return change(); // it waited too long, or the site is not https and so has no locks
      }
    };
    return (this.turns = this.turns.then(locked, locked));
  }

  /**
   * Returns what was typed into a stored file, or nothing if it is not a notebook or a short text.
   * @param {string} path
   * @returns {Promise<{content: NotebookFile | string, time: string} | undefined>}
   */
  async typed(path) {
    const file = await this.files.getItem(path);
    if (file?.type === "notebook" || /\.ipynb$/i.test(path)) {
      const content = file && (await this.plain.get(path, { content: true, format: "json" }).catch(() => {}))?.content;
      if (Array.isArray(content?.cells)) return { content, time: file.last_modified };
    }
    if (file?.format === "text" && file.content && file.content.length <= longestText) return { content: file.content, time: file.last_modified };
  }

  /**
   * Keeps a file, or each file of a folder.
   * @param {string} path
   * @param {string} reason
   */
  async keep(path, reason) {
    for (const key of await this.files.keys()) {
      const old = isWithin(key, path) && (await this.typed(key));
      if (old) await this.versions.keep(key, old.content, reason);
    }
  }

  /**
   * Saves the open files at or below path, keeps them, and then changes them.
   * @template T
   * @param {string} path
   * @param {string} reason
   * @param {() => Promise<T>} change
   */
  async replace(path, reason, change) {
    await this.screen.save(path);
    return this.inTurn(() => this.keep(path, reason).then(change));
  }

  /** @type {(path: string, options?: any) => Promise<any>} */
  async get(path, options) {
    const file = await this.plain.get(path, options).catch((/** @type {Error} */ error) => {
      // A name with % cannot even be looked up. Save As goes on to save, and so to the refusal, only after "not found".
      throw error instanceof URIError ? Object.assign(error, { response: { status: 404 } }) : error;
    });
    // An editor that loads the file asks for its hash too. Any other reader, such as Download, gets what is on the screen.
    const unsaved = options?.content && !options.hash && !options.format && this.screen.unsaved(path);
    return unsaved ? { ...file, ...modelOf(unsaved) } : file;
  }

  /** @type {(path: string, file?: any) => Promise<any>} */
  async save(path, file = {}) {
    const save = () => this.plain.save(path, file);
    if (this.editing.has(path) && file.format !== "base64") { // an editor's save, which has its turn
      const old = await this.typed(path);
      if (old && old.time !== this.editing.get(path)) await this.versions.keep(path, old.content, "a save replaced it");
      else if (old && lostCharacters(cellsOf(old.content), cellsOf(file.content)) >= manyCharacters) await this.versions.keep(path, old.content, "text was removed from it");
      return save();
    }
    checkName(path);
    if (file.type === "directory" || (file.chunk ?? 1) !== 1) return save(); // only an upload's first chunk replaces anything
    return this.replace(path, file.format === "base64" ? "an upload replaced it" : "it was replaced", save);
  }

  /** @type {(from: string, to: string) => Promise<any>} */
  async rename(from, to) {
    if (from === to) return this.plain.get(from);
    const taken = await this.exists(to);
    try {
      checkName(to);
      if (taken?.type === "directory") throw new Error(`There is a folder named “${to}” already. Choose another name.`);
    } catch (error) {
      // JupyterLab shows nothing if its Rename dialog fails.
      await this.screen.refuse(/** @type {Error} */ (error));
      return this.plain.get(from);
    }
    if (taken && !(await this.screen.mayReplace(to))) return this.plain.get(from);
    await this.screen.save(from);
    return this.replace(to, `“${nameOf(from)}” took its name`, () => (this.screen.close(to), this.plain.rename(from, to)));
  }

  /** @param {string} path */
  delete(path) {
    return this.replace(path, "it was deleted", () => this.plain.delete(path));
  }

  /**
   * JupyterLite numbers new files with a counter, which does not know of uploads and renames.
   * @param {any} options
   */
  newUntitled(options) {
    const setItem = async (/** @type {string} */ path, /** @type {object} */ file) => {
      if (await this.exists(path)) throw new NameTaken();
      return this.files.setItem(path, file);
    };
    const careful = Object.create(this.plain, { storage: { value: { setItem, getItem: (/** @type {string} */ path) => this.files.getItem(path) } } });
    /** @type {() => Promise<any>} */
    const create = () => careful.newUntitled(options).catch((/** @type {Error} */ error) => (error instanceof NameTaken ? create() : Promise.reject(error)));
    return this.inTurn(create);
  }

  /**
   * JupyterLab makes one as it opens a file, and would not open the file if the storage is full.
   * @param {string} path
   */
  createCheckpoint(path) {
    return this.plain.createCheckpoint(path).catch(() => ({ id: "", last_modified: new Date().toISOString() }));
  }

  /** @type {(path: string, id: string) => Promise<void>} */
  async restoreCheckpoint(path, id) {
    await this.replace(path, "it was reverted to a checkpoint", () => this.plain.restoreCheckpoint(path, id));
    this.plain.fileChanged.emit({ type: "save", oldValue: null, newValue: await this.plain.get(path) });
  }

  clearStorage() {
    this.screen.abandon();
    return this.inTurn(() => Promise.all([this.plain.clearStorage(), this.versions.store.clear()]));
  }

  /** @param {string} path */
  exists(path) {
    return this.plain.get(path).catch(() => {});
  }

  /**
   * Returns a file as it was published, unless the student has their own: that one must open with no network.
   * @param {(path: string, options: object) => Promise<any>} fetchFile
   * @param {string} path
   * @param {any} options
   */
  async published(fetchFile, path, options) {
    const own = options?.content && (await this.files.getItem(path));
    if (own && own.type !== "directory") return null;
    const file = await fetchFile(path, options).catch(() => {
      throw new Error(`Could not fetch “${path}”. Check your connection, and open it again.`);
    });
    return file?.type === "notebook" && file.content ? { ...file, content: asPublished(path, file.content) } : file;
  }

  /** An earlier site let a file take a name with %, under which JupyterLite cannot reach it. */
  mendNames() {
    return this.inTurn(async () => {
      for (const key of (await this.files.keys()).filter((/** @type {string} */ key) => key.includes("%"))) {
        let path = key.replaceAll("%", " percent");
        while (await this.exists(path)) path = path.replace(/[^/]*$/, "_$&");
        await this.files.setItem(path, { ...(await this.files.getItem(key)), path, name: nameOf(path) });
        await this.files.removeItem(key);
      }
    });
  }
}

class NameTaken extends Error {}

/** @param {NotebookFile | string} content */
export const modelOf = (content) => (typeof content === "string" ? { type: "file", format: "text", content } : { type: "notebook", format: "json", content });

/** @param {string} path */
function checkName(path) {
  const bad = nameOf(path).match(badCharacters);
  if (bad) throw new Error(`“${nameOf(path)}” cannot be a file's name here, because it has a ${bad[0]}. Choose a name without any of % # ? : \\`);
}
