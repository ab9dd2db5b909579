// Fetches the large parts of the kernel, and keeps them in the browser. A part
// is named after its content, so one that is kept is never out of date.
import { notFetched } from "./tools.js";

const folder = new URL("parts/", import.meta.url);
/** A download that sends nothing for so many milliseconds has failed. */
const longestSilence = 60_000;
/** More would only wait in the browser's own queue, where they would seem silent. */
const downloadsAtOnce = 6;

export class Parts {
  /** @param {(progress: Progress) => void} onProgress */
  constructor(onProgress) {
    this.onProgress = onProgress;
    this.progress = { fetched: 0, total: 0 };
    this.reported = 0;
    this.shelf = new Shelf(`Novikoff - ${folder.pathname}`);
    /** @type {Promise<unknown>[]} */
    this.lanes = Array(downloadsAtOnce).fill(Promise.resolve());
    this.started = 0;
  }

  /**
   * Returns the list of parts, and forgets those of earlier publications.
   * @returns {Promise<Manifest>}
   */
  async manifest() {
    const response = await fetch(new URL("manifest.json", folder), { cache: "no-cache" }).catch(() => undefined);
    /** @type {Manifest | undefined} */
    const manifest = await response?.json().catch(() => undefined);
    if (!manifest) throw notFetched("the list of Go's files");
    const parts = [manifest.tools, manifest.assets, manifest.packages].flatMap((group) => Object.values(group));
    this.shelf.keepOnly(new Set(parts.map((part) => part.file)));
    return manifest;
  }

  /**
   * Returns the parts that the usual cells need and the browser does not hold, or undefined if it keeps none.
   * @param {Manifest} manifest
   */
  async lacking(manifest) {
    const { paths, assets } = partsOf(manifest, manifest.common);
    const kept = await this.shelf.files();
    const usual = [
      ...["compile", "link", "service", "catalog"].map((name) => manifest.tools[name]),
      ...paths.map((path) => manifest.packages[path]),
      ...assets.map((name) => manifest.assets[name]),
    ];
    return kept && usual.filter((part) => !kept.includes(part.file));
  }

  /**
   * Returns a part's content.
   * @param {Part} part
   */
  async get(part) {
    const kept = await this.shelf.get(part.file);
    const intact = kept && (await unzip(kept).catch(() => undefined));
    if (intact) return intact;

    this.advance(0, part.size);
    const lane = this.started++ % downloadsAtOnce;
    const done = this.lanes[lane].then(() => this.download(part));
    this.lanes[lane] = done.catch(() => {});
    const zipped = await done;
    // gzip's checksum finds a damaged file, and a host's own page in its place.
    const content = await unzip(zipped).catch(() => Promise.reject(notFetched("Go: a file arrived damaged")));
    await this.shelf.put(part.file, zipped);
    return content;
  }

  /** @param {Part} part */
  async download(part) {
    const zipped = new Uint8Array(part.size);
    const stop = new AbortController();
    let length = 0;
    let timer = setTimeout(() => stop.abort(), longestSilence);
    try {
      // The shelf is the cache; the browser's own would hold a second copy.
      const response = await fetch(new URL(part.file, folder), { signal: stop.signal, cache: "no-store" });
      if (!response.ok || !response.body) throw notFetched(`Go (the site answered ${response.status})`);
      for (const reader = response.body.getReader(); ; ) {
        const { value } = await reader.read();
        if (!value) return zipped;
        zipped.set(value, length);
        length += value.length;
        this.advance(value.length, 0);
        clearTimeout(timer);
        timer = setTimeout(() => stop.abort(), longestSilence);
      }
    } catch (error) {
      throw error instanceof TypeError || error instanceof RangeError || stop.signal.aborted ? notFetched("Go") : error;
    } finally {
      clearTimeout(timer);
      if (length < part.size) this.advance(0, length - part.size);
    }
  }

  /**
   * @param {number} fetched further bytes that have come
   * @param {number} total further bytes that are expected
   */
  advance(fetched, total) {
    this.progress.fetched += fetched;
    this.progress.total += total;
    const finished = this.progress.fetched >= this.progress.total;
    if (finished || performance.now() - this.reported > 200) {
      this.reported = performance.now();
      this.onProgress(this.progress);
    }
    if (finished) this.progress = { fetched: 0, total: 0 };
  }
}

/**
 * Returns the packages with all that they import, and the files that those read.
 * @param {Manifest} manifest
 * @param {string[]} wanted
 */
export function partsOf({ packages, standIns }, wanted) {
  const needed = new Set(wanted.map((path) => standIns[path] ?? path));
  for (const path of needed) for (const imported of packages[path]?.imports ?? []) needed.add(imported);
  const paths = [...needed].filter((path) => packages[path]);
  return { paths, assets: paths.flatMap((path) => packages[path].assets ?? []) };
}

/** @param {Uint8Array<ArrayBuffer>} zipped */
async function unzip(zipped) {
  const stream = new Response(zipped).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Files kept in IndexedDB, which unlike the Cache API also exists on plain HTTP.
 * Where the browser refuses to store them, they are fetched at every visit.
 */
class Shelf {
  /** @param {string} name */
  constructor(name) {
    /** @type {Promise<IDBDatabase>} */
    this.database = new Promise((resolve, reject) => {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => opening.result.createObjectStore("parts");
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = () => reject(opening.error);
    });
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest<T>} use
   * @returns {Promise<T | undefined>}
   */
  async request(mode, use) {
    try {
      const transaction = (await this.database).transaction("parts", mode);
      const request = use(transaction.objectStore("parts"));
      await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
      return request.result;
    } catch {
      return undefined;
    }
  }

  /** @type {(file: string) => Promise<Uint8Array<ArrayBuffer> | undefined>} */
  get = (file) => this.request("readonly", (store) => store.get(file));

  /** @type {(file: string, content: Uint8Array) => Promise<unknown>} */
  put = (file, content) => this.request("readwrite", (store) => store.put(content, file));

  /** Returns the names of the kept files, or undefined if the browser keeps none. */
  files = () => this.request("readonly", (store) => store.getAllKeys());

  /** @param {Set<IDBValidKey>} files */
  async keepOnly(files) {
    for (const file of (await this.files()) ?? []) {
      if (!files.has(file)) await this.request("readwrite", (store) => store.delete(file));
    }
  }
}
