// The page around an Explorer that has a page of its own. A sandboxed iframe can
// neither read the address nor change it, so own.js asks this script to.
(() => {
  const explorer = () => document.querySelector("iframe")?.contentWindow;
  const tellAddress = () => explorer()?.postMessage({ address: location.hash }, "*");

  addEventListener("message", ({ source, data }) => {
    if (source !== explorer()) return;
    if (data.ready) tellAddress();
    if (data.address !== undefined) history[data.isNew ? "pushState" : "replaceState"](null, "", data.address || "#");
    if (data.problem !== undefined) document.getElementById("problem")?.replaceChildren(data.problem);
  });
  addEventListener("hashchange", tellAddress);

  /** @param {DragEvent | ClipboardEvent} event */
  function passOn(event) {
    const transfer = event instanceof DragEvent ? event.dataTransfer : event.clipboardData;
    event.preventDefault();
    explorer()?.postMessage({ table: transfer?.files[0] ?? new Blob([transfer?.getData("text") ?? ""]) }, "*");
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", passOn);
  addEventListener("paste", passOn);
})();
