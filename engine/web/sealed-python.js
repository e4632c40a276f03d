// Pyodide, cut off from JavaScript, and put back as it was after each job.
//
// WebAssembly reaches the world only through the functions that it imports. Once Python has
// started, all but those named here are refused, so no code can change or even see anything of
// JavaScript's. What is left to put back is the memory, and the files.

import { writeFiles } from "./packs.js";
import { ScratchFiles } from "./scratch-files.js";

const MAX_BYTES = 2 ** 30; // as in a page
const MAX_MESSAGE_BYTES = 32 * 2 ** 20;
const [INBOX, ASK, REPLY] = [9000, 9001, 9002]; // descriptors: see splitlab/grading/sandboxed.py
const [EPERM, ENOTTY] = [63, 59];
const HARMLESS = new Set(
  `fd_close fd_read fd_write fd_pread fd_pwrite fd_seek fd_sync fd_fdstat_get clock_res_get
  environ_get environ_sizes_get emscripten_get_heap_max emscripten_resize_heap
  _tzset_js _timegm_js _mktime_js _localtime_js _gmtime_js
  __syscall_openat __syscall_fcntl64 __syscall_faccessat __syscall_chdir __syscall_getcwd
  __syscall_stat64 __syscall_fstat64 __syscall_lstat64 __syscall_newfstatat __syscall_getdents64
  __syscall_mkdirat __syscall_unlinkat __syscall_rmdir __syscall_renameat __syscall_readlinkat
  __syscall_chmod __syscall_ftruncate64 __syscall_dup`.split(/\s+/),
);
const EPOCH_MS = Date.UTC(2026, 0, 1);
const TICK_MS = 0.1; // the clock moves only when it is read, so that no run differs from another
const START = `
import importlib, sys
importlib.invalidate_caches()
sys.dont_write_bytecode = False
importlib.import_module("splitlab.grading.sandboxed").start()`;

export class Halt {
  constructor(reason) {
    this.reason = reason;
  }
}

/** The packs are Maps of files. Each interpreter after the first finds the bytecode ready. */
export async function startPythons(count, runtime, library, ...packages) {
  // Without these Pyodide takes this for a browser's worker, and asks for no file.
  delete globalThis.Deno;
  delete globalThis.process;
  Date.now = () => EPOCH_MS;
  globalThis.fetch = async () => new Response(library.get("python_stdlib.zip"));
  const script = new Blob([runtime.get("pyodide.asm.mjs")], { type: "text/javascript" });
  const { default: createPyodideModule } = await import(URL.createObjectURL(script));
  const { loadPyodide } = await import("pyodide/pyodide.mjs");
  const module = new WebAssembly.Module(runtime.get("pyodide.asm.wasm"));
  const files = new Map(packages.flatMap((pack) => [...pack]));
  const pythons = [];
  while (pythons.length < count) {
    const python = new SealedPython();
    WebAssembly.instantiateStreaming = async (_, imports) => python.instantiate(module, imports);
    const pyodide = await loadPyodide({
      createPyodideModule,
      lockFileContents: new TextDecoder().decode(runtime.get("pyodide-lock.json")),
      indexURL: "pack:/",
      env: { PYTHONHASHSEED: "0" },
      stdout: console.error,
    });
    python.prepare(pyodide, files);
    pythons.push(python);
  }
  return pythons;
}

class SealedPython {
  onAsk; // answers a message that Python sends while it runs
  isOverdue = () => false;
  failure; // why it was stopped, until it is reset
  #sealed = false;
  #ticks = 0;
  #noise = 1;
  #inbox;
  #reply;
  #exports;
  #entry;
  #files;
  #image;
  #stack;

