// The kernel's side of Jupyter's messages.
import { Execution } from "./execution.js";

/** A restarted kernel keeps its id, so sessions are numbered apart. */
let sessions = 0;

/** @param {any} BaseKernel */
export function kernelClass(BaseKernel) {
  return class Kernel extends BaseKernel {
    /**
     * @param {object} options
     * @param {import("./tools.js").Tools} tools
     * @param {import("./drive.js").Drive} drive
     */
    constructor(options, tools, drive) {
      super(options);
      this.tools = tools;
      this.drive = drive;
      this.session = String(++sessions);
      /** @type {any[]} */
      this.waiting = [];
      /** @type {Execution | undefined} */
      this.execution = undefined;
      /** @type {Set<object>} */
      this.skipped = new Set();
    }

    /**
     * Messages wait here, not in JupyterLite's queue. That drops the waiting cells
     * with no reply after any error, even one that its cell is tagged to expect.
     * @param {any} message
     */
    async handleMessage(message) {
      if (this.waiting.push(message) === 1) this.work();
    }

    async work() {
      for (; this.waiting.length > 0 && !this.isDisposed; this.waiting.shift()) {
        await super.handleMessage(this.waiting[0]).catch(console.error);
      }
    }

    skipWaitingCells() {
      for (const { header, content } of this.waiting.slice(1)) {
        if (header.msg_type === "execute_request") this.skipped.add(Object.assign(content, { store_history: false }));
      }
    }

    interrupt() {
      this.skipWaitingCells();
      this.execution?.stop.abort();
    }

    dispose() {
      if (this.isDisposed) return;
      this.interrupt();
      super.dispose();
    }

    async kernelInfoRequest() {
      return {
        status: "ok",
        protocol_version: "5.3",
        implementation: "novikoff",
        implementation_version: "1",
        banner: "Go, compiled and run in this browser",
        help_links: [],
        // As the published notebooks have it. A notebook that this changed would be saved
        // just for being opened, and its student would miss a later publication of it.
        language_info: { name: "go", file_extension: ".go", mimetype: "text/x-go" },
      };
    }

    /**
     * Returns the code with the notebook that the current message's metadata may hold.
     * @param {string} code
     */
    cell(code) {
      const { cellId, cells } = this.waiting[0].metadata ?? {};
      return { code, number: this.executionCount, cellId, cells };
    }

    /** @param {{code: string, stop_on_error?: boolean}} request */
    async executeRequest(request) {
      if (this.skipped.delete(request)) return { status: "aborted" };
      const reply = { execution_count: this.executionCount };
      const execution = (this.execution = new Execution(this, this.tools, this.drive));
      try {
        await execution.execute(this.cell(request.code));
        return { ...reply, status: "ok", stamp: execution.stamp, user_expressions: {} };
      } catch (error) {
        const { message } = /** @type {Error} */ (error);
        const content = { ename: "ERROR", evalue: message, traceback: message.split("\n") };
        this.publishExecuteError(content);
        if (request.stop_on_error !== false) this.skipWaitingCells();
        return { ...reply, status: "error", stamp: execution.stamp, ...content };
      } finally {
        this.execution = undefined;
      }
    }

    /**
     * Returns the word at the cursor and the names for it; none if anything fails,
     * since a reply is owed.
     * @param {{code: string, cursor_pos: number}} request
     * @param {boolean} whole
     * @returns {Promise<{word: Word, names: Name[]}>}
     */
    async namesAt({ code, cursor_pos: cursor }, whole) {
      try {
        const { draft } = await this.tools.ask("step", { kernel: this.session, step: "draft", cell: this.cell(code), cursor, whole });
        if (draft) return { word: draft.word, names: await this.tools.ask("names", { draft, whole }) };
      } catch (error) {
        console.warn(error);
      }
      return { word: { text: "", start: cursor, end: cursor }, names: [] };
    }

    /** @param {{code: string, cursor_pos: number}} request */
    async completeRequest(request) {
      const { word: { start, end }, names } = await this.namesAt(request, false);
      const types = names.map(({ text, kind, signature }) => ({ start, end, text, type: kind, signature }));
      const matches = names.map((name) => name.text);
      return { status: "ok", matches, cursor_start: start, cursor_end: end, metadata: { _jupyter_types_experimental: types } };
    }

    /** @param {{code: string, cursor_pos: number}} request */
    async inspectRequest(request) {
      const [name] = (await this.namesAt(request, true)).names;
      // The tooltip wraps each paragraph to its own width.
      const data = name ? { "text/plain": `${name.signature}\n\n${name.doc.replace(/(\S)\n(?=\S)/g, "$1 ")}`.trim() } : {};
      return { status: "ok", found: Boolean(name), data, metadata: {} };
    }

    async isCompleteRequest() {
      return { status: "unknown" };
    }

    // A program's stdin is empty, and it opens no comms.
    inputReply() {}
    async commOpen() {}
    async commMsg() {}
    async commClose() {}
  };
}
