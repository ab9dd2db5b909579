/* global novikoff, element, layOut, loadScript, optionOf, setText, startPlayer */

/**
 * The twins of the types in echarts.go.
 * @typedef {[number, number]} SeriesRef
 * @typedef {{title: string, shape: number, weight: number, equal: boolean, blank: boolean, left: number,
 *   least: number, widest: string, xName: string, yName: string, readings: Reading[], readsDown: boolean, series: SeriesRef[]}} Panel
 * @typedef {{status: string, readout: [string, string][], charts: {axes: number, series: SeriesRef[]}[]}} ChartFrame
 * @typedef {{source: ScriptSource, hidden: string[], legend: {name: string, swatch: string}[],
 *   columns: number, panels: Panel[], frames: ChartFrame[], pool: any[]}} ChartData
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
 * @param {ChartData["legend"]} entries
 * @param {Set<string>} off the names that are switched off
 * @param {() => void} redraw
 */
function buildLegend(entries, off, redraw) {
  for (const { name, swatch } of entries) {
    const button = Object.assign(document.createElement("button"), { textContent: name });
    button.insertAdjacentHTML("afterbegin", swatch);
    button.setAttribute("aria-label", name);
    button.setAttribute("aria-pressed", "true");
    button.toggleAttribute("data-saved", true);
    button.onclick = () => {
      if (!off.delete(name)) off.add(name);
      button.setAttribute("aria-pressed", String(!off.has(name)));
      button.toggleAttribute("data-saved", !off.has(name));
      redraw();
    };
    element("legend").append(button);
  }
}

/** @param {ChartFrame} frame */
function showReadout({ status, readout }) {
  element("status").textContent = status;
  const rows = readout.flatMap(([label, text]) => [textElement("dt", label), textElement("dd", text)]);
  element("readout").replaceChildren(...rows);
}

/**
 * Gives the read-out the height of its longest frame, so that playing does not move the page.
 * @param {ChartFrame[]} frames
 */
function reserveReadout(frames) {
  const box = element("arithmetic");
  const length = (/** @type {ChartFrame} */ frame) => frame.readout.flat().join("").length;
  box.style.minHeight = "";
  showReadout(frames.reduce((longest, frame) => (length(frame) > length(longest) ? frame : longest)));
  box.style.minHeight = `${box.offsetHeight}px`;
}

/**
 * @param {any} echarts
 * @param {Panel} panel
 */
function buildPanel(echarts, panel) {
  const [box, plot] = [document.createElement("div"), document.createElement("div")];
  const title = textElement("h2", panel.title);
  title.hidden = !panel.title;
  box.className = "panel";
  box.append(title, plot);
  if (panel.blank) return undefined;
  element("panels").append(box);
  const chart = echarts.init(plot, null, { renderer: "svg", width: 1, height: 1 });
  return {
    chart,
    /** @param {Cell} cell */
    move({ x, y, width, height, left, right, top, bottom }) {
      Object.assign(box.style, { left: `${x}px`, top: `${y}px` });
      title.style.left = `${left}px`;
      chart.resize({ width: left + width + right, height: top + height + bottom });
    },
  };
}

novikoff.start(async (figure) => {
  const { source, hidden, legend, columns, panels, frames, pool } = /** @type {ChartData} */ (figure.data);
  await loadScript(figure, source);
  const { echarts } = /** @type {any} */ (window);
  const views = panels.map((panel) => buildPanel(echarts, panel));
  /** @type {Set<string>} */
  const off = new Set();
  /** @type {Cell[]} */
  let cells = [];
  let frame = frames[0];
  let fitted = "";

  function draw() {
    frame.charts.forEach(({ axes, series }, i) => {
      /** @type {[any, SeriesData][]} */
      const marks = [...panels[i].series, ...series].map(([options, data]) => [pool[options], pool[data]]);
      const shown = marks.filter(([options]) => !off.has(options.name));
      views[i]?.chart.setOption(optionOf(pool[axes], shown, panels[i], cells[i]), { notMerge: true });
    });
    showReadout(frame);
  }

  function fit() {
    const box = element("panels");
    if (fitted === `${box.clientWidth} ${figure.room()}`) return;
    fitted = `${box.clientWidth} ${figure.room()}`;
    reserveReadout(frames);
    const others = document.body.offsetHeight - box.offsetHeight + 1;
    cells = layOut(panels, columns, box.clientWidth, figure.room() && Math.max(figure.room() - others, 1));
    cells.forEach((cell, i) => views[i]?.move(cell));
    box.style.height = `${Math.max(...cells.map((c) => c.y + c.top + c.height + c.bottom))}px`;
    draw();
  }

  element("arithmetic").hidden = !frame.status && frame.readout.length === 0;
  for (const id of hidden) document.getElementById(id)?.toggleAttribute("hidden", true);
  buildLegend(legend, off, draw);
  element("controls").hidden = frames.length === 1;
  fit();
  if (frames.length > 1) {
    startPlayer(frames.map(({ status }) => status), (i) => {
      if (frame === frames[i]) return;
      frame = frames[i];
      draw();
    });
  }
  addEventListener("resize", fit);
  figure.onTheme(draw);
});
