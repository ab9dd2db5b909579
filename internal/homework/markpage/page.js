// The marking page. The server renders each view; this sends it the marker's decisions, one at a time.
(() => {
  "use strict";

  const token = new URLSearchParams(location.search).get("token") ?? "";
  const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const formOf = (/** @type {string} */ id) => /** @type {HTMLFormElement | null} */ (document.getElementById(id));
  const field = (/** @type {string} */ form, /** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (document.querySelector(`#${form} [name="${name}"]`));
  const boxes = () => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll('#mark [name="item"]')]);
  const editor = /** @type {HTMLDialogElement} */ (byId("editor"));

  /** @typedef {{points: string, items: string[], comment: string}} Mark */

  let names = false;
  let saved = ""; // the mark as the server showed it
  let turn = Promise.resolve(); // keys that are pressed while a request is under way wait for its view
  let waiting = 0; // jobs that have not had their turn
  let faults = 0;
  /** @type {Set<string | undefined>} */
  const folded = new Set();

  /** @returns {Mark | null} what the form holds */
  function readMark() {
    if (!formOf("mark")) return null;
    const items = boxes().filter((box) => box.checked).map((box) => box.value);
    return { points: field("mark", "points").value.trim(), items, comment: field("mark", "comment").value };
  }

  /** @param {Mark} mark */
  function writeMark(mark) {
    field("mark", "points").value = mark.points;
    field("mark", "comment").value = mark.comment;
    for (const box of boxes()) box.checked = mark.items.includes(box.value);
  }

  const isUnsaved = () => JSON.stringify(readMark()) !== saved;

  function showScore() {
    const form = formOf("mark");
    const mark = readMark();
    if (!form || !mark) return;
    const most = form.dataset.most;
    let score = mark.points;
    if (!score && mark.items.length > 0) {
      const sum = boxes().reduce((sum, box) => sum + (box.checked ? Number(box.dataset.points) : 0), Number(field("mark", "from").value));
      score = String(Math.round(Math.min(Number(most), Math.max(0, sum)) * 1e6) / 1e6);
    }
    if ("choosing" in form.dataset) byId("score").textContent = score && `Notebook ${score}`;
    else byId("score").textContent = (score || "–") + (most ? ` / ${most}` : "");
    byId("state").textContent = isUnsaved() ? "not saved yet" : (byId("state").dataset.saved ?? "");
    for (const choice of form.querySelectorAll(".choice")) {
      const { points, items } = /** @type {HTMLElement} */ (choice).dataset;
      choice.setAttribute("aria-pressed", String(score !== "" && points === mark.points && items === mark.items.join(" ")));
    }
  }

  /**
   * Sends an action with the page's place, and returns the view that the server answers with.
   * @param {string} action
   * @param {Record<string, string | undefined>} values
   * @param {HTMLFormElement | null} [form]
   */
  async function send(action, values, form) {
    const body = new URLSearchParams(/** @type {string[][]} */ (form ? [...new FormData(form)] : []));
    for (const [name, value] of Object.entries({ ...byId("place")?.dataset, names: String(names), ...values })) body.set(name, value ?? "");
    const response = await fetch(`/${action}`, { method: "POST", headers: { "X-Token": token }, body }).catch(() => {
      throw new Error("novikoff mark does not answer. Is it still running?");
    });
    const text = await response.text();
    if (!response.ok) throw new Error(text);
    return text;
  }

  /** @param {string} view HTML in which the server has made all students' text safe */
  function show(view) {
    byId("view").innerHTML = view;
    byId("fault").hidden = true;
    for (const details of document.querySelectorAll("details")) {
      if (!details.dataset.keep) continue;
      details.open = !folded.has(details.dataset.keep);
      details.addEventListener("toggle", () => (details.open ? folded.delete(details.dataset.keep) : folded.add(details.dataset.keep)));
    }
    for (const link of document.querySelectorAll("a")) link.target = "_blank";
    saved = JSON.stringify(readMark());
    showScore();
    (field("search", "student") ?? document.querySelector("h1")).focus();
    if (formOf("mark")) send("prepare", {}).catch(() => {}); // it only saves time
  }

  /** Shows a view of the same answer, and keeps what is not saved yet. */
  function showAgain(/** @type {string} */ view) {
    const unsaved = isUnsaved() && readMark();
    const keys = field("mark", "keys")?.value;
    show(view);
    if (!unsaved || !formOf("mark")) return;
    writeMark(unsaved);
    field("mark", "keys").value = keys; // the mark replaces only what the marker had seen when they gave it
  }

  async function save() {
    if (isUnsaved()) show(await send("mark", {}, formOf("mark")));
  }

  /** @type {Record<string, (data: DOMStringMap) => Promise<void> | void>} */
  const actions = {
    async move({ move }) {
      const accepts = move === "open" && formOf("mark")?.hasAttribute("data-suggested");
      show(await (isUnsaved() || accepts ? send("mark", { move }, formOf("mark")) : send("show", { move })));
    },
    async go({ tab, task, student }) {
      await save();
      show(await send("show", { tab, task, student }));
    },
    async names() {
      names = !names;
      showAgain(await send("show", {}));
    },
    async undo() {
      show(await send("undo", {}));
    },
    async finish() {
      await save();
      byId("view").ariaBusy = "true";
      show(await send("finish", {}).finally(() => (byId("view").ariaBusy = null)));
    },
    choose({ points = "", items = "", comment }) {
      writeMark({ points, items: items.split(" "), comment: comment || field("mark", "comment").value });
    },
    give({ points = "" }) {
      field("mark", "points").value = field("mark", "points").value === points ? "" : points;
    },
    edit(item) {
      for (const name of ["id", "replaces", "points", "text"]) field("item", name).value = item[name] ?? "";
      byId("item-fault").textContent = "";
      editor.showModal();
    },
    close: () => editor.close(),
  };

  async function saveItem() {
    const known = boxes().map((box) => box.value);
    const isNew = field("item", "id").value === "";
    const view = await send("item", { exercise: formOf("mark")?.dataset.exercise }, formOf("item"));
    editor.close();
    showAgain(view);
    if (isNew) boxes().findLast((box) => !known.includes(box.value))?.click();
  }

  /** Does a job after those before it. A failure drops the jobs that wait, as they were meant for the next view. */
  function inTurn(/** @type {() => Promise<void> | void} */ job) {
    const faultsBefore = faults;
    waiting++;
    turn = turn.then(() => (faults === faultsBefore ? job() : undefined)).then(showScore, (/** @type {Error} */ error) => {
      faults++;
      const fault = byId(editor.open ? "item-fault" : "fault");
      fault.textContent = `${isUnsaved() || editor.open ? "Not saved" : "Not done"}: ${error.message}`;
      fault.hidden = false;
    }).finally(() => waiting--);
  }

  const isTextField = (/** @type {Element | null} */ element) => Boolean(element?.matches('textarea, input:not([type="checkbox"])'));

  /** Does what a key stands for in the view that is shown now. */
  function press(/** @type {KeyboardEvent} */ event) {
    const focused = /** @type {HTMLInputElement} */ (document.activeElement);
    if (isTextField(focused) && event.key.length === 1) {
      // It was typed ahead, after a key that has since opened this field.
      return focused.setRangeText(event.key, focused.selectionStart ?? 0, focused.selectionEnd ?? 0, "end");
    }
    // On a French keyboard the digits need Shift, so they are known by their place too.
    const key = /^Digit\d$/.test(event.code) ? event.code.slice(-1) : event.key.toLowerCase();
    const control = /** @type {HTMLInputElement | null} */ (document.querySelector(`#view [data-key="${CSS.escape(key)}"]`));
    if (!control || control.disabled || editor.open) return;
    if (control.dataset.do) return actions[control.dataset.do](control.dataset);
    if (control.type === "checkbox") return control.click();
    control.focus();
    if (control.name === "points") control.select();
    else control.selectionStart = control.value.length;
  }

  /** Reports whether a key is the page's, and not that of the control that has the focus. */
  function isShortcut(/** @type {KeyboardEvent} */ event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (editor.open || event.ctrlKey || event.metaKey || event.altKey || event.isComposing || target.closest("#search")) return false;
    if (isTextField(target)) return event.key === "Enter" && !event.shiftKey;
    if (event.key === "Enter") return !target.matches("button, summary, a");
    if (event.key === " ") return waiting > 0;
    return event.key.length === 1 || event.key === "ArrowLeft" || event.key === "ArrowRight";
  }

  let taken = false; // whether the key that is down was a shortcut
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !editor.open) document.querySelector("h1")?.focus({ preventScroll: true });
    taken = isShortcut(event);
    if (!taken) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) inTurn(() => press(event));
  });
  // Some input methods send a key's letter whatever became of the key.
  document.addEventListener("keypress", (event) => taken && event.preventDefault());

  document.addEventListener("click", (event) => {
    const data = /** @type {HTMLElement} */ (event.target).closest("button")?.dataset;
    if (!data?.do) return;
    if (event.detail > 0) document.querySelector("h1")?.focus({ preventScroll: true }); // after the mouse, Enter still moves on
    const place = byId("place");
    inTurn(() => (byId("place") === place ? actions[data.do ?? ""](data) : undefined));
  });

  document.addEventListener("input", (event) => {
    // Ticking an item goes back to the items' sum.
    if (/** @type {HTMLInputElement} */ (event.target).name === "item") field("mark", "points").value = "";
    showScore();
  });

  document.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.target === formOf("item")) inTurn(saveItem);
    if (event.target === formOf("search")) inTurn(async () => show(await send("show", { student: field("search", "student").value })));
  });

  addEventListener("beforeunload", (event) => {
    if (saved && isUnsaved()) event.preventDefault();
  });

  inTurn(async () => show(await send("show", {})));
})();
