// The types of compiler.wasm, which TeaVM makes from dev.bf.playground.Exports.
import type { Problem } from "../messages.js";
import type { Work } from "../page/work.js";

export interface Exports {
  check(work: Work): Problem[];
  listing(work: Work): string;
  compile(work: Work, buffered: boolean): Int8Array<ArrayBuffer>;
  debug(work: Work, console: { read(): number; write(value: number): void }): Debugger;
}

export interface Debugger {
  setBreakpoints(places: Int32Array): void;
  advance(commands: number): "PAUSED" | "NEEDS_INPUT" | "HANG" | "FINISHED" | "TAPE_EXHAUSTED";
  atBreakpoint(): boolean;
  from(): number;
  to(): number;
  pointer(): number;
  leftmost(): number;
  cell(position: number): string;
}
