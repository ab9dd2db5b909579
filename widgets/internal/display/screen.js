/* exported screenOf */

/**
 * Sizes a figure's iframe, in the page or over the whole screen. There the iframe is
 * magnified from outside, so a figure needs no code of its own for larger text.
 * This runs in the host page.
 * @param {HTMLElement} figure
 * @param {HTMLIFrameElement} iframe
 * @param {number} wanted the figure's height in the page, or 0 for what it needs
 * @param {() => void} changed called when the room has changed
 */
function screenOf(figure, iframe, wanted, changed) {
  const slide = { width: 960, height: 540 }; // what fills a screen
  let [full, zoom, height, room] = [false, 1, 0, 0];

  /** @returns {{width: number, height: number}} what title, caption and buttons leave, in the host's pixels */
  function space() {
    const { paddingLeft, paddingTop } = getComputedStyle(figure);
    const others = [...figure.children].filter((child) => child !== iframe && (full || child.className !== "novikoff-tools"));
    const taken = others.reduce((sum, child) => sum + (child.clientHeight && child.clientHeight + 6), 0);
    const whole = full ? figure.clientHeight - 2 * parseFloat(paddingTop) : wanted;
    return { width: figure.clientWidth - 2 * parseFloat(paddingLeft), height: Math.max(whole - taken, 0) };
  }

  function apply() {
    const { width, height: free } = space();
    Object.assign(iframe.style, {
      width: full ? `${Math.floor(width / zoom)}px` : "100%",
      height: `${height}px`,
      transform: full ? `scale(${zoom})` : "",
      transformOrigin: "0 0",
      marginBottom: `${(zoom - 1) * height}px`,
    });
    const before = room;
    room = Math.floor(free / zoom);
    if (room !== before) changed();
  }

  function refit() {
    zoom = full ? Math.max(Math.min(figure.clientWidth / slide.width, figure.clientHeight / slide.height), 1) : 1;
    figure.style.setProperty("--novikoff-zoom", String(zoom));
    apply();
  }

  /** @param {boolean} now */
  function setFull(now) {
    if (now === full) return;
    full = now;
    figure.classList.toggle("novikoff-full", full);
    if (!full) {
      figure.style.inset = "";
      figure.removeAttribute("popover");
    }
    refit();
    changed();
    if (full) iframe.focus(); // for the keys of a presenter's remote
  }

  // A phone or an editor may not lend the screen. The figure then covers as much
  // of its page as can be seen, which in an editor's tall page is only a part.
  function coverPage() {
    figure.popover = "auto";
    figure.showPopover();
    setFull(true);
    const observer = new IntersectionObserver(([{ intersectionRect: seen }]) => {
      observer.disconnect();
      figure.style.inset = `${seen.top}px ${innerWidth - seen.right}px ${innerHeight - seen.bottom}px ${seen.left}px`;
    });
    observer.observe(figure);
  }

  figure.addEventListener("fullscreenchange", () => setFull(figure.matches(":fullscreen")));
  // A press on a button or on the caption would take the remote's keys from the figure.
  figure.addEventListener("click", () => full && iframe.focus());
  figure.addEventListener("toggle", () => setFull(figure.matches(":popover-open")));
  new ResizeObserver(() => void (full && requestAnimationFrame(refit))).observe(figure, { box: "border-box" });

  return {
    isFull: () => full,
    room: () => room,
    refit,
    async toggle() {
      if (figure.matches(":fullscreen")) await document.exitFullscreen();
      else if (full) setFull(false);
      else if (document.fullscreenEnabled) await figure.requestFullscreen().catch(coverPage);
      else coverPage();
    },
    /** @param {Measure} measure what the iframe needs */
    fit(measure) {
      height = measure.height;
      const current = measure.room === room && measure.width === iframe.clientWidth;
      if (full && current && height > room + 1) zoom = Math.max((zoom * room) / height, 1);
      apply();
    },
  };
}
