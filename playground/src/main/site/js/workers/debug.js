// Steps through one program, in slices so that it hears the page while it runs.
import { serve } from "./java.js";
import { InputQueue, OutputQueue, report } from "./streams.js";

/** @import { Order, RunState } from "../messages.js" */
/** @import { Debugger } from "./exports.js" */

const SLICE_MILLIS = 40;
const COMMANDS_PER_CLOCK_CHECK = 5000;
const CELLS_SHOWN = 96;
/** The window on the tape moves by this many cells, so that it stays put for most steps. */
const WINDOW_STEP = 32;

const input = new InputQueue();
const output = new OutputQueue();
/** @type {Debugger} */
let run;
/** @type {RunState} */
let state = "paused";
let continuing = false;
let nextSlice = 0;

/** @param {RunState} reached */
function enter(reached) {
  clearTimeout(nextSlice);
  state = reached;
  const pointer = run.pointer();
  const first = Math.max(run.leftmost(), (Math.floor(pointer / WINDOW_STEP) - 1) * WINDOW_STEP);
  const cells = Array.from({ length: CELLS_SHOWN }, (_, index) => run.cell(first + index));
  const moves = { canGoBack: run.canGoBack(), inLoop: run.inLoop() };
  output.flush();
  report({
    type: "tape",
    snapshot: { from: run.from(), to: run.to(), pointer, first, cells, ...moves },
  });
  report({ type: state });
  if (state === "running") {
    nextSlice = setTimeout(advance);
  }
}

/** Runs one command, or while `continuing` one slice. */
function advance() {
  const deadline = performance.now() + SLICE_MILLIS;
  let stop;
  do {
    stop = run.advance(continuing ? COMMANDS_PER_CLOCK_CHECK : 1);
  } while (stop === "running" && continuing && performance.now() < deadline);
  enter(stop === "running" && !continuing ? "paused" : stop);
}

serve((/** @type {Order} */ order, { debug }) => {
  switch (order.type) {
    case "debug":
      run = debug(order.work, {
        read: () => input.read(),
        write: (byte) => output.write(byte),
        unwrite: () => report({ type: "unwrite" }),
      });
      run.setBreakpoints(Int32Array.from(order.breakpoints));
      // A program with no commands has ended already.
      enter(run.advance(0) === "running" ? "paused" : "finished");
      break;
    case "breakpoints":
      // Any that come before the program come again with it.
      run?.setBreakpoints(Int32Array.from(order.breakpoints));
      break;
    case "watches":
      run.setWatches(Int32Array.from(order.watches));
      break;
    case "input":
      input.add(order);
      if (state === "waiting") {
        advance();
      }
      break;
    case "step":
    case "leave":
    case "continue":
      continuing = order.type !== "step";
      run.pauseAfterLoop(order.type === "leave");
      advance();
      break;
    case "back":
      run.back();
      enter("paused");
      break;
    case "pause":
      continuing = false;
      if (state === "running") {
        enter("paused");
      }
      break;
  }
});
