// Compares and merges the cells of notebooks, in the form that a file has them.

/** @param {FileCell} cell */
export const textOf = (cell) => [cell.source].flat().join("");

/** @type {(cell: FileCell) => string | undefined} */
export const gradeIdOf = (cell) => cell.metadata?.nbgrader?.grade_id || undefined;

/** @param {FileCell} cell */
export const withoutOutputs = (cell) => (cell.cell_type === "code" ? { ...cell, outputs: [], execution_count: null } : cell);

/**
 * A text file counts as one cell.
 * @type {(content: NotebookFile | string) => FileCell[]}
 */
export const cellsOf = (content) => (typeof content === "string" ? [{ id: "text", cell_type: "raw", source: content, metadata: {} }] : content.cells);

/**
 * Returns how many characters of the old cells the new ones lack, at most.
 * @param {FileCell[]} old
 * @param {FileCell[]} cells
 */
export function lostCharacters(old, cells) {
  const texts = new Map(cells.map((cell) => [cell.id, textOf(cell)]));
  let lost = 0;
  for (const cell of old) {
    const [before, after] = [textOf(cell), texts.get(cell.id) ?? ""];
    const shorter = Math.min(before.length, after.length);
    let [start, end] = [0, 0];
    while (start < shorter && before[start] === after[start]) start++;
    while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
    lost += before.length - start - end;
  }
  return lost;
}

/**
 * Pairs the cells of two versions of a notebook, and returns what choose keeps of each pair, or of a
 * cell that only one has. The order is theirs. A cell that only mine has stays below the cell that it followed.
 * @param {FileCell[]} mine
 * @param {FileCell[]} theirs
 * @param {(mine: FileCell | undefined, theirs: FileCell | undefined) => FileCell[]} choose
 */
export function merge(mine, theirs, choose) {
  /** @type {[Map<FileCell, FileCell>, Set<FileCell>]} */
  const [partners, unpaired] = [new Map(), new Set(mine)];
  // A copy of a cell has its grade_id too, so the cell's id is tried first.
  for (const keyOf of [(/** @type {FileCell} */ cell) => `${cell.id} ${gradeIdOf(cell)}`, gradeIdOf]) {
    for (const cell of theirs.filter((cell) => !partners.has(cell) && keyOf(cell))) {
      const partner = [...unpaired].find((own) => keyOf(own) === keyOf(cell));
      if (partner && unpaired.delete(partner)) partners.set(cell, partner);
    }
  }
  /** @param {number} start */
  const unpairedFrom = (start) => {
    const kept = [];
    for (let i = start; unpaired.has(mine[i]); i++) kept.push(...choose(mine[i], undefined));
    return kept;
  };
  return unpairedFrom(0).concat(...theirs.map((cell) => {
    const partner = partners.get(cell);
    return [...choose(partner, cell), ...(partner ? unpairedFrom(mine.indexOf(partner) + 1) : [])];
  }));
}

/**
 * Changes an open notebook from one list of cells to another. A cell that is in both
 * is left alone, so the student can go on typing in it.
 * @param {any} notebook its shared model
 * @param {FileCell[]} before
 * @param {FileCell[]} after
 */
export function replaceCells(notebook, before, after) {
  const shown = [...before];
  /** @param {FileCell} cell */
  const remove = (cell) => {
    const at = shown.indexOf(cell);
    if (at < 0) return;
    shown.splice(at, 1);
    notebook.transact(() => notebook.deleteCell(at), false); // false: Undo does not take it back
  };
  before.filter((cell) => !after.includes(cell)).forEach(remove);
  after.forEach((cell, at) => {
    if (shown[at] === cell) return;
    remove(cell);
    shown.splice(at, 0, cell);
    notebook.transact(() => notebook.insertCell(at, structuredClone(cell)), false);
  });
}
