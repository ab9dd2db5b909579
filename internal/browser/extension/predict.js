// Opens the folded answer to a "Predict" when its code cell has run. See internal/course/predict.go.

/** @type {PluginMaker} */
export async function plugin(require) {
  const { NotebookActions } = await require("@jupyterlab/notebook");
  return { id: "novikoff:predict", autoStart: true, activate: () => NotebookActions.executed.connect(openAnswer) };
}

/**
 * @param {unknown} _
 * @param {{notebook: any, cell: any, success: boolean}} run JupyterLab's Notebook and Cell
 */
function openAnswer(_, { notebook, cell, success }) {
  const below = notebook.widgets[notebook.widgets.indexOf(cell) + 1];
  if (!success || cell.model.type !== "code" || !below?.model.getMetadata("tags")?.includes("predict")) return;
  // JupyterLab may not draw a cell until it scrolls into view.
  const drawing = new MutationObserver(open);
  drawing.observe(below.node, { childList: true, subtree: true });
  open();

  function open() {
    const fold = below.node.querySelector("details.novikoff-answer");
    if (!fold) return;
    fold.open = true;
    drawing.disconnect();
  }
}
