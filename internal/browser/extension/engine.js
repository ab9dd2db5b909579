// The extension's way to package notebook, which has all the rules about what a cell means.

/** The entry of a cell's metadata that records from which code its outputs came. */
export const stampKey = "novikoff_ran";

/** @param {any} panel a notebook */
export function kernelOf(panel) {
  const kernel = panel.sessionContext.session?.kernel;
  return kernel?.name === "novikoff" ? kernel : undefined;
}

/**
 * Returns a notebook's cells as the engine takes them.
 * @param {any} panel
 * @returns {SentCell[]}
 */
export function cellsOf(panel) {
  return [...panel.content.model.cells].map((cell) => ({ id: cell.id, type: cell.type, source: cell.sharedModel.getSource(), metadata: cell.metadata }));
}

/** @type {(panel: any, question: Question) => Promise<any>} */
let send = (panel, content) =>
  new Promise((resolve, reject) => {
    const kernel = kernelOf(panel);
    if (!kernel) throw new Error("The notebook has no Go kernel. Choose Kernel ▸ Change Kernel…, and then Go (Novikoff).");
    const header = { msg_id: `${kernel.clientId}-${Math.random()}`, msg_type: "novikoff_request", session: kernel.clientId, username: "", version: "5.3", date: new Date().toISOString() };
    const future = kernel.sendShellMessage({ channel: "shell", header, parent_header: {}, metadata: {}, content, buffers: [] }, true);
    future.done.catch(reject); // the kernel restarted
    future.onReply = (/** @type {any} */ { content: { answer, evalue } }) => {
      if (evalue) reject(new Error(evalue));
      else resolve(answer);
      setTimeout(() => future.dispose()); // the kernel stays idle, so nothing else would end it
    };
  });

/**
 * In a tab the engine is in a worker, which needs no kernel to answer.
 * @param {(question: Question) => Promise<any>} ask
 */
export function answerWith(ask) {
  send = (_, question) => ask(question);
}

/**
 * Asks one of the questions in package notebook's ask.go.
 * @param {any} panel
 * @param {string} name
 * @param {SentCell[]} cells
 */
export function askEngine(panel, name, cells = cellsOf(panel)) {
  return send(panel, { name, cells });
}
