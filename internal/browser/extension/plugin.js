// The plugin that registers the kernel in a tab, and shows how its download goes.
import { Drive } from "./drive.js";
import { answerWith } from "./engine.js";
import { kernelClass } from "./kernel.js";
import { Tools } from "./tools.js";

const spec = { name: "novikoff", display_name: "Go (Novikoff)", language: "go", argv: [], resources: {} };

/** @type {PluginMaker} */
export async function plugin(require) {
  const { BaseKernel, IKernelClient, IKernelSpecs } = await require("@jupyterlite/services");
  const { Notification } = await require("@jupyterlab/apputils");
  // Apart, since other files go on arriving after one has failed.
  const [download, failure] = [new Notice(Notification), new Notice(Notification)];
  const tools = new Tools(
    (progress) => download.progress(progress),
    (job) => (job === "warmUp" || job === "build") && failure.dismiss(),
  );
  tools.ask("headStart", {}).catch(() => {}); // while JupyterLite starts; warmUp reports what failed
  return {
    id: "novikoff:kernel",
    autoStart: true,
    requires: [IKernelSpecs, IKernelClient],
    activate(app, specs, client) {
      answerWith(async (question) => {
        const { answer, error } = await tools.ask("step", { step: "ask", question });
        if (error) throw new Error(error);
        return answer;
      });
      const drive = new Drive(app.serviceManager.contents);
      const Kernel = kernelClass(BaseKernel);

      /** @type {() => Promise<unknown>} */
      const warmUp = () => tools.ask("warmUp", {}).catch((error) => failure.fail(error.message, warmUp));
      specs.register({
        spec,
        /** @param {object} options */
        async create(options) {
          warmUp();
          return new Kernel(options, tools, drive);
        },
      });

      // JupyterLite only drops the waiting cells, and never tells the kernel.
      client.interrupt = async (/** @type {string} */ id) => (await client.getModel(id))?.interrupt();
    },
  };
}

/** A note, in the page's corner, about the download. */
class Notice {
  /** @param {any} notifications JupyterLab's Notification */
  constructor(notifications) {
    this.notifications = notifications;
    /** @type {string | undefined} its id */
    this.shown = undefined;
  }

  /** @param {Progress} progress */
  progress({ fetched, total }) {
    if (fetched >= total) return this.dismiss();
    const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
    const message = `Fetching Go: ${megabytes(fetched)} of ${megabytes(total)} MB. This browser keeps it for next time.`;
    this.show(message, "in-progress", { progress: fetched / total });
  }

  /**
   * @param {string} message
   * @param {() => void} retry
   */
  fail(message, retry) {
    this.dismiss();
    this.show(message, "error", { actions: [{ label: "Try again", callback: retry }] });
  }

  /**
   * @param {string} message
   * @param {string} type
   * @param {object} options
   */
  show(message, type, options) {
    if (this.shown && this.notifications.update({ id: this.shown, message, ...options })) return;
    this.shown = this.notifications.emit(message, type, { autoClose: false, ...options });
  }

  async dismiss() {
    const { shown } = this;
    this.shown = undefined;
    if (!shown) return;
    // JupyterLite draws a change after three timers in a row, the longest of 100 ms, and one drawn late
    // brings the note back for good. On a busy page a single long wait would end before they do.
    for (let timer = 0; timer < 3; timer++) await new Promise((resolve) => setTimeout(resolve, 120));
    this.notifications.dismiss(shown);
  }
}
