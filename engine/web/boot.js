// Starts PyScript on MicroPython, and fills its file system from code packs.

import { gunzip } from "./gzip.js";

const PATIENCE_MS = 120_000;
const PLUGINS = "codemirror deprecations-manager donkey error py-editor py-game py-terminal";

/** Its message names one of the lines in data-load's `failures`. */
export class Failure extends Error {}

/**
 * Resolves to { interpreter, main, finish }. `main` is the module splitlab.browser.main.
 * PyScript compiles its own Python package only once `finish()` is called, as few blocks need it.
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
  const core = fetchPack(url(load.core));
  const [pyscript] = await Promise.all([
    ...[...load.pyscript, load.micropython].map((name) => importScript(url(name))),
    core,
  ]);
  const { interpreter, finish } = await startInterpreter(pyscript);
  write(interpreter, await core);
  interpreter.registerJsModule("_splitlab", { loader });
  return { interpreter, finish, main: interpreter.pyimport("splitlab.browser.main") };
}

function startInterpreter(pyscript) {
  return new Promise((resolve, reject) => {
    // PyScript leaves a failed download of the .wasm file unhandled.
    const onRejection = ({ reason }) => {
      if (reason instanceof WebAssembly.RuntimeError) reject(new Failure("download"));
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
    installed.set(url, done.then(([{ interpreter }, files]) => write(interpreter, files)));
    done.catch(() => installed.delete(url));
  }
  return installed.get(url);
}

// A pack is gzipped: one line of JSON, [[path, size], ...], then the files end to end.
async function fetchPack(url) {
  try {
    const bytes = await gunzip((await fetch(url)).body);
    let end = bytes.indexOf(10) + 1;
    const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    return index.map(([path, size]) => [`/lib/${path}`, bytes.subarray(end, (end += size))]);
  } catch (cause) {
    throw new Failure("download", { cause });
  }
}

function write({ FS }, files) {
  const folders = files.map(([path]) => path.slice(0, path.lastIndexOf("/")));
  for (const folder of new Set(folders)) FS.mkdirTree(folder);
  for (const [path, content] of files) FS.writeFile(path, content);
}
