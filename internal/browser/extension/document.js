// An open file in a tab. It follows the stored file, so JupyterLab never has to ask which of two versions to lose.
import { cellsOf, merge, replaceCells, textOf } from "./cells.js";
import { download } from "./page.js";

export class OpenFile {
  /**
   * @param {any} context JupyterLab's object for the document
   * @param {import("./storage.js").Storage} storage
   * @param {import("./page.js").Notes} notes
   * @param {() => void} showVersions
   */
  constructor(context, storage, notes, showVersions) {
    this.context = context;
    this.storage = storage;
    this.notes = notes;
    /** @type {any[]} */
    this.views = [];
    this.isNotebook = "cells" in context.model;
    this.actions = { Download: () => download(context.path, this.content()), "Earlier versions": showVersions };
    /** @type {{time: string, cells: FileCell[]}} The stored version that the screen started from. */
    this.base = { time: "", cells: [] };

    // A notebook that failed to load counts as changed, and closing it would ask to save it.
    const unchangedUntilLoaded = () => context.isReady || (context.model.dirty = false);
    context.model.stateChanged.connect(unchangedUntilLoaded);
    unchangedUntilLoaded();
    this.ready = context.ready.then(() => (this.base = { time: context.contentsModel.last_modified, cells: this.cells() }));
    const save = context.save.bind(context);
    context.save = () => this.ready.then(() => storage.inTurn(() => this.save(save)));
    // A failure to store is told by a note. JupyterLab's dialog would open again at each automatic save.
    const store = context._maybeSave.bind(context);
    context._maybeSave = (/** @type {object} */ file) => store(file).catch((/** @type {Error} */ error) => this.failed(error));
  }

  /** @param {any} view a DocumentWidget */
  showIn(view) {
    this.views.push(view);
    this.notes.showIn(view);
  }

  /** @returns {NotebookFile | string} */
  content() {
    return this.isNotebook ? this.context.model.toJSON() : this.context.model.toString();
  }

  /** @returns {FileCell[]} */
  cells() {
    return this.isNotebook ? this.context.model.sharedModel.cells.map((/** @type {any} */ cell) => cell.toJSON()) : cellsOf(this.content());
  }

  /** @param {() => Promise<void>} save JupyterLab's own */
  async save(save) {
    const { context, storage } = this;
    await this.catchUp().catch((error) => this.failed(error));
    if (context.isDisposed) return;
    const [{ path }, cells] = [context, this.cells()];
    context.lastModifiedCheckMargin = Infinity;
    storage.editing.set(path, this.base.time);
    await save().finally(() => storage.editing.delete(path));
    this.base = { time: context.contentsModel.last_modified, cells };
    for (const topic of ["unsaved", "deleted"]) this.notes.set(topic);
  }

  /** @param {Error} error */
  failed(error) {
    const cause = error.name === "QuotaExceededError" ? "this browser's storage is full" : `this browser could not store them (${error.message})`;
    const text = `Your changes are not saved: ${cause}. Download your work before you close this page.`;
    this.notes.set("unsaved", { text, tone: "warning", actions: { Download: this.actions.Download } });
    throw Object.assign(new Error(text), { name: "ModalCancelError" }); // for which JupyterLab shows no dialog
  }

  /** Shows what has been stored since this tab last loaded or saved the file. Call it in turn. */
  async catchUp() {
    const { context, storage } = this;
    const listed = await storage.exists(context.path);
    if (context.isDisposed || !context.isReady || listed?.last_modified === this.base.time) return;
    if (!listed) {
      return this.notes.set("deleted", { text: "This file was deleted. If you change it here, it is saved again.", tone: "warning" });
    }
    // It fails for a file that is broken, or still being uploaded.
    const file = await storage.plain.get(context.path, { content: true, format: this.isNotebook ? "json" : "text" }).catch(() => {});
    if (!file || context.isDisposed || !Array.isArray(cellsOf(file.content))) return;

    const [mine, theirs, { dirty }] = [this.cells(), cellsOf(file.content), context.model];
    const { cells, clashed } = withUnsaved(this.base.cells, mine, theirs);
    this.show(mine, cells, file.content.metadata);
    context.model.dirty = dirty;
    this.base = { time: file.last_modified, cells: theirs.every((cell) => cell.id) ? theirs : this.cells() };
    this.notes.set("deleted");
    if (!clashed) return;
    await storage.versions.keep(context.path, file.content, "a save from another tab replaced it");
    const text = "The same text was changed in another tab. What you typed here stays, and the other tab's text is under Earlier versions.";
    this.notes.set("clash", { text, tone: "warning", actions: { OK: () => this.notes.set("clash") } });
  }

