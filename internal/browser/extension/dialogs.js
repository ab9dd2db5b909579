// Keeps typing from answering a dialog that can lose work, such as "File Changed", which opens in mid-sentence.

/** After so many milliseconds without a key, the student has seen the dialog. */
const pause = 1000;
/** These buttons are red too, but lose nothing that was typed. */
const harmless = /^(Restart|Shut Down)/;

/** @type {PluginMaker} */
export async function plugin(require) {
  const [{ Dialog }, { INotebookTracker }] = await Promise.all([require("@jupyterlab/apputils"), require("@jupyterlab/notebook")]);
  return {
    id: "novikoff:dialogs",
    autoStart: true,
    requires: [INotebookTracker],
    activate(app, notebooks) {
      // A hub's other courses keep JupyterLab's own dialogs.
      const isOurs = () => app.name === "Novikoff" || notebooks.find((/** @type {any} */ panel) => panel.model?.defaultKernelName === "novikoff");
      Dialog.tracker.widgetAdded.connect((/** @type {unknown} */ _, /** @type {any} */ dialog) => isOurs() && guard(dialog));
    },
  };
}

/** @param {any} dialog */
function guard(dialog) {
  /** @type {{label: string, displayType: string, accept: boolean}[]} */
  const buttons = dialog._buttons;
  const cancel = buttons.findIndex((button) => !button.accept);
  const focused = buttons[dialog._defaultButton];
  if (cancel < 0 || focused?.displayType !== "warn" || harmless.test(focused.label)) return;
  dialog._defaultButton = cancel;
  dialog._primary = dialog._buttonNodes[cancel];

  let lastKey = Infinity;
  dialog.ready.then(() => (lastKey = performance.now()));
  /** @param {KeyboardEvent} event */
  const ignoreTyping = (event) => {
    if (!dialog.isAttached || event.key === "Escape") return;
    if (event.timeStamp - lastKey > pause) return removeEventListener("keydown", ignoreTyping, true);
    lastKey = event.timeStamp;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("keydown", ignoreTyping, true);
  dialog.disposed.connect(() => removeEventListener("keydown", ignoreTyping, true));
}
