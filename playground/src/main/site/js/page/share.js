// The dialog that shows a link to the work.
import { button, element } from "./dom.js";
import { linkTo } from "./link.js";

/** @import { Work } from "./work.js" */

const link = element("link", HTMLInputElement);
const copy = button("copy-link");

/** @param {Work} work */
export async function share(work) {
  link.value = await linkTo(work);
  copy.textContent = "Copy";
  element("share-dialog", HTMLDialogElement).showModal();
  link.select();
}

copy.onclick = async () => {
  try {
    await navigator.clipboard.writeText(link.value);
    copy.textContent = "Copied";
  } catch {
    copy.textContent = "Press Ctrl+C";
    link.select();
  }
};
