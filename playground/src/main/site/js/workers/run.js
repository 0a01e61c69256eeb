// Runs one compiled program.
import { InputQueue, OutputQueue, report } from "./streams.js";
import { runModule } from "./wasi.js";

/** @import { Binary, Order } from "../messages.js" */

const input = new InputQueue();
const output = new OutputQueue();
let millisWaiting = 0;

async function askForInput() {
  const start = performance.now();
  output.flush();
  report({ type: "waiting" });
  await input.more();
  report({ type: "running" });
  millisWaiting += performance.now() - start;
}

/** @param {Binary} module */
async function run(module) {
  const start = performance.now();
  report({ type: "running" });
  const ending = await runModule(module, input, output, askForInput).finally(() => output.flush());
  const millis = performance.now() - start - millisWaiting;
  report(ending === "endless" ? { type: ending } : { type: ending, millis });
}

/** @param {MessageEvent<Order>} event */
self.onmessage = ({ data: order }) => {
  if (order.type === "input") {
    input.add(order);
  } else if (order.type === "run") {
    run(order.module).catch(reportError);
  }
};
