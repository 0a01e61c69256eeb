import { fetchFile } from "../loading.js";
import { BLANK, dialectOf } from "./work.js";
/** @import { Work } from "./work.js" */

/** @type {Record<string, {title: string, settings?: Partial<Work>}>} */
export const EXAMPLES = {
  "hello.bf": { title: "Hello, world" },
  "cat.bf": { title: "Echo the input" },
  "rot13.bf": { title: "ROT13", settings: { input: "Uryyb sebz gur bgure fvqr!\n" } },
  "primes.bf": { title: "Primes" },
  "sierpinski.bf": { title: "Sierpinski triangle" },
  "mandelbrot.bf": { title: "Mandelbrot set" },
  "mouton.wf": { title: "Whitefuck" },
  "bf2c.bf": {
    title: "Brainfuck to C compiler",
    settings: { input: "++++++++[>++++++++<-]>+.", afterInput: "end" },
  },
  "bf2elf.bf": {
    title: "Brainfuck to ELF compiler",
    settings: { input: "++++++++[>++++++++<-]>+.", afterInput: "end" },
  },
};

/**
 * @param {string} name
 * @returns {Promise<Work>}
 */
export async function fetchExample(name) {
  const bytes = await fetchFile(`examples/${name}`, `The example “${EXAMPLES[name].title}”`);
  const source = new TextDecoder().decode(bytes);
  return { ...BLANK, source, dialect: dialectOf(name), ...EXAMPLES[name].settings };
}
