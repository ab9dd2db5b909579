/* global linkOf, pageElement */
/* exported listenToCopying */

/**
 * Works "Copy as Go", and on a site "Copy link".
 * @param {EngineSend} send
 * @param {string} explorePage the address of the site's Explorer, or ""
 */
function listenToCopying(send, explorePage) {
  if (!document.getElementById("copy")) return;
  const panel = pageElement("cell");
  const text = /** @type {HTMLTextAreaElement} */ (panel.querySelector("textarea"));
  let opener = pageElement("copy");

  async function copySelection() {
    if (document.execCommand("copy")) return true;
    try {
      await navigator.clipboard.writeText(text.value);
      return true;
    } catch {
      return false;
    }
  }

  /**
   * The clipboard may be closed to an iframe, so the text is always shown, selected.
   * @param {string} content
   * @param {string} advice
   */
  async function offer(content, advice) {
    [text.value, text.hidden, panel.hidden] = [content, !content, false];
    text.rows = Math.min(content.split("\n").length + 1, 8);
    (content ? text : pageElement("close")).focus();
    text.setSelectionRange(0, text.value.length, "backward");
    text.scrollTo(0, 0);
    const outcome = content && ((await copySelection()) ? "Copied. " : "Press Ctrl+C or ⌘C to copy. ");
    pageElement("copied").textContent = outcome + advice;
  }

  function close() {
    panel.hidden = true;
    opener.focus();
  }

  pageElement("copy").addEventListener("click", () => {
    opener = pageElement("copy");
    offer(send({ Name: "copy" }).Code, "Paste it into a new cell.");
  });
  pageElement("link").hidden = !explorePage;
  pageElement("link").addEventListener("click", async () => {
    opener = pageElement("link");
    const { Link, Problem } = send({ Name: "link" });
    offer(Link ? explorePage + (await linkOf(Link)) : "", Problem || "The link holds these points and settings.");
  });
  pageElement("close").addEventListener("click", close);
  panel.addEventListener("keydown", (event) => event.key === "Escape" && close());
  // What it shows would go out of date at the next change.
  for (const away of ["pointerdown", "focusin"]) {
    addEventListener(away, (event) => (panel.hidden ||= !event.composedPath().includes(panel)));
  }
}
