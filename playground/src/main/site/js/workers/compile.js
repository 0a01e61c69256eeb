// Compiles, one request at a time.
import { serve } from "./java.js";

/** @import { Compiled, Product } from "../messages.js" */
/** @import { Work } from "../page/work.js" */
/** @import { Exports } from "./exports.js" */

/** More would hold up the page. */
const MAX_LISTING_LENGTH = 1_000_000;

/** @param {string} text */
function shorten(text) {
  return text.length <= MAX_LISTING_LENGTH
    ? text
    : `${text.slice(0, text.lastIndexOf("\n", MAX_LISTING_LENGTH))}\n; The rest is left out.`;
}

/**
 * @param {Exports} java
 * @param {Product} product
 * @param {Work} work
 * @returns {Compiled}
 */
function make({ check, compile, listing }, product, work) {
  if (product === "problems") {
    return { problems: check(work) };
  }
  try {
    return product === "listing"
      ? { problems: [], listing: shorten(listing(work)) }
      : { problems: [], module: new Uint8Array(compile(work, product === "download").buffer) };
  } catch (error) {
    const problems = check(work);
    if (problems.length === 0) {
      throw error;
    }
    return { problems };
  }
}

serve((/** @type {{product: Product, work: Work}} */ { product, work }, java) => {
  const start = performance.now();
  const compiled = make(java, product, work);
  postMessage({ ...compiled, millis: performance.now() - start });
});
