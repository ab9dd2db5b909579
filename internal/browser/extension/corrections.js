// Brings a newer publication of a notebook to a student who has started on it.
//
// A published notebook gets a stamp as it is loaded: its name, and a hash of each cell. The stamp
// travels in the student's copy, and tells their changes from the instructor's.
import { gradeIdOf, merge, textOf } from "./cells.js";
import { dialogWith, element } from "./page.js";

const stampKey = "novikoff_published";

/** The lines that a student's numbers follow from. They are never replaced, and typing an id does not count as an edit. */
const numberLines = /^[ \t]*(?:const|var)[ \t]+(seed|student)[ \t]*=.*$/gm;

/** @param {FileCell} cell */
const keyOf = (cell) => gradeIdOf(cell) ?? cell.id ?? "";
/** @param {FileCell} cell */
const isAnswer = (cell) => cell.metadata?.nbgrader?.solution === true;
/** @param {FileCell} cell */
const isGiven = (cell) => gradeIdOf(cell) !== undefined && !isAnswer(cell);

/**
 * FNV-1a, since a site that is not https has no digests.
 * @param {FileCell} cell
 */
function hashOf(cell) {
  const text = isGiven(cell) ? textOf(cell).replace(numberLines, "$1") : textOf(cell);
  let hash = 0x811c9dc5;
  for (const character of text.trim()) hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** @param {FileCell[]} cells */
const hashesOf = (cells) => cells.filter((cell) => textOf(cell).trim()).map(hashOf).join(" ");
/** @param {FileCell[]} cells */
const hashesByKey = (cells) => Object.fromEntries(cells.map((cell) => [keyOf(cell), hashOf(cell)]));

/**
 * @param {string} name
 * @param {NotebookFile} notebook
 * @returns {NotebookFile}
 */
export function asPublished(name, notebook) {
  const points = notebook.cells.map((cell) => cell.metadata?.nbgrader?.points).filter(Boolean).join(" ");
  return { ...notebook, metadata: { ...notebook.metadata, [stampKey]: { name, edition: hashesOf(notebook.cells), points, cells: hashesByKey(notebook.cells) } } };
}

/**
 * Compares an open notebook with the published one, and updates it or offers to.
 * @param {Require} require
 * @param {import("./document.js").OpenFile} file
 */
export async function checkForCorrections(require, file) {
  const { context: { model, path }, notes } = file;
  /** @type {Stamp | undefined} A notebook from an earlier site, or from a course system, has none. */
  const stamp = model.getMetadata(stampKey);
  notes.set("newer");
  tellChanges(require, file);
  const name = stamp?.name ?? path;
  if (!(await file.storage.plain._getServerDirectory("")).has(name)) return;
  const { PageConfig } = await require("@jupyterlab/coreutils");
  const response = await fetch(`${PageConfig.getBaseUrl()}files/${encodeURIComponent(name)}`, { cache: "no-cache" }).catch(() => {});
  if (!response?.ok) return; // it is tried again at the next visit
  const latest = asPublished(name, await response.json());
  const { edition, points } = latest.metadata[stampKey];
  if (file.context.isDisposed || (stamp?.edition === edition && stamp?.points === points)) return;

  const replace = () => file.rewrite("a newer version was published", () => latest).then(() => {
    notes.set("newer", { text: "This notebook was updated to the newest version.", tone: "news", actions: { OK: () => notes.set("newer") } });
  });
  const [mine, asItWas] = [hashesOf(file.cells()), stamp?.edition ?? edition];
  if (isSameHomework(file.cells(), latest.cells)) {
    const isCurrent = !stamp && corrected({ metadata: {}, cells: file.cells() }, latest).metadata[stampKey].changes.length === 0;
    if (isCurrent) return model.setMetadata(stampKey, latest.metadata[stampKey]);
    await file.rewrite("a correction was published", (notebook) => corrected(notebook, latest));
    tellChanges(require, file);
  } else if (mine === edition) {
    model.setMetadata(stampKey, latest.metadata[stampKey]);
  } else if (mine === asItWas) {
    await replace();
  } else {
    const text = stamp ? "A newer version of this notebook was published. You have edited yours, so it was not replaced."
      : "This notebook differs from the published one, which may be newer.";
    notes.set("newer", { text: `${text} If you take that one, yours is kept under Earlier versions.`, tone: "news", actions: {
      "Take the published one": replace,
      "Keep mine": () => (model.setMetadata(stampKey, latest.metadata[stampKey]), notes.set("newer")),
    } });
  }
}

/**
 * Reports whether most of a notebook's answers belong to the published homework. Another one may have been given its name.
 * @param {FileCell[]} mine
 * @param {FileCell[]} published
 */
function isSameHomework(mine, published) {
  const [answers, asked] = [mine.filter(isAnswer), published.filter(isAnswer).map(keyOf)];
  return 2 * answers.filter((cell) => asked.includes(keyOf(cell))).length >= Math.max(1, answers.length);
}

/**
 * Returns the latest homework with all that the student wrote in theirs. Its stamp lists the changes.
 * @param {NotebookFile} notebook
 * @param {NotebookFile} latest
 * @returns {NotebookFile}
 */
function corrected(notebook, latest) {
  /** @type {Stamp | undefined} */
  const stamp = notebook.metadata[stampKey];
  /** @param {FileCell} cell */
  const asHandedOut = (cell) => (stamp ? stamp.cells[keyOf(cell)] === hashOf(cell) : isGiven(cell));
  const [changes, handout] = [[...(stamp?.changes ?? [])], withOwnNumbers(notebook.cells, latest.cells)];
  /** @type {(cell: FileCell, what: string, before: string, after: string) => void} */
  const note = (cell, what, before, after) => {
    changes.push({ where: headingAbove(cell, handout.includes(cell) ? handout : notebook.cells), what, before, after });
  };

  const cells = merge(notebook.cells, handout, (own, published) => {
    if (own && published) {
      const [mine, theirs] = [textOf(own), textOf(published)];
      const [had, has] = [own, published].map((cell) => cell.metadata?.nbgrader?.points);
      if (had !== has) note(published, "The points changed.", `${had ?? 0}`, `${has ?? 0}`);
      const kept = had === has ? own : { ...own, metadata: { ...own.metadata, nbgrader: published.metadata.nbgrader } };
      if (mine === theirs || (stamp && asHandedOut(published))) return [kept];
      if (asHandedOut(own) || isGiven(published)) {
        note(published, published.cell_type === "code" ? "The code changed." : "The text changed.", mine, theirs);
        // A given cell that the student wrote in stays too, as an ordinary cell.
        return [published, ...(asHandedOut(own) ? [] : [asAdded(own)])];
      }
      if (stamp) note(published, "The starting text changed. What you wrote was kept, so compare it with this:", "", theirs);
      return [kept];
    }
    if (published) {
      if (stamp && asHandedOut(published) && !gradeIdOf(published)) return []; // the student deleted it
      note(published, "A cell was added.", "", textOf(published));
      return [published];
    }
    if (!own) return [];
    const withdrawn = !handout.some((cell) => keyOf(cell) === keyOf(own));
    if (!withdrawn || !(gradeIdOf(own) || asHandedOut(own))) return [own];
    note(own, asHandedOut(own) ? "A cell was removed." : "This is no longer asked. What you wrote was kept.", textOf(own), "");
    return asHandedOut(own) ? [] : [asAdded(own)];
  });
  return { cells, metadata: { ...notebook.metadata, ...latest.metadata, [stampKey]: { ...latest.metadata[stampKey], cells: hashesByKey(handout), changes } } };
}

/**
 * Returns the lines of the given cells that the numbers follow from, by the name that each declares.
 * @param {FileCell[]} cells
 */
const numberLinesOf = (cells) => new Map(cells.filter(isGiven).flatMap((cell) => [...textOf(cell).matchAll(numberLines)].map(([line, name]) => [name, line])));

/**
 * Returns the published cells with the student's own seed and id, though the two may be different kinds of handout.
 * @param {FileCell[]} mine
 * @param {FileCell[]} published
 */
function withOwnNumbers(mine, published) {
  const [own, asked] = [numberLinesOf(mine), numberLinesOf(published)];
  if (!own.has("seed")) return published;
  if (own.has("student") && !asked.has("student")) own.set("seed", `${own.get("seed")}\n${own.get("student")}`);
  return published.flatMap((cell) => {
    const lines = numberLinesOf([cell]);
    if (lines.size === 0) return [cell];
    if (!lines.has("seed") && !own.has("student")) return []; // a student with a seed of their own types no id
    return [{ ...cell, source: textOf(cell).replace(numberLines, (_, name) => own.get(name) ?? "") }];
  });
}

/** @type {(cell: FileCell) => FileCell} */
const asAdded = (cell) => ({ ...cell, id: undefined, metadata: {}, source: textOf(cell).replace(numberLines, "// $&") });

/** @type {(cell: FileCell, cells: FileCell[]) => string} */
function headingAbove(cell, cells) {
  const headings = cells.slice(0, cells.indexOf(cell) + 1).map((above) => above.cell_type === "markdown" && /^#+ +(.+)/m.exec(textOf(above))?.[1]);
  return headings.findLast(Boolean) || "The start";
}

/**
 * Says what corrections have changed, until the student presses OK.
 * @param {Require} require
 * @param {import("./document.js").OpenFile} file
 */
function tellChanges(require, { context: { model }, notes }) {
  /** @type {Stamp} */
  const { changes = [], ...stamp } = model.getMetadata(stampKey) ?? {};
  /** @type {(tag: string, text: string, other: string) => HTMLElement[]} */
  const linesOnlyIn = (tag, text, other) => text.split("\n").filter((line) => line && !other.split("\n").includes(line)).map((line) => element(tag, {}, line));
  const details = () => changes.flatMap(({ where, what, before, after }) => [
    element("h3", {}, where), element("p", {}, what), element("pre", {}, ...linesOnlyIn("del", before, after), ...linesOnlyIn("ins", after, before)),
  ]);
  const places = [...new Set(changes.map(({ where }) => `“${where}”`))];
  const where = places.length > 3 ? `${places.length} places` : places.join(", ");
  notes.set("corrected", changes.length > 0 && { text: `This homework was corrected in ${where}. Your answers and your numbers are kept.`, tone: "news", actions: {
    "What changed": async () => (await dialogWith(require, "What changed", element("div", {}, ...details()))).launch(),
    OK: () => (model.setMetadata(stampKey, stamp), notes.set("corrected")),
  } });
}
