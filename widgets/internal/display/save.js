/* global setText */
/* exported snapshot, fileOf */

// Saving runs in the iframe. It turns what the page shows into plain SVG, with
// no style sheet and no HTML inside, so that any program draws it alike.

/** @typedef {{box: DOMRect, draw: () => Element}} Piece */

/** Controls are not part of a picture, unless marked data-saved. */
const unsaved = ":is(button, select, input, textarea):not([data-saved]), [data-unsaved], summary, details:not([open])";

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {string} color as computed
 * @returns {string} the same in a form that older programs read
 */
function plainColor(color) {
  const mixed = color.match(/^color\(srgb (\S+) (\S+) ([^\s)]+)(?: \/ ([^\s)]+))?\)$/);
  if (mixed) return `rgba(${mixed.slice(1, 4).map((part) => Math.round(255 * Number(part)))},${mixed[4] ?? 1})`;
  return color === "rgba(0, 0, 0, 0)" ? "none" : color;
}

/**
 * Draws a shape of its own at each corner of a path whose dots are markers, which not every program draws.
 * @param {Element} path
 * @param {string} id of the marker
 */
function plainDots(path, id) {
  const shape = /** @type {Element} */ (path.closest("svg")?.querySelector(`[id="${id}"] > path`));
  const dot = plainCopy(shape);
  const places = [...(path.getAttribute("d") ?? "").matchAll(/-?[\d.]+ -?[\d.]+/g)];
  return svgElement("g", {}, ...places.map(([place]) => svgElement("g", { transform: `translate(${place})` }, dot.cloneNode())));
}

/**
 * Copies an SVG element, with its computed looks as attributes.
 * @param {Element} element
 * @param {CSSStyleDeclaration} [inherited]
 * @returns {Element}
 */
