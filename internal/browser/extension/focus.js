// Gives the keyboard to the document in front.

/** @type {PluginMaker} */
export async function plugin(require) {
  const { MessageLoop } = await require("@lumino/messaging");
  return { id: "novikoff:focus", autoStart: true, activate: (app) => focusWhenShown(app.shell, MessageLoop) };
}

/**
 * JupyterLab hides the page for a moment when a theme loads. A notebook that opens just then cannot
 * take the focus, and neither Shift+Enter nor the Run menu would reach it.
 * @param {any} shell JupyterLab's LabShell
 * @param {any} messages Lumino's MessageLoop
 */
function focusWhenShown(shell, messages) {
  /** @type {(target: unknown, message: {type: string}) => boolean} */
  const hook = (_, { type }) => {
    if (type === "after-show") focusFront(shell);
    return true; // the message goes on
  };
  messages.installMessageHook(shell, hook);
}

/** @param {any} shell */
function focusFront(shell) {
  const front = [shell.currentWidget, ...shell.widgets("main")].find((widget) => widget && !widget.isHidden);
  if (front !== shell.currentWidget || document.activeElement === document.body) front?.activate();
}
