// Marks the outputs whose code has changed, and numbers the cells as the kernel's messages do.
import { askEngine, cellsOf, kernelOf, stampKey } from "./engine.js";

/** How many milliseconds of typing go into one question. */
const pause = 250;
/** How many changed names a note lists. */
const mostNames = 3;

/** @type {WeakSet<object>} The cells that are running, or waiting to. */
const running = new WeakSet();

document.head.append(
  Object.assign(document.createElement("style"), {
    textContent: `
.novikoff-outdated-note { margin: 4px 0 2px calc(var(--jp-cell-prompt-width) + var(--jp-cell-collapser-width)); padding: 2px 8px;
  border-left: 4px solid var(--jp-warn-color1); font: var(--jp-ui-font-size1) var(--jp-ui-font-family); color: var(--jp-ui-font-color0); }
.novikoff-outdated .jp-OutputArea-output { opacity: 0.45; filter: grayscale(1); }
.novikoff-outdated .jp-OutputArea-output pre { text-decoration: line-through; }
.novikoff-not-run .jp-InputPrompt { font-style: italic; }`,
  }),
);

/** The outputs of one view of a notebook. */
export class Outputs {
  /** @param {any} panel */
  constructor(panel) {
    this.panel = panel;
    /**
     * Stamps for outputs that came with none, as a stored lesson's do. They enter the
     * file only once they are out of date, so that opening a notebook does not change it.
     * @type {WeakMap<object, object>}
     */
    this.assumed = new WeakMap();
    /** @type {WeakMap<object, Marks>} */
    this.marks = new WeakMap();
    /** @type {SentCell[] | undefined} The cells as they were opened, until the engine has seen them. */
    this.opened = undefined;
    this.due = false;
    /** @type {Promise<unknown>} */
    this.last = panel.context.ready.then(() => {
      this.opened = cellsOf(panel);
      for (const signal of [panel.content.model.contentChanged, panel.sessionContext.kernelChanged, panel.sessionContext.connectionStatusChanged]) {
        signal.connect(this.refreshSoon, this);
      }
      this.refreshSoon();
    });
  }

  /**
   * @param {any} cell a cell's model
   * @param {any} future of the request that runs it
   */
  async stampWhenDone(cell, future) {
    if (!cell) return;
    running.add(cell);
    this.assumed.delete(cell);
    const reply = await future.done.catch(() => undefined);
    if (!reply && cell.executionState === "running") return; // it was run again meanwhile
    running.delete(cell);
    if (reply?.content.stamp && !cell.isDisposed) cell.setMetadata(stampKey, reply.content.stamp);
    this.refreshSoon();
  }

  refreshSoon() {
    if (this.due) return;
    this.due = true;
    this.last = this.last
      .then(() => new Promise((resolve) => setTimeout(resolve, pause)))
      .then(() => ((this.due = false), this.refresh()))
      .catch(console.warn); // the next change asks again
  }

  async refresh() {
    if (this.panel.isDisposed || !kernelOf(this.panel)) return;
    if (this.opened) await this.ask(this.opened);
    this.opened = undefined;
    const states = await this.ask(cellsOf(this.panel));
    for (const view of this.panel.content.widgets) {
      const { model } = view;
      if (model.type !== "code") continue;
      const { number, changed } = states[model.id] ?? {};
      const outdated = changed && model.outputs.length > 0 && !running.has(model);
      if (outdated && this.assumed.has(model) && !model.getMetadata(stampKey)) model.setMetadata(stampKey, this.assumed.get(model));
      const marks = this.marks.get(view) ?? new Marks(view);
      this.marks.set(view, marks);
      marks.show(number, outdated ? changed : undefined);
    }
  }

  /**
   * @param {SentCell[]} cells
   * @returns {Promise<Record<string, OutputState>>}
   */
  async ask(cells) {
    const models = new Map([...this.panel.content.model.cells].map((model) => [model.id, model]));
    const code = cells.filter((cell) => cell.type === "code");
    const stamped = code.map((cell) => ({ ...cell, metadata: { [stampKey]: this.assumed.get(models.get(cell.id)), ...cell.metadata } }));
    const states = await askEngine(this.panel, "outputs", stamped);
    for (const [id, model] of models) {
      if (states[id]?.stamp && model.outputs?.length > 0 && !running.has(model)) this.assumed.set(model, states[id].stamp);
    }
    return states;
  }
}

/** What is drawn over one code cell. None of it enters the notebook's file. */
class Marks {
  /** @param {any} view */
  constructor(view) {
    this.view = view;
    this.note = Object.assign(document.createElement("div"), { className: "novikoff-outdated-note", role: "status" });
    /** @type {number | undefined} */
    this.number = undefined;
    /** @type {Map<Node, string>} The pieces of output in which a ✓ is hidden, as they were. */
    this.ticks = new Map();
    /** JupyterLab draws an output only when it comes into view. */
    this.observer = new MutationObserver(() => this.hideTicks());
    this.ready = view.ready.then(() => {
      const setPrompt = view.inputArea.setPrompt.bind(view.inputArea);
      view.inputArea.setPrompt = (/** @type {string} */ count) => {
        view.toggleClass("novikoff-not-run", !count.trim());
        setPrompt(count === "*" || !this.number ? count : String(this.number));
        if (count === "*") this.draw(undefined);
      };
    });
  }

  /**
   * @param {number | undefined} number
   * @param {string[] | undefined} changed
   */
  async show(number, changed) {
    this.number = number;
    await this.ready;
    if (this.view.isDisposed) return;
    const { executionState, executionCount } = this.view.model;
    this.view.inputArea.setPrompt(executionState === "running" ? "*" : String(executionCount ?? ""));
    this.draw(changed);
  }

  /** @param {string[] | undefined} changed */
  draw(changed) {
    this.view.toggleClass("novikoff-outdated", Boolean(changed));
    if (changed) {
      const names = changed.slice(0, mostNames).join(", ") + (changed.length > mostNames ? " and more" : "");
      const text = `Out of date: ${names} changed. Run this cell again.`;
      if (this.note.textContent !== text) this.note.textContent = text;
      if (!this.note.parentNode) this.view.inputArea.parent.node.after(this.note);
      this.observer.observe(this.view.outputArea.node, { childList: true, subtree: true });
      return this.hideTicks();
    }
    this.note.remove();
    this.observer.disconnect();
    for (const [node, text] of this.ticks) node.nodeValue = text;
    this.ticks.clear();
  }

  hideTicks() {
    for (const texts = document.createTreeWalker(this.view.outputArea.node, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
      const node = texts.currentNode;
      if (!node.nodeValue?.includes("✓")) continue;
      this.ticks.set(node, node.nodeValue);
      node.nodeValue = node.nodeValue.replaceAll("✓", "?");
    }
  }
}
