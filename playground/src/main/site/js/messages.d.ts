// What the page and its workers say to each other.
import type { Work } from "./page/work.js";

export type Bytes = Uint8Array<ArrayBuffer>;
export type Binary = Int8Array<ArrayBuffer>;

/** A stretch of the source, between two indices of its text. */
export interface Span {
  from: number;
  to: number;
}

export interface Problem extends Span {
  severity: "error" | "warning";
  message: string;
}

/** A module that writes the number of a loop whenever that goes round, and what a round costs. */
export interface Trace {
  module: Binary;
  loops: (Span & { work: number })[];
}

/** What the compiler can make. `Exports.java` says more of each. */
export interface Products {
  errors(work: Work): Problem[];
  warnings(work: Work): Problem[];
  format(work: Work): string;
  minify(work: Work): string;
  listing(work: Work, pass: string): { text: string; passes: string[] };
  loop(work: Work, place: number): (Span & { kind: string; code: string }) | null;
  module(work: Work): Binary;
  download(work: Work, target: string): Binary;
  trace(work: Work): Trace;
}

/** What follows the work in a request for a product. */
export type Details<Name extends keyof Products> = Products[Name] extends (
  work: Work,
  ...details: infer Rest
) => unknown
  ? Rest
  : never;

/** The compiler's answer. With no product, `failure` says why: it may be the first error. */
export type Compiled<Product> =
  { product: Product; millis: number } | { failure: string; errors: Problem[] };

/** Some input, and whether it is the last. */
export interface Input {
  bytes: Bytes;
  ended: boolean;
}

/** A paused run: its next command, and the cells from position `first` on. */
export interface Snapshot extends Span {
  pointer: number;
  first: number;
  /** In decimal, since a number cannot hold 64 bits. */
  cells: string[];
  canGoBack: boolean;
  inLoop: boolean;
}

export type Move = "back" | "step" | "leave" | "continue" | "pause";

/** To a worker that runs a program. */
export type Order =
  | { type: "run"; module: Binary }
  | { type: "debug"; work: Work; breakpoints: number[] }
  | ({ type: "input" } & Input)
  | { type: "breakpoints"; breakpoints: number[] }
  | { type: "watches"; watches: number[] }
  | { type: Move };

/** Where a run stands. */
export type RunState =
  "running" | "waiting" | "paused" | "breakpoint" | "watch" | "endless" | "finished" | "exhausted";

/** From such a worker. */
export type Report =
  | { type: "output"; bytes: Bytes }
  | { type: "unwrite" }
  | { type: "tape"; snapshot: Snapshot }
  | { type: RunState; millis?: number };

/** From the worker that runs a trace: how often each loop has gone round so far. */
export interface Rounds {
  rounds: Float64Array;
  done: boolean;
}
