// Deno's side of runtimes.py: reads a job from stdin, and runs it on MicroPython or Pyodide.

import { readPack, writeFiles } from "../../engine/web/packs.js";

const packages = `${import.meta.dirname}/../../engine/web/node_modules/`;
const job = await new Response(Deno.stdin.readable).json();
const [python, library] = await (job.runtime === "micropython" ? micropython() : pyodide());
for (const [path, file] of Object.entries(job.files)) {
  const target = `${library}/${path}`;
  python.FS.mkdirTree(target.slice(0, target.lastIndexOf("/")));
  python.FS.writeFile(target, Deno.readFileSync(file));
}
try {
  for (const step of job.steps) python.runPython(step);
} catch (error) {
  console.error(error.message);
  Deno.exit(1);
}

async function micropython() {
  if (job.as_published) {
    const published = await import(`${packages}@micropython/micropython-webassembly-pyscript/micropython.mjs`);
    return [await published.loadMicroPython({ heapsize: 32 * 2 ** 20 }), "/lib"];
  }
  const { loadMicroPython, useWebAssembly } = await import(`${job.home}micropython.js`);
  useWebAssembly(`${packages}@micropython/micropython-webassembly-pyscript/micropython.wasm`);
  return [await loadMicroPython({ stdout: (line) => console.log("%s", line) }), "/lib"];
}

async function pyodide() {
  const { loadPyodide } = await import("../../engine/web/node_modules/pyodide/pyodide.mjs");
  const stdLibURL = `${job.scratch}/python_stdlib.zip`; // the site's, which is partly compiled
  const pack = await readPack(Deno.openSync(job.library).readable);
  Deno.writeFileSync(stdLibURL, pack.get("python_stdlib.zip"));
  const python = await loadPyodide({ indexURL: `${packages}pyodide/`, stdLibURL });
  const library = python.runPython("import sysconfig; sysconfig.get_path('purelib')");
  if (job.numpy) writeFiles(python, library, await readPack(Deno.openSync(job.numpy).readable));
  return [python, library];
}
