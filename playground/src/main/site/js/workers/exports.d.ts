// The types of compiler.wasm, which TeaVM makes from dev.bf.playground.Exports.
import type { Products, RunState } from "../messages.js";
import type { Work } from "../page/work.js";

export interface Exports extends Products {
  debug(
    work: Work,
    console: { read(): number; write(value: number): void; unwrite(): void },
  ): Debugger;
}

export interface Debugger {
  setBreakpoints(places: Int32Array): void;
  setWatches(positions: Int32Array): void;
  pauseAfterLoop(wanted: boolean): void;
  advance(commands: number): RunState;
  back(): void;
  canGoBack(): boolean;
  inLoop(): boolean;
  from(): number;
  to(): number;
  pointer(): number;
  leftmost(): number;
  cell(position: number): string;
}
