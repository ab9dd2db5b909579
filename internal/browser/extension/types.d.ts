// What the kernel's scripts pass to each other. The Go packages browser, service
// and complete describe the fields of the types that they make.

/** Returns one of JupyterLab's own packages, such as "@jupyterlab/notebook". */
type Require = (name: string) => Promise<any>;
/** What each script in the lists of remoteEntry.js exports as `plugin`. It returns a JupyterLab plugin. */
type PluginMaker = (require: Require) => Promise<{
  id: string;
  autoStart: boolean;
  requires?: unknown[];
  optional?: unknown[];
  provides?: unknown;
  activate(app: any, ...services: any[]): unknown;
}>;

type StreamName = "stdout" | "stderr";

interface Part { file: string; size: number; imports?: string[]; assets?: string[]; sign?: string }
interface Manifest {
  tools: Record<string, Part>;
  packages: Record<string, Part>;
  assets: Record<string, Part>;
  importable: string[];
  common: string[];
  standIns: Record<string, string>;
  limits: Limits;
}
/** In bytes. */
interface Progress { fetched: number; total: number }

interface Build {
  source: string;
  packages: string[];
  args: string[];
  env: string[];
  files: Record<string, string>;
  mostText: number;
  mostDisplays: number;
}
interface Limits { callSeconds: number; checkSeconds: number; checkMB: number; heldBytes: number }
interface SentCell { id: string; type: string; source: string; metadata: Record<string, unknown> }
interface Question { name: string; cells: SentCell[] }
interface OutputState { number?: number; changed?: string[]; stamp?: object }
interface Word { text: string; start: number; end: number }
interface Draft { word: Word; source: string; marker: string; packages: string[]; named: string[] }
interface Name { text: string; kind: string; signature: string; doc: string; key: string }
interface Reply { pieces?: { stream?: StreamName; text?: string; html?: string }[]; pause?: number; error?: string; build?: Build; stamp?: object }

/** A file, or a folder if it has no source. */
interface Entry { path: string; size?: number; source?: Blob | string }
/** A folder that was made, a file that was written, or else something that was removed. */
interface Change { path: string; folder?: boolean; content?: Uint8Array<ArrayBuffer> }

/** The call of a student's answer in which a run ended, and what it had printed. */
interface FatalCall { number: number; held: Uint8Array; ending: string }
interface Program {
  wasm: Uint8Array<ArrayBuffer>;
  assets: Record<string, Blob>;
  build: Build;
  limits: Limits;
  entries: Entry[];
  /** The notebook's folder. */
  location: string;
  fatalCall?: FatalCall;
}
/** Text on a stream, or a figure in each of its forms. */
interface Output { stream?: StreamName; text?: string; bundle?: Record<string, string>; size?: number }
/** A message from the worker that runs a program. */
interface Message {
  output?: Output;
  changes?: Change[];
  /** The number of the call that a check begins, or 0 when it is over. */
  call?: number;
  held?: Uint8Array;
  /** The run has got to the fatal call. */
  replayed?: boolean;
  ending?: string;
  bulky?: boolean;
  error?: string;
}
interface Run {
  /** "exit N", "stack", "time N" or "interrupt". */
  ending: string;
  changes: Map<string, Change>;
  call?: Omit<FatalCall, "ending">;
  replayed?: boolean;
  /** It ended in a call that a second run did not get to. */
  unexplained?: boolean;
}

/** Only workers have it. */
declare class FileReaderSync { readAsArrayBuffer(blob: Blob): ArrayBuffer }

// The parts of the WASI shim that are used. Publishing adds its files.
declare module "*/shim/fs_mem.js" {
  export class File {
    constructor(data: number[]);
    data: Uint8Array<ArrayBuffer>;
  }
  export class Directory {
    constructor(contents: [string, File | Directory][]);
    contents: Map<string, File | Directory>;
  }
  export class OpenFile {
    constructor(file: File);
    file: File;
    file_pos: bigint;
    fd_read(this: OpenFile, size: number): { ret: number; data: Uint8Array };
    fd_write(this: OpenFile, data: Uint8Array): unknown;
    fd_close(): number;
  }
  export class ConsoleStdout { constructor(write: (bytes: Uint8Array) => void) }
  export class PreopenDirectory { constructor(name: string, contents: Directory["contents"]) }
}
declare module "*/shim/wasi.js" {
  export default class WASI {
    constructor(args: string[], env: string[], descriptors: object[], options: { debug: boolean });
    wasiImport: WebAssembly.ModuleImports;
    start(instance: WebAssembly.Instance): number;
    initialize(instance: WebAssembly.Instance): void;
  }
}
