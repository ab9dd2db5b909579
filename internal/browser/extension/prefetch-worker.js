// Runs beside a reading page. It stores what the first cell will need, while the student reads.
import { Parts, partsOf } from "./parts.js";

const parts = new Parts(() => {});
try {
  const manifest = await parts.manifest();
  const { paths, assets } = partsOf(manifest, manifest.common);
  const kept = await parts.shelf.files();
  const wanted = [
    ...["compile", "link", "service", "catalog"].map((name) => manifest.tools[name]),
    ...paths.map((path) => manifest.packages[path]),
    ...assets.map((name) => manifest.assets[name]),
  ];
  // Where the browser stores nothing, the download would be wasted. One at a time leaves room for the pages.
  for (const part of wanted) if (kept && !kept.includes(part.file)) await parts.get(part);
} catch {
  // The notebook fetches the rest, and says so if it cannot.
}
close();
