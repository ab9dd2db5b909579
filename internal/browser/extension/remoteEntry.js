// The extension's entry, in JupyterLab and in JupyterLite. Both load an extension as a container
// of module federation. This is the smallest such container, so that no bundler is needed.
(() => {
  // Each of these scripts exports `plugin`, a PluginMaker.
  const inBothHosts = [
    "./notebook.js",
    "./predict.js",
    "./saving.js",
    "./dialogs.js",
    "./handin.js",
  ];
  const inTheTabOnly = [
    "./opening.js",
    "./plugin.js",
    "./focus.js",
    "./work.js",
  ];

  /** @type {Record<string, Record<string, {get(): Promise<() => any>}>>} */
  let shared;
  /** @type {Require} */
  const require = async (name) => (await Object.values(shared[name])[0].get())();

  const page = /** @type {any} */ (window);
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB.novikoff = {
    /** @param {typeof shared} scope */
    init(scope) {
      shared = scope;
    },
    async get() {
      const scripts = "@jupyterlite/services" in shared ? [...inBothHosts, ...inTheTabOnly] : inBothHosts;
      const plugins = await Promise.all(scripts.map(async (script) => (await import(script)).plugin(require)));
      return () => ({ __esModule: true, default: plugins });
    },
  };
})();
