// Makes JupyterLab's saving safe at our short autosave interval.

/** @type {WeakSet<object>} Several views may share one document. */
const guarded = new WeakSet();

/** @param {any} registry JupyterLab's DocumentRegistry */
export function guardSaves(registry) {
  /** @type {(view: unknown, context: any) => void} */
  const createNew = (_, context) => {
    if (!guarded.has(context)) saveInTurn(context);
    guarded.add(context);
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
