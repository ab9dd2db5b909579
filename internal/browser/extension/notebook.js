// The plugin that gives the kernel the whole notebook, and keeps the screen true to it.
import { cellsOf, kernelOf } from "./engine.js";
import { Outputs } from "./outputs.js";

/** @type {WeakSet<object>} Several views may share one connection to a kernel. */
const connected = new WeakSet();

/** @type {PluginMaker} */
export async function plugin(require) {
  const { INotebookTracker } = await require("@jupyterlab/notebook");
  return {
    id: "novikoff:notebook",
    autoStart: true,
    requires: [INotebookTracker],
    activate(_, tracker) {
      tracker.widgetAdded.connect((/** @type {unknown} */ _, /** @type {any} */ panel) => {
        const outputs = new Outputs(panel);
        const connect = () => {
          const kernel = kernelOf(panel);
          if (!kernel || connected.has(kernel)) return;
          connected.add(kernel);
          sendNotebook(kernel, () => (panel.isDisposed ? tracker.find((/** @type {any} */ other) => kernelOf(other) === kernel) : panel), outputs);
        };
        panel.sessionContext.kernelChanged.connect(connect);
        connect();
      });
    },
  };
}

/**
 * Adds the notebook's code cells to each request about one of them.
 * @param {any} kernel
 * @param {() => any} view finds a view of the notebook that is still open
 * @param {Outputs} outputs
 */
function sendNotebook(kernel, view, outputs) {
  const send = kernel.sendShellMessage.bind(kernel);
  kernel.sendShellMessage = (/** @type {any} */ message, /** @type {unknown[]} */ ...options) => {
    const { msg_type: type } = message.header;
    const panel = view();
    const active = panel?.content.activeCell?.model;
    // A request for help names no cell.
    const typing = (type === "complete_request" || type === "inspect_request") && active?.sharedModel.getSource() === message.content.code;
    const cellId = typing ? active.id : message.metadata?.cellId;
    if (!panel || !cellId || message.metadata?.cells) return send(message, ...options);
    message.metadata = { ...message.metadata, cellId, cells: cellsOf(panel).filter((cell) => cell.type === "code") };
    const future = send(message, ...options);
    // A request outside the history, such as Hand in's, leaves the cell's output as it is.
    if (type === "execute_request" && message.content.store_history) outputs.stampWhenDone([...panel.content.model.cells].find((cell) => cell.id === cellId), future);
    return future;
  };
}
