// Takes one cell from its text to its end, building and running each program that package notebook asks for.
import { run } from "./run.js";

export class Execution {
  /**
   * @param {any} kernel
   * @param {import("./tools.js").Tools} tools
   * @param {import("./drive.js").Drive} drive
   */
  constructor(kernel, tools, drive) {
    this.kernel = kernel;
    this.tools = tools;
    this.drive = drive;
    this.stop = new AbortController();
    /** @type {Promise<never>} */
    this.interrupted = new Promise((_, reject) => (this.stop.signal.onabort = () => reject(new Error("Interrupted."))));
    this.interrupted.catch(() => {});
    /** @type {Output[]} */
    this.gathered = [];
    /** For how many milliseconds to gather output, or a loop that prints would swamp the page. */
    this.pause = 0;
    /** @type {Promise<unknown>} */
    this.shown = Promise.resolve();
    /** @type {Promise<unknown> | undefined} */
    this.ended = undefined;
    /** @type {object | undefined} The record of the code that the output came from. */
    this.stamp = undefined;
  }

  /**
   * Runs the cell. If it fails, the error's message is for the student.
   * @param {object} cell a request of package notebook
   */
  async execute(cell) {
    let { build } = await this.step({ step: "begin", cell });
    if (!build) return;
    const entries = this.drive.entries(); // while the compiler works
    entries.catch(() => {});
    let built;
    while ((built = await Promise.race([this.interrupted, this.tools.ask("build", build)])).complaint !== undefined) {
      build = /** @type {Build} */ ((await this.step({ step: "tried", complaint: built.complaint })).build);
    }

    const program = { ...built, build, entries: await Promise.race([this.interrupted, entries]), location: this.kernel.location };
    const running = run(program, (output) => this.gather(output), this.stop.signal);
    this.ended = running.catch(() => {});
    const { ending, changes, unexplained } = await running.finally(() => this.shown);
    const unsaved = await this.save(changes.values());
    if (unexplained) {
      throw new Error(`Your answer did not return (${ending}), and it behaved differently when the check ran it again. Look for a loop that never ends, or a call of os.Exit.`);
    }
    this.show(await this.ask({ step: "tried", ending }));
    if (unsaved) throw new Error(unsaved);
  }

  /**
   * @param {object} request
   * @returns {Promise<Reply>}
   */
  ask(request) {
    return this.tools.ask("step", { kernel: this.kernel.session, ...request });
  }

  /** @param {object} request */
  async step(request) {
    return this.show(await Promise.race([this.interrupted, this.ask(request)]));
  }

  /**
   * Shows a reply's output, and throws its error.
   * @param {Reply} reply
   * @param {Output[]} figures those that the reply's pieces stand for
   */
  show(reply, figures = []) {
    for (const { stream, text, html } of reply.pieces ?? []) {
      if (stream) this.kernel.stream({ name: stream, text });
      else this.kernel.displayData({ data: html ? { "text/html": html } : figures.shift()?.bundle, metadata: {} });
    }
    this.stamp ??= reply.stamp;
    if (reply.error) throw new Error(reply.error);
    return reply;
  }

  /** @param {Output} output */
  gather(output) {
    const last = this.gathered.at(-1);
    if (output.stream === "stdout" && last?.stream === "stdout") last.text = `${last.text}${output.text}`;
    else this.gathered.push(output);
    if (last) return;
    this.shown = this.shown.then(async () => {
      await Promise.race([this.ended, new Promise((resolve) => setTimeout(resolve, this.pause))]);
      const outputs = this.gathered.splice(0);
      const pieces = outputs.map(({ stream, text, size }) => ({ stream, text, size }));
      const reply = await this.ask({ step: "output", pieces });
      this.pause = reply.pause ?? 0;
      this.show(reply, outputs.filter((o) => o.bundle));
    });
  }

  /**
   * Stores what the program did to files, and returns what went wrong, if anything.
   * @param {Iterable<Change>} changes
   */
  async save(changes) {
    const failures = [];
    for (const change of changes) {
      try {
        await this.drive.apply(change);
      } catch (error) {
        failures.push(`The browser could not store ${change.path}: ${error}`);
      }
    }
    return failures.join("\n");
  }
}
