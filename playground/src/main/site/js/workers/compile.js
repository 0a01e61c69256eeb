// Compiles, one request at a time.
import { serve } from "./java.js";

/** @import { Products } from "../messages.js" */
/** @import { Work } from "../page/work.js" */

/** @typedef {{name: keyof Products, work: Work, details: unknown[]}} Request */

serve((/** @type {Request} */ { name, work, details }, java) => {
  const start = performance.now();
  try {
    const product = Reflect.apply(java[name], java, [work, ...details]);
    postMessage({ product, millis: performance.now() - start });
  } catch (error) {
    const errors = java.errors(work);
    if (errors.length === 0) {
      throw new Error(`The compiler failed: ${error}`);
    }
    postMessage({ failure: errors[0].message, errors });
  }
});
