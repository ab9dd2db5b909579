/* global followFinger, mayScroll, pageElement, showHover */
/* exported listenToPointer */

/**
 * Reports the mouse, a pen or a finger on the pictures.
 * @param {EngineSend} send
 */
function listenToPointer(send) {
  const points = pageElement("points");
  /** @type {number | null} the pointer that holds something */
  let holder = null;

  /**
   * @param {HTMLElement} picture
   * @param {PointerEvent} event
   */
  function place(picture, event) {
    const box = picture.getBoundingClientRect();
    return { Control: picture.id, X: event.clientX - box.left, Y: event.clientY - box.top, Value: event.pointerType };
  }

  /**
   * @param {HTMLElement} picture
   * @param {PointerEvent} event
   */
  const hover = (picture, event) => showHover(picture, send({ Name: "hover", ...place(picture, event) }).Hover);

  /**
   * @param {"press" | "grab"} Name
   * @param {PointerEvent} event
   */
  function take(Name, event) {
    if (send({ Name, ...place(points, event), Held: true }).Holding) {
      holder = event.pointerId;
      points.setPointerCapture(holder);
    } else {
      send({ Name: "release" });
    }
  }

  /** @param {PointerEvent} event */
  const drag = (event) => event.pointerId === holder && send({ Name: "drag", ...place(points, event), Held: true });

  /**
   * Reports whether a finger that has begun to move holds anything.
   * @param {PointerEvent} start
   * @param {PointerEvent} event
   */
  function grab(start, event) {
    take("grab", start);
    drag(event);
    return holder !== null;
  }

  for (const picture of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".picture"))) {
    // A finger leaves as soon as it lifts, so its tooltip stays until the next touch.
    picture.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") showHover(picture, send({ Name: "hover", Control: picture.id, X: -1000, Y: -1000 }).Hover);
    });
    picture.addEventListener("pointermove", (event) => holder === null && event.pointerType !== "touch" && hover(picture, event));
    if (picture !== points) followFinger(picture, { tap: (event) => hover(picture, event) });
  }
  addEventListener("pointerdown", () => showHover(points, null), true);

  const draws = points.matches("[data-draws]"); // Then every touch is a stroke.
  points.addEventListener("pointerdown", (event) => {
    if (event.button === 0 && holder === null && (draws || !mayScroll(event))) take("press", event);
  });
  points.addEventListener("pointermove", drag);
  points.addEventListener("lostpointercapture", (event) => {
    if (event.pointerId !== holder) return;
    holder = null;
    send({ Name: "release" });
  });
  // Once a finger holds something, it may go up and down too.
  points.addEventListener("touchmove", (event) => holder !== null && event.cancelable && event.preventDefault(), { passive: false });
  if (draws) return;
  followFinger(points, {
    tap(event) {
      send({ Name: "press", ...place(points, event), Held: true });
      send({ Name: "release" });
      hover(points, event);
    },
    sideways: grab,
    resting: (start) => hover(points, start),
    rested: (start, event) => document.querySelector(".drags, .in-space") !== null && grab(start, event),
    scroll: (start) => send({ Name: "scroll", ...place(points, start) }),
  });
  // A long press would open a menu, and end the touch.
  points.addEventListener("contextmenu", (event) => /** @type {PointerEvent} */ (event).pointerType === "touch" && event.preventDefault());
}
