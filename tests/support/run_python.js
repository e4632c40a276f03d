// Deno's side of runtimes.py: reads a job from stdin, and runs it on MicroPython or Pyodide.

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
  const { loadMicroPython } = await import(`${job.home}micropython/micropython.mjs`);
  return [await loadMicroPython({ stdout: (line) => console.log("%s", line) }), "/lib"];
}

async function pyodide() {
  const { loadPyodide } = await import(`${job.home}pyodide/pyodide.mjs`);
  const python = await loadPyodide();
  const library = python.runPython("import sysconfig; sysconfig.get_path('purelib')");
  if (job.numpy) {
    const archive = Deno.readFileSync(new URL("numpy/numpy.zip", job.home));
    python.unpackArchive(archive, "zip", { extractDir: library });
  }
  return [python, library];
}
