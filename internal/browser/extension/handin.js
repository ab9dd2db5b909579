// The Hand in button: it runs a homework's visible checks, shows the points, and downloads the notebook that was checked.
import { askEngine, cellsOf, kernelOf } from "./engine.js";
import { button, dialogWith, download, element, nameOf } from "./page.js";

const command = "novikoff:hand-in";

/** @type {PluginMaker} */
export async function plugin(require) {
  const [{ INotebookTracker }, { ToolbarButton }] = await Promise.all(["@jupyterlab/notebook", "@jupyterlab/ui-components"].map(require));
  return {
    id: command,
    autoStart: true,
    requires: [INotebookTracker],
    activate(app, notebooks) {
      app.commands.addCommand(command, { label: "Hand in", execute: () => handIn(require, notebooks.currentWidget) });
      notebooks.widgetAdded.connect(async (/** @type {unknown} */ _, /** @type {any} */ panel) => {
        await panel.context.ready;
        const { model } = panel;
        // An upload may turn an open notebook into a homework.
        const addButton = () => {
          if (panel.isDisposed || model.defaultKernelName !== "novikoff" || ![...model.cells].some((cell) => cell.getMetadata("nbgrader")?.grade)) return;
          model.cells.changed.disconnect(addButton);
          const tooltip = "Check every answer, and download the notebook";
          const item = new ToolbarButton({ label: "Hand in", tooltip, className: "novikoff-hand-in", onClick: () => handIn(require, panel) });
          if (!panel.toolbar.insertBefore("save", "hand-in", item)) panel.toolbar.insertItem(0, "hand-in", item);
        };
        model.cells.changed.connect(addButton);
        addButton();
      });
    },
  };
}

/**
 * @param {Require} require
 * @param {any} panel
 */
async function handIn(require, panel) {
  const { context } = panel;
  const [report, advice] = [element("div", { role: "status" }, "Waiting for the kernel…"), element("div")];
  const save = button("Download", () => {
    // Another tab can change the notebook behind this dialog.
    if (checked !== undefined && checked !== textOf(panel)) return void start();
    download(context.path, context.model.toJSON());
    advice.replaceChildren(element("p", {}, element("b", {}, "It is not handed in yet. "), `Upload ${nameOf(context.path)} from your downloads to where your teacher collects it.`));
  });
  const dialog = await dialogWith(require, "Hand in", element("div", {}, report, element("p", { className: "novikoff-download" }, save), advice));
  /** @type {string | undefined} */
  let checked;
  let round = 0;
  const start = async () => {
    const thisRound = ++round;
    advice.replaceChildren(checked === undefined ? "" : warning("The notebook has changed, so it is checked again. Then press Download."));
    checked = textOf(panel);
    try {
      await panel.sessionContext.ready;
      await check(panel, report, () => dialog.isDisposed || round !== thisRound);
      if (round === thisRound && !advice.textContent) advice.replaceChildren(element("p", {}, "If all is as it should be, press Download."));
      if (round === thisRound) save.focus();
    } catch (error) {
      report.replaceChildren(warning(`The checks could not run. ${/** @type {Error} */ (error).message} You can still download the notebook.`));
    }
  };
  context.save().catch(console.warn);
  start();
  await dialog.launch();
}

/** @param {any} panel */
const textOf = (panel) => JSON.stringify(cellsOf(panel).map(({ id, source }) => [id, source]));
/** @param {string} text */
const warning = (text) => element("p", { className: "novikoff-warning" }, text);
/** @param {Exercise[]} exercises */
const pointsOf = (exercises) => Number(exercises.reduce((sum, { points }) => sum + points, 0).toFixed(6));

/**
 * Fills the report, one exercise after another.
 * @param {any} panel
 * @param {HTMLElement} report
 * @param {() => boolean} stopped
 */
async function check(panel, report, stopped) {
  /** @type {{exercises: Exercise[], asksForID: boolean, id: string}} */
  const { exercises, asksForID, id } = await askEngine(panel, "hand in");
  const rows = exercises.map((exercise) => {
    const [title, state] = [element("td", {}, exercise.title.replace(/[`*$]/g, "")), element("td", {}, stateOf(exercise))];
    const points = element("td", {}, `… of ${exercise.points}`);
    if (exercise.hasStub || exercise.blank) state.className = "novikoff-warning";
    return { exercise, state, points, row: element("tr", {}, title, state, points) };
  });
  const total = element("p", { className: "novikoff-total" }, "Checking…");
  report.replaceChildren(element("table", {}, ...rows.map(({ row }) => row)), total);
  if (asksForID) {
    report.append(id ? element("p", {}, "Your id is ", element("b", {}, id), ". If that is not right, close this and correct it: your numbers follow from it.")
      : warning("You have not typed your id. Close this, and type it into the cell near the top of the notebook."));
  }

  const passed = [];
  for (const { exercise, state, points } of rows.filter(({ exercise }) => exercise.test)) {
    if (stopped()) return;
    state.textContent = "Checking…";
    const { ok, output } = await runTest(panel, exercise.test);
    if (ok) passed.push(exercise);
    state.replaceChildren(ok ? "✓ Passed" : element("details", {}, element("summary", {}, "✗ Failed"), element("pre", {}, output)));
    points.textContent = `${ok ? exercise.points : 0} of ${exercise.points}`;
  }
  const [tested, later] = [exercises.filter(({ test }) => test), exercises.filter(({ test }) => !test)];
  const blank = exercises.filter((exercise) => exercise.blank).length;
  total.replaceChildren(
    element("b", {}, `Total: ${pointsOf(passed)} of ${pointsOf(tested)} points.`),
    later.length > 0 ? ` Another ${pointsOf(later)} are marked later.` : "",
    blank > 0 ? element("b", {}, blank === 1 ? " One written answer is blank." : ` ${blank} written answers are blank.`) : "",
    " Grading may also try cases that you have not seen.",
  );
}

/** @param {Exercise} exercise */
function stateOf({ test, written, blank, hasStub }) {
  if (blank) return "Blank";
  if (hasStub) return "Written, but a placeholder is still there";
  if (written) return "Marked by your teacher";
  return test ? "Waiting" : "Checked only in grading";
}

/**
 * Runs a test cell on the notebook as it stands, and leaves the cell's output as it is.
 * @param {any} panel
 * @param {string} cellId
 */
async function runTest(panel, cellId) {
  const kernel = kernelOf(panel);
  if (!kernel) throw new Error("The notebook has no Go kernel.");
  const code = cellsOf(panel).find((cell) => cell.id === cellId)?.source;
  const future = kernel.requestExecute({ code, store_history: false, stop_on_error: false, allow_stdin: false }, true, { cellId });
  let output = "";
  future.onIOPub = (/** @type {any} */ { content }) => (output += content.text ?? content.traceback?.join("\n") ?? "");
  const { status } = (await future.done).content;
  // A cell that the student started before may fail, and the kernel then drops the requests that wait.
  if (status === "aborted" || status === "abort") return runTest(panel, cellId);
  return { ok: status === "ok", output: output.replace(/\p{Cc}\[[\d;]*m/gu, "") };
}
