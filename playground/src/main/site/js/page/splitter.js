// The handle between the panes, for the pointer and the arrow keys.
import { part } from "./dom.js";

const MIN_PERCENT = 20;
const PERCENT_PER_KEY = 2;

const handle = part("splitter");
const panes = part("panes");

/** @param {number} percent the source's part of the width */
function moveTo(percent) {
  const allowed = Math.min(Math.max(percent, MIN_PERCENT), 100 - MIN_PERCENT);
  handle.ariaValueNow = allowed.toFixed(1);
  panes.style.setProperty("--split", `${allowed}%`);
}

handle.onpointerdown = (event) => {
  event.preventDefault();
  handle.setPointerCapture(event.pointerId);
};
handle.onpointermove = ({ pointerId, clientX }) => {
  if (handle.hasPointerCapture(pointerId)) {
    const { left, width } = panes.getBoundingClientRect();
    moveTo((100 * (clientX - left - handle.offsetWidth / 2)) / width);
  }
};
handle.onkeydown = ({ key }) => {
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0;
  moveTo(Number(handle.ariaValueNow) + direction * PERCENT_PER_KEY);
};
