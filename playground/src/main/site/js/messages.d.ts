// What the page and its workers say to each other.
import type { Work } from "./page/work.js";

export type Bytes = Uint8Array<ArrayBuffer>;

/** An error in the source, between two indices of its text. */
export interface Problem {
  from: number;
  to: number;
  message: string;
}

/** `run` is a module whose host buffers its output; `download` is the command line's module. */
export type Product = "problems" | "listing" | "run" | "download";

/** The compiler's answer. The product is there only if there are no problems. */
export interface Compiled {
  problems: Problem[];
  listing?: string;
  module?: Bytes;
  millis?: number;
}

/** Some input, and whether it is the last. */
export interface Input {
  bytes: Bytes;
  ended: boolean;
}

/** A paused run: its next command, and the cells from position `first` on. */
export interface Snapshot {
  from: number;
  to: number;
  pointer: number;
  first: number;
  /** In decimal, since a number cannot hold 64 bits. */
  cells: string[];
}

/** To a worker that runs a program. */
export type Order =
  | { type: "run"; module: Bytes }
  | { type: "debug"; work: Work; breakpoints: number[] }
  | ({ type: "input" } & Input)
  | { type: "breakpoints"; breakpoints: number[] }
  | { type: "step" | "continue" | "pause" };

/** From such a worker. */
export type Report =
  | { type: "output"; bytes: Bytes }
  | { type: "tape"; snapshot: Snapshot }
  | { type: "running" | "waiting" | "endless" | "paused" | "breakpoint" }
  | { type: "finished" | "exhausted"; millis?: number };
