// What the tests ask of JupyterLite, through the commands that its menus run.
(() => {
  const page = /** @type {any} */ (window);
  const panel = () => page.jupyterapp.shell.currentWidget;
  const command = (/** @type {string} */ id) => page.jupyterapp.commands.execute(id);

  page.lab = {
    /** Whether the last of start and startAll has finished. */
    done: true,

    /** @param {string} path */
    isReady(path) {
      const { context, sessionContext } = panel();
      const state = `${context.path} ${context.isReady} ${sessionContext.session?.kernel?.connectionStatus}`;
      if (state !== `${path} true connected`) throw new Error(`${state} ${this.dialog()}`);
      return true;
    },

    /** Returns the text of the open dialog, which keeps the focus from every notebook. */
    dialog: () => document.querySelector(".jp-Dialog")?.textContent ?? "",

    /** @param {string} id */
    start(id) {
      this.done = false;
      // The command ends at a cell's error, even if the kernel goes on to the next cell.
      const { kernel } = panel().sessionContext.session;
      command(id).catch(() => {}).then(() => kernel.requestKernelInfo()).then(() => (this.done = true));
    },

    /** Runs each code cell, the last one first. */
    async runBackwards() {
      this.done = false;
      const notebook = panel().content;
      for (let index = notebook.widgets.length - 1; index >= 0; index--) {
        notebook.activeCellIndex = index;
        if (notebook.activeCell.model.type === "code") await command("notebook:run-cell").catch(() => {});
      }
      this.done = true;
    },

    /**
     * Makes a new last cell the active one.
     * @param {string} source
     */
    append(source) {
      const notebook = panel().content;
      notebook.model.sharedModel.addCell({ cell_type: "code", source, metadata: { trusted: true } });
      notebook.activeCellIndex = notebook.widgets.length - 1;
    },

    /** @type {(index: number, source: string) => void} */
    write: (index, source) => panel().content.widgets[index].model.sharedModel.setSource(source),

    /** @param {number} index */
    select: (index) => (panel().content.activeCellIndex = index),

    /**
     * Scrolls to a cell, and returns its element.
     * @param {number} index
     */
    reveal(index) {
      const notebook = panel().content;
      notebook.scrollToItem(index).catch(() => {}); // for a later scroll
      return notebook.widgets[index].node;
    },

    /**
     * Returns the seconds from a request to the reply.
     * @param {string} code
     */
    async time(code) {
      const start = performance.now();
      const { content } = await panel().sessionContext.session.kernel.requestExecute({ code }).done;
      if (content.status !== "ok") throw new Error(content.evalue);
      return (performance.now() - start) / 1000;
    },

    /** Returns the notebook's file, without the figures' large forms. */
    file: () => JSON.stringify(panel().content.model.toJSON(), (key, value) => (key === "text/html" || key === "image/svg+xml" ? undefined : value)),

    /** @type {(method: string, content: object) => Promise<object>} */
    ask: async (method, content) => (await panel().sessionContext.session.kernel[method](content)).content,
  };
})();
