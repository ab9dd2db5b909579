// What a published page adds to its text: live figures, Shift+Enter, and fetching the compiler.
(() => {
  const prefetcher = document.currentScript?.dataset.prefetcher ?? "";
  /** @type {Map<string, Promise<unknown>>} */
  const loading = new Map();

  /**
   * Loads a file that the site's pages share, into the element in which a figure looks for it.
   * @param {[string, string]} blob its name and its address
   */
  function load([name, src]) {
    const script = Object.assign(document.createElement("script"), { id: `novikoff-blob-${name}`, src });
    if (!loading.has(name)) loading.set(name, new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror }))));
    return loading.get(name);
  }

  /**
   * Runs a figure's script once its shared files are here. In a page that was saved without them, the still picture stays.
   * @param {HTMLScriptElement} waiting
   */
  async function turnLive(waiting) {
    await Promise.all(Object.entries(JSON.parse(waiting.dataset.blobs ?? "")).map(load));
    waiting.replaceWith(Object.assign(document.createElement("script"), { textContent: waiting.textContent }));
  }

  /** @returns {HTMLElement[]} */
  const runButtons = () => [...document.querySelectorAll("a")].filter((link) => link.matches(".novikoff-run"));

  /**
   * Does what the lessons say that Shift+Enter does: runs the cell that was clicked, or else the next one in view.
   * @param {KeyboardEvent} event
   */
  function runOnShiftEnter(event) {
    if (event.key !== "Enter" || !event.shiftKey || document.activeElement?.matches("a")) return;
    const ahead = runButtons().filter((button) => button.getBoundingClientRect().bottom > 0);
    (ahead.find((button) => button.closest(".jp-Cell")?.contains(document.activeElement)) ?? ahead[0])?.click();
  }

  function fetchCompiler() {
    const savesData = /** @type {any} */ (navigator).connection?.saveData || matchMedia("(prefers-reduced-data: reduce)").matches;
    if (!savesData && location.protocol.startsWith("http") && runButtons().length > 0) new Worker(prefetcher, { type: "module" });
  }

  addEventListener("keydown", runOnShiftEnter);
  addEventListener("DOMContentLoaded", async () => {
    // The figures come first: the reader is waiting for them.
    await Promise.allSettled([...document.scripts].filter((script) => script.dataset.blobs).map(turnLive));
    fetchCompiler();
  });
})();
