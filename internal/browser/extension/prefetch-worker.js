// Runs beside a reading page. It stores what the first cell will need, while the student reads.
import { Parts } from "./parts.js";

const parts = new Parts(() => {});
try {
  // Where the browser stores nothing, the download would be wasted. One at a time leaves room for the pages.
  for (const part of (await parts.lacking(await parts.manifest())) ?? []) await parts.get(part);
} catch {
  // The notebook fetches the rest, and says so if it cannot.
}
close();
