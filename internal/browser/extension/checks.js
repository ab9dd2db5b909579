// The functions that package check imports from its host, in the worker.

export class Checks {
  /**
   * @param {FatalCall | undefined} fatal the call in which the previous run ended
   * @param {(report: Message) => void} tell
   * @param {Limits} limits
   */
  constructor(fatal, tell, limits) {
    this.limits = limits;
    this.fatal = fatal;
    this.tell = tell;
    this.calls = 0;
    this.spent = 0;
    this.entered = 0;
    /**
     * What the current call has printed; undefined between calls.
     * @type {Uint8Array | undefined}
     */
    this.held = undefined;
  }

  /** Whether the student has seen this part of the run already. */
  get repeating() {
    return this.fatal !== undefined && this.calls < this.fatal.number;
  }

  /**
   * Takes what a call prints, and reports whether it did.
   * @param {Uint8Array} bytes
   */
  hold(bytes) {
    if (!this.held) return false;
    if (this.held.length < this.limits.heldBytes) {
      this.held = Uint8Array.of(...this.held, ...bytes.subarray(0, this.limits.heldBytes - this.held.length));
      this.tell({ held: this.held });
    }
    return true;
  }

  /** Returns the ending that stands in for the next call, or "" if it is to be made. */
  enter() {
    this.held = new Uint8Array();
    this.entered = performance.now();
    if (++this.calls === this.fatal?.number) {
      this.held = this.fatal.held;
      this.tell({ replayed: true });
      return this.fatal.ending;
    }
    if (this.spent > this.limits.checkSeconds * 1000) return `slow ${this.limits.checkSeconds}`;
    this.tell({ call: this.calls });
    return "";
  }

  leave() {
    const held = this.held ?? new Uint8Array();
    this.held = undefined;
    this.spent += performance.now() - this.entered;
    this.tell({ call: 0 });
    return held;
  }

  /** @param {() => WebAssembly.Memory} memory */
  imports(memory) {
    /** @type {(give: () => Uint8Array) => (address: number, room: number) => number} */
    const copying = (give) => (address, room) => {
      const bytes = give().subarray(0, room);
      new Uint8Array(memory().buffer).set(bytes, address);
      return bytes.length;
    };
    return { enter: copying(() => new TextEncoder().encode(this.enter())), leave: copying(() => this.leave()), report() {} };
  }
}
