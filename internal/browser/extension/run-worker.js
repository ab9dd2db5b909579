// The worker that runs cells' programs, one after another, for run.js.
import { Checks } from "./checks.js";
import { filesDir } from "./drive.js";
import { Folder, lazyFile } from "./folder.js";
import { Directory, File, OpenFile, fileOf, load, place } from "./wasi.js";

/** Past the limit on text, this much more of stderr is sent, in case it reports a crash. */
const roomForCrash = 300_000;
/** So many closed files are stored at once, in case the cell is interrupted. The rest wait for its end. */
const promptFiles = 100;
/** A worker whose program took more memory is ended, which frees it at once. */
const bulkyBytes = 128 << 20;

/** @type {(report: Message) => void} */
const tell = (report) => postMessage(report);

/** The file to which a figure is written; see package widgets/internal/kernel. */
class Display extends File {
  /** @param {(bundle: Record<string, string>, size: number) => void} show */
  constructor(show) {
    super([]);
    this.show = show;
  }

  /** @returns {{ret: number, fd_obj: OpenFile}} */
  path_open() {
    const opened = new OpenFile(new File([]));
    opened.fd_close = () => {
      const parts = new TextDecoder().decode(opened.file.data).split("\0");
      /** @type {Record<string, string>} */
      const bundle = {};
      for (let i = 0; i + 1 < parts.length; i += 2) bundle[parts[i]] = parts[i + 1];
      this.show(bundle, opened.file.data.length);
      return 0;
    };
    return { ret: 0, fd_obj: opened };
  }
}

/** @param {Program} program */
async function run({ wasm, assets, build, limits, entries, location, fatalCall }) {
  const checks = new Checks(fatalCall, tell, limits);
  const sent = { stdout: 0, stderr: -roomForCrash, displays: 0 };
  const decoders = { stdout: new TextDecoder("utf-8", { ignoreBOM: true }), stderr: new TextDecoder() };
  /** @type {(stream: StreamName, bytes: Uint8Array) => void} */
  function print(stream, bytes) {
    if (checks.hold(bytes) || checks.repeating || sent[stream] > build.mostText) return;
    sent[stream] += bytes.length;
    tell({ output: { stream, text: decoders[stream].decode(bytes.subarray(0, build.mostText + 1), { stream: true }) } });
  }
  const display = new Display((bundle, size) => {
    if (!checks.held && !checks.repeating && sent.displays++ <= build.mostDisplays) tell({ output: { bundle, size } });
  });

  const folder = new Folder(entries);
  const root = new Directory([...folder.root.contents, ["display", display]]);
  for (const [path, text] of Object.entries(build.files)) place(root, path, fileOf(text));
  for (const [path, blob] of Object.entries(assets)) place(root, `home/${path}`, lazyFile(blob, blob.size));

  /** @returns {WebAssembly.Memory} */
  const memory = () => /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  const { wasi, instance } = await load(await WebAssembly.compile(wasm), {
    args: build.args,
    env: [...build.env, `PWD=/${filesDir}${location}`, "HOME=/home", "TMPDIR=/tmp", "NOVIKOFF_HOME=/home", "NOVIKOFF_DISPLAY=/display"],
    root,
    print,
    imports: { novikoff: checks.imports(memory) },
  });

  let stored = 0;
  OpenFile.prototype.fd_close = () => {
    const changes = stored < promptFiles ? folder.changes() : [];
    stored += changes.length;
    if (changes.length) tell({ changes });
    return 0;
  };

  let ending;
  try {
    ending = `exit ${wasi.start(instance)}`;
  } catch (error) {
    // Firefox has an error of its own for too much recursion.
    if (!(error instanceof Error && /^(Range|Internal)Error$/.test(error.name))) throw error;
    ending = "stack";
  }
  tell({ ending, changes: folder.changes(), bulky: memory().buffer.byteLength > bulkyBytes });
}

onmessage = ({ data }) => run(data).catch((error) => tell({ error: error instanceof Error ? error.message : String(error) }));