  instantiate(module, imports) {
    const own = this.#ownImports({ ...imports.env });
    // In place, as NumPy's libraries are linked to the same object later.
    for (const [name, real] of Object.entries(imports.env)) {
      if (typeof real !== "function" || (HARMLESS.has(name) && !own[name])) continue;
      const guarded = (...values) => (this.#sealed ? refuse(name) : real(...values));
      imports.env[name] = Object.assign(own[name] ?? guarded, real);
    }
    const instance = new WebAssembly.Instance(module, imports);
    this.#exports = instance.exports;
    return { instance, module };
  }

  prepare(pyodide, files) {
    const home = pyodide._api.sitePackages;
    writeFiles(pyodide, home, files);
    this.#entry = pyodide.runPython(START);
    this.#files = new ScratchFiles(pyodide.FS);
    for (const [path, content] of this.#files.bytecode(home)) files.set(path, content);
    this.#stack = this.#exports.emscripten_stack_get_current();
    this.#sealed = true;
    this.remember();
    this.reset();
  }

  /** What `reset` goes back to. */
  remember() {
    const size = this.#exports.sbrk(0);
    if (size !== this.#image?.length) this.#image = new Uint8Array(size);
    this.#image.set(this.#memory().subarray(0, size));
  }

  reset() {
    const memory = this.#memory();
    memory.set(this.#image);
    memory.fill(0, this.#image.length);
    this.#exports._emscripten_stack_restore(this.#stack);
    this.#files.reset();
    [this.failure, this.#inbox, this.#reply] = [];
    [this.#ticks, this.#noise] = [0, 1];
  }

  size() {
    return this.#exports.memory.buffer.byteLength;
  }

  /** Python's reply, or undefined if it has failed. It may be in the midst of `onAsk`. */
  call(message) {
    if (this.failure) return undefined;
    const { PyGILState_Ensure, PyGILState_Release, PyObject_CallNoArgs } = this.#exports;
    this.#inbox = new TextEncoder().encode(message);
    try {
      const lock = PyGILState_Ensure();
      if (!PyObject_CallNoArgs(this.#entry)) throw new Halt("crash");
      PyGILState_Release(lock);
      return this.#reply;
    } catch (error) {
      this.failure ??= error instanceof Halt ? error.reason : "crash";
      return undefined;
    }
  }

  #memory() {
    return new Uint8Array(this.#exports.memory.buffer);
  }

  #view() {
    return new DataView(this.#exports.memory.buffer);
  }

  /** The first buffer of a read or a write. */
  #buffer(vector) {
    const [start, size] = [0, 4].map((offset) => this.#view().getUint32(vector + offset, true));
    return this.#memory().subarray(start, start + size);
  }

  #now() {
    if (this.isOverdue()) throw new Halt("time");
    return ++this.#ticks * TICK_MS;
  }

  #hear(descriptor, bytes) {
    if (bytes.length > MAX_MESSAGE_BYTES) throw new Halt("memory");
    const message = new TextDecoder().decode(bytes);
    if (descriptor === REPLY) return void (this.#reply = message);
    const reply = this.onAsk(message);
    if (this.failure || reply === undefined) throw new Halt("crash");
    this.#inbox = new TextEncoder().encode(reply);
  }

  #ownImports(real) {
    const done = (pointer, count) => (this.#view().setUint32(pointer, count, true), 0);
    return {
      fd_write: (descriptor, vector, count, written) => {
        if (descriptor < ASK) return real.fd_write(descriptor, vector, count, written);
        const bytes = this.#buffer(vector);
        const size = bytes.length;
        this.#hear(descriptor, bytes);
        return done(written, size);
      },
      fd_read: (descriptor, vector, count, read) => {
        if (descriptor !== INBOX) return real.fd_read(descriptor, vector, count, read);
        const buffer = this.#buffer(vector);
        const part = this.#inbox.subarray(0, buffer.length);
        buffer.set(part);
        this.#inbox = this.#inbox.subarray(part.length);
        return done(read, part.length);
      },
      emscripten_resize_heap: (size) => size >>> 0 <= MAX_BYTES && real.emscripten_resize_heap(size),
      emscripten_get_now: () => this.#now(),
      emscripten_date_now: () => EPOCH_MS + this.#now(),
      clock_time_get: (clock, _, pointer) => {
        const ms = this.#now() + (clock === 0 ? EPOCH_MS : 0);
        this.#view().setBigInt64(pointer, BigInt(Math.round(ms * 1000)) * 1000n, true);
        return 0;
      },
      random_get: (start, size) => {
        const bytes = this.#memory().subarray(start, start + size);
        for (let i = 0; i < bytes.length; i++) {
          bytes[i] = (this.#noise = (Math.imul(this.#noise, 1664525) + 1013904223) >>> 0) >>> 24;
        }
        return 0;
      },
    };
  }
}

/** A system call fails as Python expects it to. Anything else ends the run. */
function refuse(name) {
  if (name === "__syscall_ioctl") return -ENOTTY;
  if (name.startsWith("__syscall_")) return -EPERM;
  if (name === "_try_fcntl64") return 0;
  throw new Halt("crash");
}
