// What these tests do and look at, beyond lab.js.
(() => {
  const app = /** @type {any} */ (window).jupyterapp;
  const { contents } = app.serviceManager;
  const fileList = () => [...app.shell.widgets("left")].find((widget) => widget.id === "filebrowser");
  /** @param {any} content */
  const textOf = (content) => (content.cells ?? [{ source: content }]).map((/** @type {any} */ cell) => [cell.source].flat().join("")).join("\n");

  /** @type {any} */ (window).student = {
    screen: () => textOf(app.shell.currentWidget.context.model.toJSON()),
    /** @param {string} path */
    stored: async (path) => textOf((await contents.get(path, { content: true, format: "json" })).content),
    /** @type {(name: string, text: string) => boolean} */
    upload: (name, text) => Boolean(fileList().model.upload(new File([text], name)).catch((/** @type {unknown} */ error) => Object.assign(window, { refusal: `${error}` }))),

    /** @param {string} name */
    async select(name) {
      await fileList().model.refresh();
      await fileList().selectItemByName(name);
    },

    /**
     * Marks the one button with this label, in the dialog or else in the document in front, so that a test can click it.
     * @type {(label: string, near: string) => boolean}
     */
    mark(label, near) {
      document.querySelector("[data-marked]")?.removeAttribute("data-marked");
      const buttons = [...(document.querySelector(".jp-Dialog, .novikoff-framed") ?? app.shell.currentWidget.node).querySelectorAll("button, jp-button")];
      const found = buttons.find((button) => button.textContent.trim() === label && (!near || button.closest("tr").textContent.includes(near)));
      found.setAttribute("data-marked", "");
      return true;
    },

    /** Returns the text of each earlier version, as its dialog shows them. */
    async versions() {
      app.commands.execute("novikoff:versions");
      while (!document.querySelector(".novikoff-dialog")) await new Promise(requestAnimationFrame);
      const all = [...document.querySelectorAll(".novikoff-dialog details")].map((details) => {
        details.dispatchEvent(new Event("toggle"));
        return details.textContent;
      });
      /** @type {HTMLElement} */ (document.querySelector(".jp-Dialog-button")).click();
      return all;
    },
  };
  return true;
})()
