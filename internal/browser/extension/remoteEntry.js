// JupyterLite loads an extension as a container of module federation. This is
// the least such container, so that no bundler is needed.
(() => {
  /** @type {Record<string, Record<string, {get(): Promise<() => any>}>>} */
  let shared;
  /** @param {string} name a package of JupyterLite's own */
  const require = async (name) => (await Object.values(shared[name])[0].get())();

  const page = /** @type {any} */ (window);
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB.novikoff = {
    /** @param {typeof shared} scope */
    init(scope) {
      shared = scope;
    },
    async get() {
      const [{ newPlugin }, services, apputils, messaging] = await Promise.all([
        import("./plugin.js"),
        require("@jupyterlite/services"),
        require("@jupyterlab/apputils"),
        require("@lumino/messaging"),
      ]);
      return () => ({ __esModule: true, default: [newPlugin(services, apputils, messaging)] });
    },
  };
})();
