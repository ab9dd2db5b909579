/* global novikoff */

novikoff.start((figure) => {
  const { Header, Rows } = /** @type {{Header: string[] | null, Rows: (string[] | null)[] | null}} */ (figure.data);
  const table = /** @type {HTMLTableElement} */ (document.querySelector("table"));
  const header = Header ?? [];
  const headings = header.map((textContent) => Object.assign(document.createElement("th"), { scope: "col", textContent }));
  table.createTHead().insertRow().append(...headings);
  // All rows are saved, so the header must be above the first.
  figure.onSave(() => void table.parentElement?.scrollTo(0, 0));
  const body = table.createTBody();
  for (const texts of Rows ?? []) {
    const row = body.insertRow();
    for (const textContent of texts ?? []) Object.assign(row.insertCell(), { textContent });
    // A short row is a note on the rows that are left out.
    if (row.cells.length < header.length) row.cells[0]?.setAttribute("colspan", String(header.length));
  }
});
