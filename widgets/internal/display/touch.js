/* exported followFinger, mayScroll, guardSliders */

// A finger on a figure may only mean to scroll the page. That must change nothing.

/**
 * Reports whether a pointer that is down may mean to scroll the page: a finger or a pen.
 * @param {PointerEvent} event
 */
function mayScroll(event) {
  return event.pointerType !== "mouse";
}

/**
 * What a finger can do. Each is given the event with which the finger went down.
 * @typedef {object} FingerListeners
 * @property {(start: PointerEvent) => void} tap
 * @property {(start: PointerEvent, event: PointerEvent) => void} [sideways]
 * @property {(start: PointerEvent) => void} [resting] it has not moved for a moment
 * @property {(start: PointerEvent, event: PointerEvent) => boolean} [rested] it moves after that;
 *   the listener reports whether it takes over
 * @property {(start: PointerEvent) => void} [scroll]
 */

/**
 * Tells what a finger does. The element's touch-action must leave scrolling up and down to the browser.
 * @param {HTMLElement} element
 * @param {FingerListeners} on
 */
function followFinger(element, on) {
  const slop = 10; // pixels by which a tap may slip
  const moment = 250; // milliseconds
  /** @type {PointerEvent | null} where a finger went down, until it is clear what it does */
  let start = null;
  element.addEventListener("pointerdown", (event) => {
    start = mayScroll(event) && event.isPrimary ? event : null; // A second finger means a pinch.
    setTimeout(() => start === event && on.resting?.(event), moment);
  });
  element.addEventListener("pointermove", (event) => {
    if (!start) return;
    // The frame itself moves as the page scrolls, but the screen does not.
    const [across, down] = [Math.abs(event.screenX - start.screenX), Math.abs(event.screenY - start.screenY)];
    const taken = event.timeStamp - start.timeStamp >= moment && on.rested?.(start, event);
    if (!taken && Math.max(across, down) < slop) return;
    if (!taken) (across > down ? on.sideways : on.scroll)?.(start, event);
    start = null;
  });
  element.addEventListener("pointercancel", () => {
    if (start) on.scroll?.(start);
    start = null;
  });
  element.addEventListener("pointerup", () => {
    if (start) on.tap(start);
    start = null;
  });
}

/** A slider's thumb jumps to a finger at once. This holds that input back until the finger taps or goes sideways. */
function guardSliders() {
  /** @type {{slider: HTMLInputElement, before: string, touched?: string} | null} */
  let unsure = null;
  function believe() {
    const held = unsure;
    unsure = null;
    if (held?.touched === undefined) return;
    held.slider.value = held.touched;
    held.slider.dispatchEvent(new Event("input"));
  }
  addEventListener("pointerdown", (event) => {
    const slider = /** @type {HTMLInputElement} */ (event.target);
    unsure = mayScroll(event) && slider.type === "range" ? { slider, before: slider.value } : null;
  });
  for (const over of ["touchend", "keydown"]) addEventListener(over, () => (unsure = null));
  addEventListener("input", (event) => {
    if (!unsure) return;
    event.stopPropagation();
    [unsure.touched, unsure.slider.value] = [unsure.slider.value, unsure.before];
  }, true);
  followFinger(document.body, { tap: believe, sideways: believe });
}
