// Keeps one whole release of a course for offline use. It is registered only when a student asks.
//
// Each page load first asks the server which release is current. If it is the saved one, or the
// server is out of reach, everything comes from the saved copy. If not, everything comes from the
// server, while the new release is saved beside the old; that takes over once it is complete.

const ROOT = registration.scope;
const LIST = `${ROOT}splitlab-offline.json`; // written last, so it marks a copy as complete
const PREFIX = `splitlab:${new URL(ROOT).pathname}#`;
const VARIANT = /variant-(\d+)\.html$/; // see splitlab/assets/variant_bundles.py
const PATIENCE_MS = 3000;
const STALL_MS = 60_000;
const AT_ONCE = 4;

let copy; // promise of { cache, list, digests }, or of undefined
let outdated; // promise: the server has something else than the copy
let job; // { done, total, finished }, while saving
let failure = "";

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(obey(event)));
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(ROOT)) event.respondWith(respond(event));
});

async function respond(event) {
  const { request } = event;
  const saved = await savedCopy();
  const path = saved && pathIn(saved, request.url);
  if (saved && (request.mode === "navigate" || !outdated)) outdated = check(saved, event);
  if (!path) return (await folderRedirect(saved, request)) ?? fetch(request);
  const namedByContent = saved.digests.get(path) === "";
  if (!namedByContent && (await outdated)) return fetch(request, { cache: "no-cache" });
  return (await saved.cache.match(address(path))) ?? (await variantIn(saved, path)) ?? fetch(request);
}

function bundleOf(path) {
  return path.replace(VARIANT, "variants.offline.json");
}

async function variantIn({ cache }, path) {
  const bundle = await (await cache.match(address(bundleOf(path))))?.json();
  const runs = bundle?.pages[path.match(VARIANT)[1]];
  if (!runs) return undefined;
  let html = "";
  for (let i = 0; i < runs.length; i += 2) html += bundle.pieces.slice(runs[i], runs[i + 1]).join("");
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

// A host sends a folder's address on to the one with a slash, where its relative links work.
async function folderRedirect(saved, request) {
  const url = new URL(request.url);
  url.pathname += "/";
  const isFolder = saved && request.mode === "navigate" && pathIn(saved, url);
  return isFolder && !(await outdated) ? Response.redirect(url) : undefined;
}

function pathIn({ digests }, url) {
  const escaped = new URL(url).pathname.slice(new URL(ROOT).pathname.length);
  const path = escaped.replace(/(%[0-9a-f]{2})+/gi, (run) => safelyDecoded(run));
  const file = path === "" || path.endsWith("/") ? `${path}index.html` : path;
  return digests.has(file) || digests.has(bundleOf(file)) ? file : undefined;
}

function safelyDecoded(run) {
  const bytes = Uint8Array.from(run.slice(1).split("%"), (hex) => parseInt(hex, 16));
  return new TextDecoder().decode(bytes);
}

function address(path) {
  return ROOT + path.split("/").map(encodeURIComponent).join("/");
}

async function check(saved, event) {
  try {
    const list = await currentList(PATIENCE_MS);
    if (list?.release === saved.list.release) return false;
    if (list) event.waitUntil(save());
    return true;
  } catch {
    return false;
  }
}

/** Undefined if the server answers but has no list, as under `mkdocs serve`. */
async function currentList(patience) {
  const response = await fetch(LIST, { cache: "no-cache", signal: AbortSignal.timeout(patience) });
  return response.status === 404 ? undefined : response.json();
}

function savedCopy() {
  return (copy ??= findCopy().catch(() => undefined));
}

async function findCopy() {
  for (const name of (await ourCaches()).reverse()) {
    const cache = await caches.open(name);
    const list = await (await cache.match(LIST))?.json();
    // A copy that release 0.3 saved lists its variants apart, and holds only the student's own.
    if (list?.version === 1) return { cache, list, digests: new Map([...list.files, ...(list.variants ?? [])]) };
  }
}

async function ourCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

// The page says "save", "remove" or "tell", and hears how things stand.
async function obey({ data: order, ports: [port] }) {
  const saving = order === "save" ? save() : job?.finished;
  if (order === "remove") await remove();
  const saved = Boolean(await savedCopy());
  port.postMessage(JSON.stringify({ saved, share: job ? job.done / job.total : null, failure }));
  await saving;
}

async function remove() {
  job?.stop.abort();
  await job?.finished;
  await Promise.all((await ourCaches()).map((name) => caches.delete(name)));
  [copy, outdated, failure] = [undefined, undefined, ""];
  await registration.unregister();
}

function save() {
  if (!job) {
    [job, failure] = [{ done: 0, total: 1, stop: new AbortController() }, ""];
    job.finished = saveRelease(job)
      .catch((error) => (failure = error.name === "QuotaExceededError" ? "full" : "download"))
      .finally(() => (job = undefined));
  }
  return job.finished;
}

async function saveRelease(progress) {
  const [list, earlier] = await Promise.all([currentList(STALL_MS), savedCopy()]);
  if (list.release === earlier?.list.release) return;
  progress.total = list.bytes;
  const name = PREFIX + list.release;
  await keepOnly(name, PREFIX + earlier?.list.release);
  const cache = await caches.open(name);
  const waiting = [...list.files];
  const workers = Array.from({ length: AT_ONCE }, async () => {
    while (waiting.length) await saveFile(waiting.shift(), cache, earlier, progress);
  });
  const failed = (await Promise.allSettled(workers)).find(({ reason }) => reason);
  if (failed) throw failed.reason;
  // Republished meanwhile: some of these files may belong to the later release.
  if ((await currentList(STALL_MS))?.release !== list.release) {
    await caches.delete(name);
    progress.done = 0;
    return saveRelease(progress);
  }
  await cache.put(LIST, new Response(JSON.stringify(list)));
  [copy, outdated] = [findCopy(), Promise.resolve(false)];
  await keepOnly(name);
}

async function keepOnly(...names) {
  const others = (await ourCaches()).filter((name) => !names.includes(name));
  await Promise.all(others.map((name) => caches.delete(name)));
}

async function saveFile([path, digest, bytes], cache, earlier, progress) {
  const url = address(path);
  progress.stop.signal.throwIfAborted();
  if (!(await cache.match(url))) { // else an interrupted try got this far
    const unchanged = earlier?.digests.get(path) === digest && (await earlier.cache.match(url));
    if (!unchanged) return download(url, digest, cache, progress);
    await cache.put(url, unchanged);
  }
  progress.done += bytes;
}

async function download(url, digest, cache, progress) {
  const { signal } = progress.stop;
  let timer;
  const expectMore = () => {
    clearTimeout(timer);
    timer = setTimeout(() => progress.stop.abort(), STALL_MS);
  };
  const counter = new TransformStream({
    transform(chunk, output) {
      progress.done += chunk.length;
      expectMore();
      output.enqueue(chunk);
    },
  });
  try {
    expectMore();
    // The digest in the address gets past any cache that still holds an older file.
    const response = await fetch(digest ? `${url}?${digest}` : url, { signal });
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
    await cache.put(url, new Response(response.body.pipeThrough(counter), { headers }));
  } finally {
    clearTimeout(timer);
  }
}