function plainCopy(element, inherited) {
  const marker = element.getAttribute("marker-start")?.match(/#([\w-]+)/);
  if (marker) return plainDots(element, marker[1]);
  const [copy, style] = [/** @type {Element} */ (element.cloneNode(false)), getComputedStyle(element)];
  for (const name of ["style", "class", "dominant-baseline", "paint-order"]) copy.removeAttribute(name);
  for (const name of ["color", "fill", "stroke", "font-family", "font-size", "font-weight", "font-style"]) {
    const value = style.getPropertyValue(name);
    if (copy.hasAttribute(name) || value !== inherited?.getPropertyValue(name)) copy.setAttribute(name, plainColor(value));
  }
  for (const child of element.childNodes) {
    if (!(child instanceof Element)) copy.append(child.cloneNode());
    else if (!child.matches("style, marker, [data-unsaved]")) copy.append(plainCopy(child, style));
  }
  if (element.tagName !== "text") return copy;
  if (style.dominantBaseline === "central") copy.setAttribute("dy", String(0.35 * parseFloat(style.fontSize)));
  if (!style.paintOrder.startsWith("stroke")) return copy;
  const halo = copy.cloneNode(true);
  copy.setAttribute("stroke", "none");
  return svgElement("g", {}, halo, copy);
}

/**
 * @param {Text} node
 * @param {CSSStyleDeclaration} style
 * @returns {Piece[]} one for each line that the browser has set
 */
function linePieces(node, style) {
  /** @type {{text: string, box: DOMRect}[]} */
  const lines = [];
  const range = document.createRange();
  for (const { 0: letter, index } of node.data.matchAll(/./gsu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const [box, line] = [[...range.getClientRects()].at(-1), lines.at(-1)];
    if (!box) continue;
    if (line && box.top < line.box.top + line.box.height / 2) {
      line.text += letter;
      line.box.width = Math.max(line.box.width, box.right - line.box.left);
    } else if (letter.trim()) {
      lines.push({ text: letter, box });
    }
  }
  const look = {
    fill: plainColor(style.color), "font-family": style.fontFamily, "font-size": style.fontSize,
    "font-weight": style.fontWeight, "font-style": style.fontStyle,
  };
  return lines.map(({ text, box }) => ({
    box, draw: () => svgElement("text", { x: box.left, y: box.top + 0.81 * box.height, ...look }, text.trim()),
  }));
}

/**
 * @param {DOMRect} box
 * @param {CSSStyleDeclaration} style
 * @returns {Piece[]} the element's background and border, if it has any
 */
function boxPieces(box, style) {
  const [fill, stroke] = [plainColor(style.backgroundColor), plainColor(style.borderTopColor)];
  const [top, left] = [parseFloat(style.borderTopWidth), parseFloat(style.borderLeftWidth)];
  const { x, y, width, height } = box;
  /** @type {Record<string, string | number>[]} */
  const shapes = [];
  if (fill !== "none" || left) {
    shapes.push({ x, y, width, height, rx: parseFloat(style.borderTopLeftRadius), fill, stroke, "stroke-width": left });
  }
  if (top && !left) shapes.push({ x, y, width, height: top, fill: stroke });
  return shapes.map((shape) => ({ box, draw: () => svgElement("rect", shape) }));
}

/**
 * @param {Element} element
 * @returns {Piece[]} all that it shows, from back to front
 */
function piecesOf(element) {
  const [style, box] = [getComputedStyle(element), element.getBoundingClientRect()];
  const unseen = style.display === "none" || style.visibility === "hidden" || style.opacity === "0" || style.clipPath !== "none";
  if (unseen || element.matches(unsaved)) return [];
  const place = { x: box.x, y: box.y, width: box.width, height: box.height };
  if (element instanceof HTMLCanvasElement) {
    return [{ box, draw: () => svgElement("image", { ...place, href: element.toDataURL() }) }];
  }
  if (element instanceof SVGSVGElement) {
    const draw = () => {
      const copy = plainCopy(element);
      for (const [name, value] of Object.entries(place)) copy.setAttribute(name, String(value));
      return copy;
    };
    return [{ box, draw }];
  }
  const inside = [...element.childNodes].flatMap((child) =>
    child instanceof Element ? piecesOf(child) : child instanceof Text ? linePieces(child, style) : [],
  );
  return [...boxPieces(box, style), ...inside];
}

/** @param {Piece[]} pieces */
function sidesOf(pieces) {
  return [Math.min(...pieces.map(({ box }) => box.left)), Math.max(...pieces.map(({ box }) => box.right))];
}

/**
 * Lays a title and a caption out around the page, for as long as it takes to measure them.
 * @param {string} title
 * @param {string} caption
 */
function titledPieces(title, caption) {
  const shown = piecesOf(document.body);
  const [left, right] = sidesOf(shown);
  const bottom = Math.max(...shown.map(({ box }) => box.bottom));
  const [above, below] = [document.createElement("div"), document.createElement("div")];
  const column = `position:absolute;left:${left}px;width:${Math.max(right - left, 340)}px;overflow-wrap:anywhere;`;
  above.style.cssText = `${column}bottom:calc(100% + 20px);font-size:16px;font-weight:bold`;
  below.style.cssText = `${column}top:${bottom + 20}px;color:var(--muted)`;
  setText(above, title);
  setText(below, caption);
  document.body.append(above, below);
  const pieces = piecesOf(document.body);
  above.remove();
  below.remove();
  return pieces;
}

/**
 * Returns what the iframe shows as an SVG document, closed up where the controls were.
 * @param {string} title
 * @param {string} caption
 */
function snapshot(title, caption) {
  const gap = 10;
  // A figure's style sheet may close up a column for as long as it is measured.
  document.documentElement.classList.add("saving");
  const pieces = titledPieces(title, caption);
  document.documentElement.classList.remove("saving");
  const [left, right] = sidesOf(pieces);
  /** @type {Map<Piece, number>} */
  const shifts = new Map();
  let [shift, bottom] = [0, -Infinity];
  for (const piece of pieces.toSorted((a, b) => a.box.top - b.box.top)) {
    shift = shifts.size ? shift - Math.max(piece.box.top - bottom - gap, 0) : gap - piece.box.top;
    bottom = Math.max(bottom, piece.box.bottom);
    shifts.set(piece, shift);
  }
  const size = { width: Math.ceil(right - left + 2 * gap), height: Math.ceil(bottom + shift + gap) };
  const paper = getComputedStyle(document.body).getPropertyValue("--paper");
  const picture = svgElement("svg", { ...size, viewBox: `0 0 ${size.width} ${size.height}` }, svgElement("rect", { ...size, fill: paper }));
  for (const piece of pieces) {
    picture.append(svgElement("g", { transform: `translate(${gap - left} ${shifts.get(piece)})` }, piece.draw()));
  }
  return new XMLSerializer().serializeToString(picture);
}

/**
 * @param {string} svg
 * @param {string} format SVG, or PNG for pixels fine enough for a projector
 * @returns {Promise<Blob>}
 */
async function fileOf(svg, format) {
  if (format === "SVG") return new Blob([svg], { type: "image/svg+xml" });
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await new Promise((onload, reject) => Object.assign(image, { onload, onerror: () => reject(new Error("it is not valid SVG.")) }));
  const scale = Math.max(2, Math.ceil(1920 / image.width));
  const canvas = Object.assign(document.createElement("canvas"), { width: scale * image.width, height: scale * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const bytes = atob(canvas.toDataURL().split(",")[1]);
  return new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))], { type: "image/png" });
}
