// The types of TeaVM's runtime, which the build puts beside compiler.wasm.
import type { Exports } from "./js/workers/exports.js";

export function load(module: Uint8Array): Promise<{ exports: Exports }>;
