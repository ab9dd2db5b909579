// The plugin that keeps a student's work safe in a tab. It joins the guarded storage, the open files and the other tabs.
import { checkForCorrections } from "./corrections.js";
import { OpenFile } from "./document.js";
import { inOtherSite, offerOwnTab } from "./frame.js";
import { download, nameOf, Notes, styled } from "./page.js";
import { isWithin, modelOf, Storage } from "./storage.js";
import { showVersions } from "./versions.js";

const versionsCommand = "novikoff:versions";
const whereWorkLives = "Your work is saved only in this browser. Safari erases it after seven days without a visit, so download a copy.";
const noStorage = "This browser lets the site store nothing, so your work is lost when you close or reload this page. Download it first.";
const inAnotherTab = "This notebook is open in another tab too. What you type in one appears in the other.";

/** @type {PluginMaker} */
export async function plugin(require) {
  const [{ IDefaultDrive }, { IKernelClient }, { IMainMenu }, apputils, { Widget }] = await Promise.all(
    ["@jupyterlab/services", "@jupyterlite/services", "@jupyterlab/mainmenu", "@jupyterlab/apputils", "@lumino/widgets"].map(require),
  );
  return {
    id: "novikoff:work",
    autoStart: true,
    requires: [IDefaultDrive, IKernelClient, IMainMenu],
    async activate(app, drive, kernels, menus) {
      const [files] = await Promise.all([drive.storage, styled]);
      await files.ready();
      const desk = new Desk(app, drive, files, apputils, require);
      await desk.storage.mendNames().catch(console.warn);
      if (inOtherSite()) return offerOwnTab(desk.storage);

      const execute = async () => showVersions(require, await desk.storage.versions.list(), {
        bringBack: (version) => desk.bringBack(version).catch((error) => desk.refuse(error)),
        erase: () => app.commands.execute("application:clear-browser-data"),
      });
      app.commands.addCommand(versionsCommand, { label: "Earlier Versions…", execute });
      menus.fileMenu.addGroup([{ command: versionsCommand }], 5);

      /** @type {(view: any, context: any) => void} */
      const createNew = (view, context) => {
        if (!desk.files.has(context)) {
          const file = new OpenFile(context, desk.storage, new Notes(Widget), execute);
          desk.add(file);
          file.ready.then(() => desk.update(file));
          keepKernelBeside(context, kernels);
        }
        desk.files.get(context)?.showIn(view);
      };
      for (const editor of ["Notebook", "Editor"]) app.docRegistry.addWidgetExtension(editor, { createNew });
    },
  };
}

/**
 * The files that are open in this tab.
 * @implements {OpenFiles}
 */
class Desk {
  /** @type {Map<any, OpenFile>} by context */
  files = new Map();
  /** @type {Promise<unknown> | undefined} */
  askedToPersist = undefined;

