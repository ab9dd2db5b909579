// Makes JupyterLab's saving safe while the student types.

/** @type {WeakSet<object>} Several views may share one document. */
const guarded = new WeakSet();

/** @type {PluginMaker} */
export async function plugin() {
  return { id: "novikoff:saving", autoStart: true, activate: (app) => guardSaves(app.docRegistry) };
}

/** @param {any} registry JupyterLab's DocumentRegistry */
function guardSaves(registry) {
  /** @type {(view: unknown, context: any) => void} */
  const createNew = (_, context) => {
    if (guarded.has(context)) return;
    guarded.add(context);
    saveInTurn(context);
    keepLateEdits(context);
  };
  for (const editor of ["Notebook", "Editor"]) registry.addWidgetExtension(editor, { createNew });
}

/**
 * A save that overlaps the last one takes it for someone else's change, and offers to revert the file.
 * @param {any} context a document
 */
function saveInTurn(context) {
  const save = context.save.bind(context);
  let last = Promise.resolve();
  const next = () => (context.isDisposed ? undefined : save());
  context.save = () => (last = last.then(next, next));
}

/**
 * JupyterLab counts an edit made during a save as saved, so it would neither store it nor warn on leaving.
 * @param {any} context a document
 */
function keepLateEdits({ model, saveState }) {
  let edited = false;
  model.contentChanged.connect(() => (edited = true));
  /** @type {(context: unknown, state: string) => void} */
  const follow = (_, state) => {
    if (state === "started") edited = false;
    if (state === "completed" && edited) model.dirty = true;
  };
  saveState.connect(follow);
}
