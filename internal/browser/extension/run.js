// Runs a cell's program in a worker, which is ended to stop it: WebAssembly
// cannot be interrupted. This is also the host of package check, as package
// verdict describes it.
import { notFetched } from "./tools.js";

/**
 * A worker that has finished a program, kept so that the next starts at once.
 * @type {Worker | undefined}
 */
let spare;

/**
 * Runs a program to its end. One that ends inside a check's call of the answer
 * runs once more, in silence up to that call, where the check is told what happened.
 * @param {Program} program
 * @param {(output: Output) => void} show
 * @param {AbortSignal} signal
 * @returns {Promise<Run>}
 */
export async function run(program, show, signal) {
  const first = await runOnce(program, show, signal);
  if (!first.call || signal.aborted) return first;
  const second = await runOnce({ ...program, fatalCall: { ...first.call, ending: first.ending } }, show, signal);
  return second.replayed || signal.aborted ? second : { ...first, unexplained: true };
}

/**
 * @param {Program} program
 * @param {(output: Output) => void} show
 * @param {AbortSignal} signal
 * @returns {Promise<Run>}
 */
function runOnce(program, show, signal) {
  const worker = spare ?? new Worker(new URL("run-worker.js", import.meta.url), { type: "module" });
  spare = undefined;
  /** @type {Omit<Run, "ending">} */
  const state = { changes: new Map() };
  const { callSeconds } = program.limits;
  let timer = 0;

  return new Promise((resolve, reject) => {
    const interrupt = () => end({ ending: "interrupt" });
    /** @param {{ending?: string, error?: Error, idle?: boolean}} how */
    function end({ ending, error, idle }) {
      clearTimeout(timer);
      signal.removeEventListener("abort", interrupt);
      worker.onmessage = worker.onerror = null;
      if (idle && !spare) spare = worker;
      else worker.terminate();
      if (ending) resolve({ ...state, ending });
      else reject(error);
    }

    /** @param {MessageEvent<Message>} message */
    worker.onmessage = ({ data }) => {
      if (data.output) show(data.output);
      if (data.replayed) state.replayed = true;
      if (data.held && state.call) state.call.held = data.held;
      if (data.call !== undefined) {
        clearTimeout(timer);
        state.call = data.call ? { number: data.call, held: new Uint8Array() } : undefined;
        if (data.call) timer = setTimeout(() => end({ ending: `time ${callSeconds}` }), callSeconds * 1000);
      }
      for (const change of data.changes ?? []) state.changes.set(change.path, change);
      if (data.ending) end({ ending: data.ending, idle: !data.bulky });
      if (data.error) end({ error: new Error(data.error) });
    };
    worker.onerror = () => end({ error: notFetched("the kernel") });
    signal.addEventListener("abort", interrupt);
    worker.postMessage(program);
  });
}
