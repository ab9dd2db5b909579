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
 * Fetches the packages and all that they import, and returns their paths.
 * @param {string[]} wanted
 */
async function fetchPackages(wanted) {
  const { paths } = partsOf(await manifest(), wanted);
  await Promise.all(paths.map(archive));
  return paths;
}

/**
 * Returns the files that a program of these packages reads, by name. With no program, it returns those that any does.
 * @param {string[]} packages
 * @param {Uint8Array} program
 */
async function fetchAssets(packages, program = new Uint8Array()) {
  const all = await manifest();
  const names = partsOf(all, packages).assets.filter((name) => !all.assets[name].sign || holds(program, all.assets[name].sign));
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await asset(name)])));
}

/** @type {(bytes: Uint8Array, text: string) => boolean} */
function holds(bytes, text) {
  const wanted = new TextEncoder().encode(text);
  for (let at = -1; (at = bytes.indexOf(wanted[0], at + 1)) >= 0; ) {
    if (wanted.every((byte, i) => bytes[at + i] === byte)) return true;
  }
  return false;
}

const [compiling, linking] = [
  "compile -o /main.a -p main -complete -dwarf=false -importcfg /compile.cfg -pack /main.go",
  "link -o /main.wasm -importcfg /link.cfg -s -w -buildmode=exe /main.a",
].map((command) => command.split(" "));

/**
 * Returns the folder in which the tools work on a program.
 * @param {string} source
 * @param {string[]} paths of all its packages
 */
async function workshop(source, paths) {
  const importcfg = paths.map((path) => `packagefile ${path}=/pkg/${path}.a\n`).join("");
  const importmap = Object.entries((await manifest()).standIns).map(([path, standIn]) => `importmap ${path}=${standIn}\n`).join("");
  return new Directory([
    ["pkg", archives], ["main.go", fileOf(source)], ["compile.cfg", fileOf(importmap + importcfg)], ["link.cfg", fileOf(importcfg)],
  ]);
}

let cellHasCome = false;

/** A browser compiles each function of the tools at its first call, which adds seconds. A build for nothing gets that over. */
const rehearse = once(async () => {
  const { common } = await manifest();
  const source = `package main\nimport "fmt"\n${common.map((path) => `import _ "${path}"\n`).join("")}func main() { fmt.Println(1) }`;
  const root = await workshop(source, await fetchPackages(common));
  for (const command of [compiling, linking]) {
    await new Promise((resolve) => setTimeout(resolve, 50)); // lets a waiting cell in
    if (!cellHasCome) await runTool(command, root);
  }
});

/** @type {Record<string, (request: any) => Promise<unknown>>} */
const jobs = {
  async warmUp() {
    const { common } = await manifest();
    await Promise.all([service(), tool("compile"), tool("link"), fetchPackages(common), fetchAssets(common)]);
    rehearse().catch(console.warn);
  },

  /** Warms up only if that needs no download, which would hold up the page's own. */
  async headStart() {
    if ((await parts.lacking(await manifest()))?.every((part) => part.sign)) await jobs.warmUp({});
  },

  async step(request) {
    cellHasCome ||= request.step === "begin";
    return (await service())(request);
  },

  /**
   * Returns the program, or else the compiler's complaint.
   * @param {Build} build
   */
  async build({ source, packages }) {
    const [paths] = await Promise.all([fetchPackages(packages), tool("compile"), tool("link")]);
    const root = await workshop(source, paths);
    for (const command of [compiling, linking]) {
      const { failed, text } = await runTool(command, root);
      if (failed) return { complaint: text };
    }
    const { data } = /** @type {import("./wasi.js").File} */ (root.contents.get("main.wasm"));
    const { limits } = await manifest();
    // A check promises its own limit, and words its own message when an answer passes it.
    const most = paths.some((path) => checkPackage.test(path)) ? limits.checkMB : memory.cell.most;
    return { wasm: withMemory(data, { ...memory.cell, most }), assets: await fetchAssets(packages, data), limits };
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
