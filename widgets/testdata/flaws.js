// Run inside a live figure, this lists what a designer would object to.
(() => {
  const flaws = [];
  if (document.documentElement.scrollWidth > innerWidth) flaws.push("it is wider than its frame");
  if (Math.abs(document.body.offsetHeight - innerHeight) > 1) flaws.push("its frame has another height");
  if (document.querySelector("body > div > table")) return flaws; // A table has no legend or axes.
  if (!document.querySelector("#legend button")) flaws.push("it has no legend");
  for (const control of document.querySelectorAll("button, select, input")) {
    if (!control.getAttribute("aria-label")) flaws.push(`${control.outerHTML} has no label`);
  }
  const texts = [...document.querySelectorAll(".panel text")];
  if (texts.length < 6) flaws.push("it has no labelled axes");
  texts.forEach((text, i) => {
    const box = text.getBoundingClientRect();
    const plot = /** @type {Element} */ (text.closest("svg")).getBoundingClientRect();
    const spill = Math.max(plot.left - box.left, box.right - plot.right, plot.top - box.top, box.bottom - plot.bottom);
    if (spill > 1.5 || text.textContent?.endsWith("…")) flaws.push(`"${text.textContent}" is clipped`);
    for (const other of texts.slice(i + 1)) {
      const { left, right, top, bottom } = other.getBoundingClientRect();
      const across = Math.min(right, box.right) - Math.max(left, box.left);
      const down = Math.min(bottom, box.bottom) - Math.max(top, box.top);
      if (across > 0 && down > 1) flaws.push(`"${text.textContent}" overlaps "${other.textContent}"`);
    }
  });
  return flaws;
})();
