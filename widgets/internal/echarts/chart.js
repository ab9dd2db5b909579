/* global novikoff, element, layOut, loadScript, optionOf, setText, startPlayer */

/**
 * The twins of the types in echarts.go.
 * @typedef {[number, number]} SeriesRef
 * @typedef {{title: string, shape: number, weight: number, equal: boolean, blank: boolean, left: number,
 *   least: number, widest: string, xName: string, yName: string, readings: Reading[], readsDown: boolean, series: SeriesRef[]}} Panel
 * @typedef {{legend: {name: string, swatch: number}[], columns: number, panels: Panel[]}} Sheet
 * @typedef {{sheet: number, status: string, value?: string, caption?: string, readout: [string, string][],
 *   charts: {axes: number, series: SeriesRef[]}[]}} ChartFrame
 * @typedef {{source: ScriptSource, hidden: string[], label: string, sheets: Sheet[], frames: ChartFrame[], pool: any[]}} ChartData
 */

/**
 * @param {string} tag
 * @param {string} text
 */
function textElement(tag, text) {
  const made = document.createElement(tag);
  setText(made, text);
  return made;
}

/**
 * @param {Sheet["legend"]} entries
 * @param {any[]} pool
 * @param {Set<string>} off the names that are switched off
 * @param {() => void} redraw
 */
function showLegend(entries, pool, off, redraw) {
  element("legend").replaceChildren();
  for (const { name, swatch } of entries) {
    const button = Object.assign(document.createElement("button"), { textContent: name });
    button.insertAdjacentHTML("afterbegin", pool[swatch]);
    button.setAttribute("aria-label", name);
    const showState = () => {
      button.setAttribute("aria-pressed", String(!off.has(name)));
      button.toggleAttribute("data-saved", !off.has(name));
    };
    showState();
    button.onclick = () => {
      if (!off.delete(name)) off.add(name);
      showState();
      redraw();
    };
    element("legend").append(button);
  }
}

/** @param {ChartFrame} frame */
function showReadout({ status, value = "", caption = "", readout }) {
  element("value").textContent = value;
  setText(element("about"), caption);
  element("status").textContent = status;
  const rows = readout.flatMap(([label, text]) => [textElement("dt", label), textElement("dd", text)]);
  element("readout").replaceChildren(...rows);
}

/**
 * Gives an element the most room that it needs for any of some contents, so that playing does not move the page.
 * @template T
 * @param {string} id
 * @param {"minHeight" | "minWidth"} side
 * @param {T[]} contents
 * @param {(content: T) => void} show
 */
function reserve(id, side, contents, show) {
  const box = element(id);
  box.style[side] = "";
  const sizes = contents.map((content) => {
    show(content);
    return side === "minHeight" ? box.offsetHeight : box.offsetWidth + 1;
  });
  box.style[side] = `${Math.max(...sizes)}px`;
}

/**
 * Returns the few frames that are likely to need the most room for a text of theirs.
 * @param {ChartFrame[]} frames
 * @param {(frame: ChartFrame) => string} textOf
 */
function wordiest(frames, textOf) {
  return frames.toSorted((a, b) => textOf(b).length - textOf(a).length).slice(0, 5);
}

/** @param {any} echarts */
function buildView(echarts) {
  const [box, title, plot] = ["div", "h2", "div"].map((tag) => document.createElement(tag));
  box.className = "panel";
  box.append(title, plot);
  element("panels").append(box);
  const chart = echarts.init(plot, null, { renderer: "svg", width: 1, height: 1 });
  return {
    box,
    chart,
    /**
     * @param {Panel} panel
     * @param {Cell} cell
     */
    move(panel, { x, y, width, height, left, right, top, bottom }) {
      Object.assign(box.style, { left: `${x}px`, top: `${y}px` });
      Object.assign(title, { textContent: panel.title, hidden: !panel.title });
      title.style.left = `${left}px`;
      const size = { width: left + width + right, height: top + height + bottom };
      if (size.width !== chart.getWidth() || size.height !== chart.getHeight()) chart.resize(size);
    },
  };
}

novikoff.start(async (figure) => {
  const { source, hidden, label, sheets, frames, pool } = /** @type {ChartData} */ (figure.data);
  await loadScript(figure, source);
  const { echarts } = /** @type {any} */ (window);
  /** @type {ReturnType<typeof buildView>[]} */
  const views = [];
  /** @type {Set<string>} */
  const off = new Set();
  /** @type {Cell[][]} by sheet */
  let cells = [];
  let frame = frames[0];
  let fitted = "";

  function draw() {
    const { panels } = sheets[frame.sheet];
    frame.charts.forEach(({ axes, series }, i) => {
      /** @type {[any, SeriesData][]} */
      const marks = [...panels[i].series, ...series].map(([options, data]) => [pool[options], pool[data]]);
      const shown = marks.filter(([options]) => !off.has(options.name));
      if (!panels[i].blank) views[i].chart.setOption(optionOf(pool[axes], shown, panels[i], cells[frame.sheet][i]), { notMerge: true });
    });
    showReadout(frame);
  }

  /** Puts the legend and the panels of the frame's sheet in place. */
  function spread() {
    const { legend, panels } = sheets[frame.sheet];
    showLegend(legend, pool, off, draw);
    panels.forEach((panel, i) => panel.blank || (views[i] ??= buildView(echarts)).move(panel, cells[frame.sheet][i]));
    views.forEach(({ box }, i) => (box.hidden = panels[i]?.blank ?? true));
  }

  function fit() {
    const box = element("panels");
    if (fitted === `${box.clientWidth} ${figure.room()}`) return;
    fitted = `${box.clientWidth} ${figure.room()}`;
    reserve("value", "minWidth", wordiest(frames, ({ value = "" }) => value), showReadout);
    reserve("arithmetic", "minHeight", wordiest(frames, ({ readout, caption = "" }) => readout.flat().join("") + caption), showReadout);
    reserve("legend", "minHeight", sheets, ({ legend }) => showLegend(legend, pool, off, draw));
    const others = document.body.offsetHeight - box.offsetHeight + 1;
    cells = sheets.map(({ panels, columns }) => layOut(panels, columns, box.clientWidth, figure.room() && Math.max(figure.room() - others, 1)));
    box.style.height = `${Math.max(...cells.flat().map((c) => c.y + c.top + c.height + c.bottom))}px`;
    spread();
    draw();
  }

  element("arithmetic").hidden = !frame.status && frame.readout.length === 0;
  element("value").hidden = !label;
  if (label) element("scrub").setAttribute("aria-label", label);
  for (const id of hidden) document.getElementById(id)?.toggleAttribute("hidden", true);
  element("controls").hidden = frames.length === 1;
  fit();
  if (frames.length > 1) {
    startPlayer(frames.map(({ status }) => status), (i) => {
      const before = frame;
      frame = frames[i];
      if (frame.sheet !== before.sheet) spread();
      if (frame !== before) draw();
    });
  }
  addEventListener("resize", fit);
  figure.onTheme(draw);
});
