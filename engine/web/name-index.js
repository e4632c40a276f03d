// Adds name-index.wat to MicroPython when the wheel is built, and prints the WebAssembly.

import loadWabt from "wabt";

const PUBLISHED = "node_modules/@micropython/micropython-webassembly-pyscript/micropython.wasm";
// These hold for one build of it. In another, `wasm2wat --generate-names` shows the function as
// the one that hashes from 5381 and then loops over the pools.
const SHA_256 = "1ZE8kycHLnHT56LpOE6jJvfXhLzC9QoBtgLFK9K9yv0=";
const FIND_NAME = "$f96"; // qstr_find_strn
const LAST_POOL = 188156; // the address from which it reads MP_STATE_VM(last_pool)

const read = (path) => Deno.readFileSync(`${import.meta.dirname}/${path}`);

/** The index takes the function's name, and so its callers. */
function withIndex(module) {
  const fields = module.replace(`(func ${FIND_NAME} `, "(func $search_pools ").trimEnd().slice(0, -1);
  const index = new TextDecoder().decode(read("name-index.wat")).replace("$find_name", FIND_NAME);
  return `${fields} (global $last_pool i32 (i32.const ${LAST_POOL}))\n${index})`;
}

const published = read(PUBLISHED);
const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", published));
if (btoa(String.fromCharCode(...digest)) !== SHA_256) {
  throw new Error("MicroPython has changed. Check name-index.js and name-index.wat against it.");
}
const wabt = await loadWabt();
const module = wabt.readWasm(published, {});
module.generateNames();
module.applyNames();
const indexed = wabt.parseWat("micropython.wat", withIndex(module.toText({})));
indexed.validate();
await new Blob([indexed.toBinary({}).buffer]).stream().pipeTo(Deno.stdout.writable);
