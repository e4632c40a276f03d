// MicroPython as PyScript loads it, but from a pack, and with a larger first heap, which PyScript
// cannot configure. An allocation larger than the whole heap so far fails, and a saved table is one
// such string.

import { loadMicroPython as load } from "@micropython/micropython-webassembly-pyscript/micropython.mjs";

let url;

/** Call it before PyScript starts the interpreter, with a URL of the right type. */
export const useWebAssembly = (address) => (url = address);

export const loadMicroPython = (options) => load({ heapsize: 32 * 2 ** 20, ...options, url });
