/* exported linkOf, readLink, longestLink */

// A link's fragment is "v1." and then {spec, unfolded} as JSON, gzipped, in base64url.
// The spec is the explorer.Spec of the Go side, and unfolded lists the ids of the open folds.
// gzip's checksum tells a damaged link. Links are stored, so version 1 must always open.

/** @typedef {{spec: object, unfolded?: string[]}} LinkContent */

/** The most characters in a link's fragment, and the most bytes that it may unpack to. */
const [longestLink, largestLinkContent] = [400_000, 1_000_000];

/**
 * @param {object} spec
 * @returns {Promise<string>} the fragment for the spec, with the folds that are open now
 */
async function linkOf(spec) {
  const unfolded = [...document.querySelectorAll("details[open]:not(#table)")].map(({ id }) => id);
  const packed = new Blob([JSON.stringify({ spec, unfolded })]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#v1.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * Reads a fragment, or throws an error that says why it cannot.
 * @param {string} fragment
 * @returns {Promise<LinkContent>}
 */
async function readLink(fragment) {
  const tooLarge = new Error("it holds more than a link may");
  if (fragment.length > longestLink) throw tooLarge;
  // A link at the end of a sentence may have taken the punctuation with it.
  const [, version = "1", digits = ""] = fragment.match(/^#v(\d{1,4})\.([\w-]*)[.,;:!?)]*$/) ?? [];
  if (version !== "1") throw new Error("a later version of Novikoff made it, so this site needs publishing again");
  let size = 0;
  const limit = new TransformStream({
    transform: (chunk, next) => ((size += chunk.length) > largestLinkContent ? next.error(tooLarge) : next.enqueue(chunk)),
  });
  try {
    const bytes = Uint8Array.from(atob(digits.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    const { spec, unfolded } = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit)).json();
    return { spec, unfolded: [...(unfolded ?? [])] };
  } catch (cause) {
    throw size > largestLinkContent ? tooLarge : new Error("it is damaged or cut short; ask for it again, and copy all of it", { cause });
  }
}
