// MicroPython as PyScript loads it, but with a larger first heap, which PyScript cannot configure.
// An allocation larger than the whole heap so far fails, and a saved table is one such string.

import { loadMicroPython as load } from "@micropython/micropython-webassembly-pyscript/micropython.mjs";

export const loadMicroPython = (options) => load({ heapsize: 32 * 2 ** 20, ...options });
