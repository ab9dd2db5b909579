// Inside another site's frame, a browser gives the page other storage than in its own tab, and Safari does not keep that.
import { button, download, element } from "./page.js";

export function inOtherSite() {
  try {
    for (let frame = /** @type {Window} */ (window); frame !== window.top; frame = frame.parent) frame.parent.location.href.toString();
    return false;
  } catch {
    return true; // a page may not read another site's address
  }
}

/**
 * Covers the page with a link to itself, and with any work that was stored in this frame before.
 * It never resolves, which keeps JupyterLite from starting.
 * @param {import("./storage.js").Storage} storage
 */
export async function offerOwnTab(storage) {
  const stored = [];
  for (const path of await storage.files.keys()) {
    const file = await storage.typed(path);
    if (file) stored.push(element("li", {}, `${path} `, button("Download", () => download(path, file.content))));
  }
  const earlier = [element("p", {}, "Earlier work is stored in this frame. Download it, and upload it in the new tab:"), element("ul", {}, ...stored)];
  document.body.append(element("main", { className: "novikoff-framed" },
    element("p", {}, "This notebook is shown inside another site, where your browser would not keep your work."),
    element("p", {}, element("a", { href: location.href, target: "_blank", rel: "noopener" }, "Open in its own tab")),
    element("p", {}, "If nothing opens, copy this address into a new tab: ", element("code", {}, location.href)),
    ...(stored.length > 0 ? earlier : [])));
  return new Promise(() => {});
}
