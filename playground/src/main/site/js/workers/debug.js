// Steps through one program, in slices so that it hears the page while it runs.
import { serve } from "./java.js";
import { InputQueue, OutputQueue, report } from "./streams.js";

/** @import { Order } from "../messages.js" */
/** @import { Debugger } from "./exports.js" */

const SLICE_MILLIS = 40;
const COMMANDS_PER_CLOCK_CHECK = 5000;
const CELLS_SHOWN = 96;
/** The window on the tape moves by this many cells, so that it stays put for most steps. */
const WINDOW_STEP = 32;
const ENDINGS = /** @type {const} */ ({
  FINISHED: "finished",
  TAPE_EXHAUSTED: "exhausted",
  HANG: "endless",
});

const input = new InputQueue();
const output = new OutputQueue();
/** @type {Debugger} */
let run;
let continuing = false;
let busy = false;

function showState() {
  const pointer = run.pointer();
  const first = Math.max(run.leftmost(), (Math.floor(pointer / WINDOW_STEP) - 1) * WINDOW_STEP);
  const cells = Array.from({ length: CELLS_SHOWN }, (_, index) => run.cell(first + index));
  output.flush();
  report({ type: "tape", snapshot: { from: run.from(), to: run.to(), pointer, first, cells } });
}

function slice() {
  const deadline = performance.now() + SLICE_MILLIS;
  for (;;) {
    const stop = run.advance(continuing ? COMMANDS_PER_CLOCK_CHECK : 1);
    if (stop !== "PAUSED" || run.atBreakpoint() || !continuing || performance.now() > deadline) {
      return stop;
    }
  }
}

/** Runs one command, or while `continuing` up to a breakpoint. */
async function advance() {
  for (;;) {
    const stop = slice();
    showState();
    if (stop === "NEEDS_INPUT") {
      report({ type: "waiting" });
      await input.more();
    } else if (stop !== "PAUSED") {
      return ENDINGS[stop];
    } else if (run.atBreakpoint()) {
      return "breakpoint";
    } else if (continuing) {
      report({ type: "running" });
      await new Promise((resolve) => setTimeout(resolve));
    } else {
      return "paused";
    }
  }
}

/** @param {boolean} onwards */
function go(onwards) {
  continuing = onwards;
  if (!busy) {
    busy = true;
    advance().then((type) => {
      busy = false;
      report({ type });
    }, reportError);
  }
}

serve((/** @type {Order} */ order, { debug }) => {
  switch (order.type) {
    case "debug":
      run = debug(order.work, { read: () => input.read(), write: (byte) => output.write(byte) });
      run.setBreakpoints(Int32Array.from(order.breakpoints));
      go(false);
      break;
    case "breakpoints":
      run.setBreakpoints(Int32Array.from(order.breakpoints));
      break;
    case "input":
      input.add(order);
      break;
    case "step":
    case "continue":
      go(order.type === "continue");
      break;
    case "pause":
      continuing = false;
      break;
  }
});
