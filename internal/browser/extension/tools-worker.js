// The worker that compiles cells. Its jobs are asked for through tools.js.
import { withMemory } from "./memory.js";
import { Parts, partsOf } from "./parts.js";
import { Directory, fileOf, load, place } from "./wasi.js";

const checkPackage = /\/notebooks\/check$/;
/** @type {Record<string, {start: number, most: number}>} */
const memory = {
  compile: { start: 64, most: 1024 },
  link: { start: 256, most: 1024 },
  service: { start: 32, most: 1024 },
  assist: { start: 32, most: 1024 },
  cell: { start: 32, most: 1024 },
};

const parts = new Parts((progress) => postMessage({ progress }));
/** Every compiled package that has been fetched, as PATH.a. */
const archives = new Directory([]);

/**
 * Returns a function that does the work once for each key, or again if it failed.
 * @template T
 * @param {(key: string) => Promise<T>} work
 * @returns {(key?: string) => Promise<T>}
 */
function once(work) {
  /** @type {Map<string, Promise<T>>} */
  const results = new Map();
  return (key = "") => {
    let result = results.get(key);
    if (!result) {
      results.set(key, (result = work(key)));
      result.catch(() => results.delete(key));
    }
    return result;
  };
}

const manifest = once(() => parts.manifest());
const toolFile = async (/** @type {string} */ name) => parts.get((await manifest()).tools[name]);
const tool = once(async (name) => WebAssembly.compile(withMemory(await toolFile(name), memory[name])));
const asset = once(async (name) => new Blob([await parts.get((await manifest()).assets[name])]));
const archive = once(async (path) => place(archives, `${path}.a`, fileOf(await parts.get((await manifest()).packages[path]))));
/** @type {() => Promise<Record<string, string>>} */
const docs = once(async () => JSON.parse(new TextDecoder().decode(await toolFile("docs"))));

/** Returns a function that takes a request of package service, and returns its reply. */
const service = once(async () => {
  const [module, catalog, { importable }] = await Promise.all([tool("service"), toolFile("catalog"), manifest()]);
  const root = new Directory([["catalog.json", fileOf(catalog)], ["published.json", fileOf(JSON.stringify(importable))]]);
  const printed = new Printed();
  const { wasi, instance } = await load(module, { args: ["service"], env: [], root, print: printed.add });
  wasi.initialize(instance);
  return (/** @type {object} */ request) => {
    place(root, "request.json", fileOf(JSON.stringify(request)));
    /** @type {() => void} */ (instance.exports.serve)();
    return JSON.parse(printed.take());
  };
});

class Printed {
  decoder = new TextDecoder();
  text = "";
  /** @type {(stream: StreamName, bytes: Uint8Array) => void} */
  add = (_, bytes) => void (this.text += this.decoder.decode(bytes, { stream: true }));
  take() {
    const { text } = this;
    this.text = "";
    return text;
  }
}

/**
 * Runs one of the tools to its end.
 * @param {string[]} args
 * @param {Directory} root
 */
async function runTool(args, root) {
  // A tool's memory goes with its instance, so collecting garbage would only take time.
  const env = ["GOOS=wasip1", "GOARCH=wasm", "GOGC=off", "GOMEMLIMIT=600MiB", "PWD=/", "TMPDIR=/", "GOROOT=/go"];
  const printed = new Printed();
  const { wasi, instance } = await load(await tool(args[0]), { args, env, root, print: printed.add });
  return { failed: wasi.start(instance) !== 0, text: printed.take() };
}

/**
 * Fetches the packages, all that they import, and the files that they read.
 * @param {string[]} wanted
 */
async function fetchPackages(wanted) {
  const { paths, assets: names } = partsOf(await manifest(), wanted);
  const [blobs] = await Promise.all([Promise.all(names.map(asset)), ...paths.map(archive)]);
  return { paths, assets: Object.fromEntries(names.map((name, i) => [name, blobs[i]])) };
}

/** @type {Record<string, (request: any) => Promise<unknown>>} */
const jobs = {
  async warmUp() {
    await Promise.all([service(), tool("compile"), tool("link"), fetchPackages((await manifest()).common)]);
  },

  async step(request) {
    return (await service())(request);
  },

  /**
   * Returns the program, or else the compiler's complaint.
   * @param {Build} build
   */
  async build({ source, packages }) {
    const [{ paths, assets }] = await Promise.all([fetchPackages(packages), tool("compile"), tool("link")]);
    const importcfg = paths.map((path) => `packagefile ${path}=/pkg/${path}.a\n`).join("");
    const importmap = Object.entries((await manifest()).standIns).map(([path, standIn]) => `importmap ${path}=${standIn}\n`).join("");
    const root = new Directory([
      ["pkg", archives], ["main.go", fileOf(source)], ["compile.cfg", fileOf(importmap + importcfg)], ["link.cfg", fileOf(importcfg)],
    ]);
    for (const command of [
      "compile -o /main.a -p main -complete -dwarf=false -importcfg /compile.cfg -pack /main.go",
      "link -o /main.wasm -importcfg /link.cfg -s -w -buildmode=exe /main.a",
    ]) {
      const { failed, text } = await runTool(command.split(" "), root);
      if (failed) return { complaint: text };
    }
    const { data } = /** @type {import("./wasi.js").File} */ (root.contents.get("main.wasm"));
    const { limits } = await manifest();
    // A check promises its own limit, and words its own message when an answer passes it.
    const most = paths.some((path) => checkPackage.test(path)) ? limits.checkMB : memory.cell.most;
    return { wasm: withMemory(data, { ...memory.cell, most }), assets, limits };
  },

  /**
   * Returns the names that fit a draft, or only the one that is its word, with its documentation.
   * @param {{draft: Draft, whole: boolean}} request
   */
  async names({ draft: { source, packages, marker, named, word }, whole }) {
    await Promise.all([fetchPackages(packages), tool("assist")]);
    const root = new Directory([["pkg", archives], ["main.go", fileOf(source)]]);
    const { failed, text } = await runTool(["assist", "/main.go", marker, "/pkg", ...named], root);
    if (failed) throw new Error(text);
    /** @type {Name[]} */
    const names = JSON.parse(text);
    if (!whole) return names.filter((name) => name.text.toLowerCase().startsWith(word.text.toLowerCase()));
    const all = await docs();
    return names.filter((name) => name.text === word.text).map((name) => ({ ...name, doc: name.doc || (all[name.key] ?? "") }));
  },
};

onmessage = async ({ data: { id, job, request } }) => {
  try {
    postMessage({ id, result: await jobs[job](request) });
  } catch (error) {
    postMessage({ id, error: error instanceof Error ? error.message : String(error) });
  }
};
