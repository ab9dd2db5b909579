// Opens the file that a link names with ?path=, so that it fills the window. With &run=ID, it also runs that cell.
// This replaces JupyterLite's own opener, which shows the list of files, and loses the file if the
// last visit's layout is restored after it.

// Read before JupyterLite rewrites the address.
const asked = new URL(location.href).searchParams;

/** @type {PluginMaker} */
export async function plugin(require) {
  const { IDocumentManager } = await require("@jupyterlab/docmanager");
  const { NotebookActions } = await require("@jupyterlab/notebook");
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("opening.css", import.meta.url) }));
  return {
    id: "novikoff:opening",
    autoStart: true,
    requires: [IDocumentManager],
    activate: (app, documents) => void app.restored.then(() => arrive(app.shell, documents, NotebookActions)),
  };
}

/**
 * @param {any} shell JupyterLab's LabShell
 * @param {any} documents its DocumentManager
 * @param {any} actions its NotebookActions
 */
async function arrive(shell, documents, actions) {
  const panel = asked.getAll("path").map((path) => documents.openOrReveal(path)).at(-1);
  if (!panel) return;
  makeRoom(shell, (await shell.restored).fresh);

  // A reload should bring back what the student has opened since, and run nothing.
  const address = new URL(location.href);
  for (const name of ["path", "run"]) address.searchParams.delete(name);
  history.replaceState(history.state, "", address);

  const cellId = asked.get("run");
  if (cellId && panel.sessionContext) await runCell(panel, cellId, actions);
}

/**
 * Closes the side bars. A student who has opened one at an earlier visit keeps it, if there is room.
 * @param {any} shell
 * @param {boolean} firstVisit
 */
function makeRoom(shell, firstVisit) {
  const narrow = matchMedia("(max-width: 760px)").matches;
  if (firstVisit || narrow) {
    shell.collapseLeft();
    shell.collapseRight();
  }
  if (narrow && shell.isSideTabBarVisible("right")) shell.toggleSideTabBarVisibility("right");
}

/**
 * @param {any} panel a NotebookPanel
 * @param {string} id
 * @param {any} actions
 */
async function runCell(panel, id, actions) {
  await Promise.all([panel.revealed, panel.context.ready, panel.sessionContext.ready]);
  const notebook = panel.content;
  const index = notebook.widgets.findIndex((/** @type {any} */ cell) => cell.model.id === id);
  if (index < 0) return; // the student has deleted it from their copy
  notebook.activeCellIndex = index;
  // The cells above are still being drawn, and push this one down. It is held in view until the student takes over.
  const cell = notebook.widgets[index];
  const holder = new ResizeObserver(() => cell.node.scrollIntoView({ block: "start" }));
  const release = () => holder.disconnect();
  holder.observe(notebook.viewportNode);
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, release, { capture: true, once: true });
  await Promise.allSettled([actions.run(notebook, panel.sessionContext), cell.ready]);
  setTimeout(release, 1000); // its output takes a moment to draw
}
