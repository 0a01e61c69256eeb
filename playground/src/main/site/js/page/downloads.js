// The dialog that offers the compiled program as a file.
import { button, create, element, part } from "./dom.js";

/** Each target is also a row of `TARGETS` in `Exports.java`. */
const DOWNLOADS = [
  {
    target: "elf",
    file: "program",
    title: "Linux executable",
    hint: "for x86-64; run chmod +x on it first",
  },
  { target: "pe", file: "program.exe", title: "Windows executable", hint: "for x86-64" },
  { target: "wasm", file: "program.wasm", title: "WebAssembly", hint: "for any WASI runtime" },
];

/** @param {(target: string, file: string) => void} onChoose */
export function offerDownloads(onChoose) {
  const dialog = element("download-dialog", HTMLDialogElement);
  for (const { target, file, title, hint } of DOWNLOADS) {
    const choice = create("button", "download", title);
    choice.id = `download-${target}`;
    choice.append(create("small", "", hint));
    choice.onclick = () => {
      dialog.close();
      onChoose(target, file);
    };
    part("downloads").append(choice);
  }
  button("download").onclick = () => dialog.showModal();
}
