// Starts PyScript on MicroPython, and fills its file system from code packs.

import { blobUrl, readPack, writeFiles } from "./packs.js";

const PATIENCE_MS = 120_000;
const PLUGINS = "codemirror deprecations-manager donkey error py-editor py-game py-terminal";

/** Its message names one of the lines in data-load's `failures`. */
export class Failure extends Error {}

/**
 * Resolves to { interpreter, main, finish }. `main` is the module splitlab.browser.main.
 * PyScript compiles its own Python package only once `finish()` is called, as no block needs it.
 */
export function boot(load, url, loader) {
  const giveUp = new Promise((_, reject) => {
    setTimeout(() => reject(new Failure("download")), PATIENCE_MS);
  });
  return Promise.race([startPython(load, url, loader), giveUp]);
}

async function startPython(load, url, loader) {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw new Failure("browser");
  // PyScript reads its configuration once, as it is imported.
  const plugins = PLUGINS.split(" ").map((name) => `!${name}`);
  append("mpy-config", JSON.stringify({ interpreter: url(load.micropython), plugins }));
  append("py-config", JSON.stringify({ plugins }));
  const [wasm, core, micropython, pyscript] = await Promise.all([
    ...[load.wasm, load.core].map((name) => fetchPack(url(name))),
    ...[load.micropython, ...load.pyscript].map((name) => importScript(url(name))),
  ]);
  micropython.useWebAssembly(blobUrl(wasm.get("micropython.wasm"), "application/wasm"));
  const { interpreter, finish } = await startInterpreter(pyscript);
  writeFiles(interpreter, "/lib", core);
  interpreter.registerJsModule("_splitlab", { loader });
  const main = importing(() => interpreter.pyimport("splitlab.browser.main"));
  return { interpreter, finish, main };
}

/** Each import looks for two files that are not there, and an error's stack is dear to record. */
export function importing(work) {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = limit;
  }
}

function startInterpreter(pyscript) {
  return new Promise((resolve, reject) => {
    // PyScript leaves it unhandled when the browser refuses the WebAssembly.
    const onRejection = ({ reason }) => {
      if (reason instanceof WebAssembly.RuntimeError) reject(new Failure("browser"));
    };
    addEventListener("unhandledrejection", onRejection);
    const onReady = ({ interpreter }, script) => {
      pyscript.hooks.main.onReady.delete(onReady);
      removeEventListener("unhandledrejection", onRejection);
      const done = new Promise((then) => script.addEventListener("mpy:done", then));
      return new Promise((goOn) => resolve({ interpreter, finish: () => (goOn(), done) }));
    };
    pyscript.hooks.main.onReady.add(onReady);
    append("script", "pass", { type: "mpy" });
  });
}

function append(tag, textContent, properties = { hidden: true }) {
  const element = Object.assign(document.createElement(tag), { textContent }, properties);
  return document.body.appendChild(element);
}

export async function importScript(url) {
  try {
    return await import(url);
  } catch (cause) {
    const response = await fetch(url).catch(() => null);
    if (!response?.ok) throw new Failure("download", { cause });
    const type = response.headers.get("Content-Type") ?? "";
    throw new Failure(type.includes("javascript") ? "download" : "type", { cause });
  }
}

const installed = new Map();

export function installPack(url, python) {
  if (!installed.has(url)) {
    const done = Promise.all([python, fetchPack(url)]);
    const write = ([{ interpreter }, files]) => writeFiles(interpreter, "/lib", files);
    installed.set(url, done.then(write));
    done.catch(() => installed.delete(url));
  }
  return installed.get(url);
}

async function fetchPack(url) {
  try {
    return await readPack((await fetch(url)).body);
  } catch (cause) {
    throw new Failure("download", { cause });
  }
}