  /**
   * @param {any} app
   * @param {any} drive
   * @param {any} files the drive's localForage store
   * @param {any} apputils the package @jupyterlab/apputils
   * @param {Require} require
   */
  constructor(app, drive, files, apputils, require) {
    this.require = require;
    this.app = app;
    this.apputils = apputils;
    this.storage = new Storage(drive, files, this);
    this.lasts = files.driver() !== "memoryStorageDriver";
    this.otherTabs = new BroadcastChannel(this.storage.name);
    this.shareChanges(drive.fileChanged);

    // The automatic save comes a few seconds late, and a hidden tab may be closed or suspended before it.
    addEventListener("blur", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
    setInterval(() => this.noteOtherTabs(), 1000);
    // File → Download saves first, and so would fail just when it is needed most.
    app.commands.commandExecuted.connect((/** @type {unknown} */ _, /** @type {{id: string, result: Promise<unknown>}} */ { id, result }) => {
      const file = this.files.get(app.shell.currentWidget?.context);
      if (id === "docmanager:download" && file) result.catch(() => download(file.context.path, file.content()));
    });
  }

  /**
   * Makes each tab see every change to the storage, as if it had made it.
   * @param {any} changes the drive's signal
   */
  shareChanges(changes) {
    changes.connect((/** @type {unknown} */ _, /** @type {any} */ change) => {
      const { type, oldValue, newValue, relayed } = change;
      if (!relayed && this.lasts) this.otherTabs.postMessage({ type, oldValue, newValue: newValue && { ...newValue, content: null }, relayed: true });
      for (const file of this.within((newValue ?? oldValue).path)) {
        const uploaded = !relayed && newValue?.format === "base64";
        this.storage.inTurn(() => file.catchUp()).then(() => uploaded && this.update(file));
      }
      if (type === "save") this.askedToPersist ??= navigator.storage?.persist?.().catch(console.warn);
    });
    this.otherTabs.onmessage = ({ data }) => (data === "erased" ? this.close() : changes.emit(data));
  }

  /** @param {OpenFile} file */
  add(file) {
    const { context, notes, actions } = file;
    this.files.set(context, file);
    context.disposed.connect(() => this.files.delete(context));
    if (!this.lasts) notes.set("storage", { text: noStorage, tone: "warning", actions });
    else if (file.isNotebook) notes.set("storage", { text: whereWorkLives, actions });

    // Each tab holds a shared lock on the paths that it has open. The browser frees it however the tab ends.
    const hold = () => {
      const released = new Promise((release) => [context.pathChanged, context.disposed].forEach((signal) => signal.connect(release)));
      navigator.locks?.request(`${this.storage.name} ${context.path}`, { mode: "shared" }, () => released).catch(console.warn);
    };
    context.pathChanged.connect(hold);
    hold();
  }

  /** @param {OpenFile} file */
  update(file) {
    if (file.isNotebook) checkForCorrections(this.require, file).catch(console.warn);
  }

  async noteOtherTabs() {
    const { held = [] } = (this.lasts && (await navigator.locks?.query())) || {};
    for (const { context, notes, isNotebook } of this.files.values()) {
      const tabs = new Set(held.filter(({ name }) => name === `${this.storage.name} ${context.path}`).map((lock) => lock.clientId));
      notes.set("tabs", isNotebook && tabs.size > 1 && { text: inAnotherTab, tone: "news" });
    }
  }

  /** @param {string} [path] a file or a folder; all of them if there is none */
  within(path) {
    return [...this.files.values()].filter(({ context }) => context.isReady && (path === undefined || isWithin(context.path, path)));
  }

  /** @param {string} [path] */
  async save(path) {
    for (const file of this.within(path).filter(({ context }) => context.model.dirty)) {
      await file.context.save().catch(() => {}); // its note says why
    }
  }

  /** @param {string} path */
  unsaved(path) {
    return this.within(path).find(({ context }) => context.path === path && context.model.dirty)?.content();
  }

  /** @param {string} [path] */
  close(path) {
    const closing = this.within(path).map((file) => file.context);
    for (const view of [...this.app.shell.widgets("main")]) if (closing.includes(view.context)) view.dispose();
  }

  abandon() {
    this.otherTabs.postMessage("erased");
    this.close();
  }

  /** @param {Error} error */
  refuse(error) {
    return this.apputils.showErrorMessage("Nothing was changed", error);
  }

  /** @param {string} path */
  async mayReplace(path) {
    const { Dialog, showDialog } = this.apputils;
    const body = `There is a file named “${path}” already. If you replace a notebook, the old one is kept under File → Earlier Versions.`;
    const { button } = await showDialog({ title: "Replace the file?", body, buttons: [Dialog.cancelButton(), Dialog.warnButton({ label: "Replace" })] });
    return button.accept;
  }

  /** @param {Version} version */
  async bringBack({ path, content }) {
    const folder = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    if (folder && !(await this.storage.exists(folder))) path = nameOf(path);
    await this.storage.replace(path, "an earlier version was brought back", () => this.storage.plain.save(path, modelOf(content)));
    await this.app.commands.execute("docmanager:open", { path });
  }
}

/**
 * JupyterLite leaves a kernel in the folder where it started, though its notebook moves.
 * @param {any} context
 * @param {any} kernels JupyterLite's kernel client
 */
function keepKernelBeside(context, kernels) {
  const follow = async () => {
    const kernel = await kernels.getModel(context.sessionContext.session?.kernel?.id);
    if (kernel) kernel._location = context.path.split("/").slice(0, -1).join("/");
  };
  context.pathChanged.connect(follow);
  context.sessionContext.kernelChanged.connect(follow);
}