  /**
   * @param {FileCell[]} before the cells on the screen
   * @param {FileCell[]} cells
   * @param {object} metadata
   */
  show(before, cells, metadata) {
    const { model } = this.context;
    if (!this.isNotebook) return cells[0] === before[0] || model.fromString(textOf(cells[0]));
    const putBack = this.views.filter((view) => !view.isDisposed).map((view) => holdCursor(view.content));
    replaceCells(model.sharedModel, before, cells);
    for (const put of putBack) put();
    const { kernelspec, language_info } = model.metadata; // the running kernel's
    model.sharedModel.setMetadata(JSON.parse(JSON.stringify({ ...metadata, kernelspec, language_info })));
  }

  /**
   * Keeps what is on the screen as an earlier version, and then shows and saves other cells.
   * @param {string} reason
   * @param {(notebook: NotebookFile) => NotebookFile} change
   */
  async rewrite(reason, change) {
    await this.storage.inTurn(async () => {
      await this.catchUp();
      await this.storage.versions.keep(this.context.path, this.content(), reason);
      const before = this.cells();
      const { cells, metadata } = change({ metadata: this.context.model.metadata, cells: before });
      this.show(before, cells, metadata);
    });
    await this.context.save();
  }
}

/**
 * Returns a function that puts the cursor back, after its cell has been replaced by another version.
 * @param {any} notebook a notebook's widget
 */
function holdCursor(notebook) {
  const cell = notebook.activeCell;
  const [id, focused, position] = [cell?.model.id, cell?.editor?.hasFocus(), cell?.editor?.getCursorPosition()];
  return async () => {
    const index = notebook.widgets.findIndex((/** @type {any} */ other) => other.model.id === id);
    const replacement = notebook.widgets[index];
    if (!replacement || replacement === cell) return;
    notebook.activeCellIndex = index;
    await replacement.ready;
    if (!focused || notebook.activeCell !== replacement) return;
    notebook.mode = "edit";
    const { editor } = replacement;
    const line = Math.min(position.line, editor.lineCount - 1);
    editor.focus();
    editor.setCursorPosition({ line, column: Math.min(position.column, editor.getLine(line).length) });
  };
}

/**
 * Returns their cells, with what was typed here since base. Where both have changed a cell, it stays as it is here.
 * @param {FileCell[]} base
 * @param {FileCell[]} mine
 * @param {FileCell[]} theirs
 */
function withUnsaved(base, mine, theirs) {
  const original = new Map(base.map((cell) => [cell.id, cell]));
  /** @type {(a: FileCell, b: FileCell | undefined) => boolean} */
  const sameText = (a, b) => b !== undefined && a.cell_type === b.cell_type && textOf(a) === textOf(b);
  /** @param {FileCell} cell */
  const edited = (cell) => !sameText(cell, original.get(cell.id));
  /** @param {FileCell | undefined} cell */
  const state = (cell) => JSON.stringify([cell?.execution_count, cell?.metadata?.nbgrader, cell?.attachments]);
  let clashed = false;
  const cells = merge(mine, theirs, (own, other) => {
    if (!own || !other) return [own ?? other].filter((cell) => cell !== undefined).filter(edited);
    if (!edited(own)) return [edited(other) || state(other) !== state(original.get(own.id)) ? other : own];
    clashed ||= edited(other) && !sameText(own, other);
    return [own];
  });
  return { cells, clashed };
}
