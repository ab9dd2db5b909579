/* global setText */
/* exported pageElement, showView, showHover */

/**
 * These mirror the Go types of package wire, which document them.
 * @typedef {{Name: string, Control?: string, Value?: string, X?: number, Y?: number, Shift?: boolean, Held?: boolean}} EngineCommand
 * @typedef {{Text: string, Cursor: string, X: number, Y: number}} EngineHover
 *
 * @typedef {object} EngineControl
 * @property {string} Label
 * @property {string} Value
 * @property {string} Text
 * @property {string} Problem
 * @property {number} Max
 * @property {{Value: string, Label: string}[]} Options
 * @property {boolean} Pressed
 * @property {boolean} Disabled
 *
 * @typedef {object} EngineView
 * @property {Record<string, string>} Pictures
 * @property {Record<string, {Swatch: string, Name: string}[]>} Legends
 * @property {Record<string, string>} Texts
 * @property {Record<string, string>} Exact
 * @property {Record<string, EngineControl>} Controls
 * @property {string[]} Moods
 * @property {boolean} Holding
 * @property {number} Delay
 * @property {boolean} Moving
 * @property {EngineHover} Hover
 * @property {string} Code
 * @property {object | null} Link
 * @property {string} Problem
 */

/**
 * Returns an element that widgets.Hide cannot remove.
 * @param {string} id
 */
function pageElement(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Places a view of the engine in the page. */
const showView = (() => {
  /** @type {WeakMap<Element, string>} */
  const placed = new WeakMap();
  /** @type {string[]} */
  let moods = [];

  /**
   * Reports whether an element is to show something new, and notes that it does.
   * @param {Element} element
   * @param {unknown} content
   */
  function isNew(element, content) {
    const key = typeof content === "string" ? content : JSON.stringify(content);
    const differs = placed.get(element) !== key;
    placed.set(element, key);
    return differs;
  }

  /**
   * @template T
   * @param {Record<string, T>} contents by id
   * @param {(element: HTMLElement, content: T) => void} place
   */
  function fill(contents, place) {
    for (const [id, content] of Object.entries(contents)) {
      const element = document.getElementById(id);
      if (element && isNew(element, content)) place(element, content);
    }
  }

  /** @param {{Swatch: string, Name: string}} key */
  function legendItem(key) {
    const item = document.createElement("li");
    item.innerHTML = key.Swatch;
    item.append(key.Name);
    return item;
  }

  /**
   * @param {Element} part
   * @param {EngineControl} control
   */
  function setPart(part, control) {
    if (part.matches("[data-label]") && part.textContent !== control.Label) {
      part.textContent = control.Label;
      part.setAttribute(part instanceof HTMLButtonElement ? "aria-label" : "title", control.Label);
    }
    if (part instanceof HTMLInputElement && control.Label) {
      part.setAttribute("aria-label", part.type === "text" ? `${control.Label}, as a number` : control.Label);
    }
    if (part.matches("[type=text]")) part.setAttribute("aria-invalid", String(control.Problem !== ""));
    if (part.matches(".problem")) {
      if (isNew(part, control.Problem)) part.textContent = control.Problem;
    } else if (part instanceof HTMLProgressElement) {
      part.max = control.Max;
      part.value = Number(control.Value);
    } else if (part instanceof HTMLButtonElement) {
      // A button that was really disabled would drop the keyboard's focus.
      part.setAttribute("aria-disabled", String(control.Disabled));
      if (part.matches("[aria-pressed]")) part.setAttribute("aria-pressed", String(control.Pressed));
    } else if (part instanceof HTMLSelectElement) {
      const options = control.Options;
      if (isNew(part, options)) part.replaceChildren(...options.map((o) => new Option(o.Label, o.Value)));
      part.value = control.Value;
    } else if (part instanceof HTMLInputElement && part.type === "range") {
      if (isNew(part, [control.Max, control.Text])) {
        part.max = String(control.Max);
        part.setAttribute("aria-valuetext", control.Text || "none");
      }
      if (part.value !== control.Value) part.value = control.Value;
    } else if (part instanceof HTMLInputElement && !part.dataset.typing && part.value !== control.Text) {
      part.value = control.Text;
    }
  }

  /** @param {EngineView} view */
  return (view) => {
    fill(view.Pictures, (element, svg) => (element.innerHTML = svg));
    fill(view.Texts, setText);
    fill(view.Legends, (element, keys) => element.replaceChildren(...keys.map(legendItem)));
    for (const [id, digits] of Object.entries(view.Exact)) pageElement(id).title = digits;
    if (Object.keys(view.Controls).length === 0) return;
    for (const element of document.querySelectorAll("[data-control]")) {
      const control = view.Controls[element.getAttribute("data-control") ?? ""];
      element.toggleAttribute("hidden", !control);
      if (control) for (const part of [element, ...element.children]) setPart(part, control);
    }
    const { classList } = pageElement("figure");
    classList.remove(...moods.filter((mood) => !view.Moods.includes(mood)));
    classList.add(...(moods = view.Moods));
    classList.toggle("holding", view.Holding);
  };
})();

/**
 * Shows what the pointer has found in a picture, or with null hides it.
 * @param {HTMLElement} picture
 * @param {EngineHover | null} hover
 */
function showHover(picture, hover) {
  const tooltip = pageElement("tooltip");
  picture.style.cursor = hover?.Cursor ?? "";
  tooltip.hidden = !hover?.Text;
  if (!hover?.Text) return;
  tooltip.textContent = hover.Text;
  const outer = pageElement("figure").getBoundingClientRect();
  const inner = picture.getBoundingClientRect();
  const left = inner.left - outer.left + hover.X - tooltip.offsetWidth / 2;
  tooltip.style.left = `${Math.max(0, Math.min(left, outer.width - tooltip.offsetWidth))}px`;
  tooltip.style.top = `${Math.max(0, inner.top - outer.top + hover.Y - tooltip.offsetHeight - 14)}px`;
}
