// Loads the parser, the optimiser and the backend, which are written in Java.
import { load } from "../../teavm.js";
import { fetchFile } from "../loading.js";

/** @import { Exports } from "./exports.js" */

async function loadJava() {
  // Compiling from the stream would need the host to know the file's content type.
  const module = await fetchFile(new URL("../../compiler.wasm", import.meta.url), "The compiler");
  try {
    return (await load(module)).exports;
  } catch (cause) {
    throw new Error("The playground needs a browser from mid-2025 or later.", { cause });
  }
}

/**
 * Handles this worker's messages in order, and keeps them waiting until the Java code is there.
 * @template Message
 * @param {(message: Message, java: Exports) => void} handle
 */
export function serve(handle) {
  const loading = loadJava();
  self.onmessage = ({ data }) => loading.then((java) => handle(data, java)).catch(reportError);
}
