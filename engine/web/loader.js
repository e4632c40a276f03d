// On every page. It does nothing until a block appears; then it starts PyScript and hands the
// block to splitlab.browser. Everything that it needs to know stands in the block's data-load.

import { boot, Failure, importing, importScript, installPack } from "./boot.js";
import { copy } from "./clipboard.js";
import { watchDownloads } from "./downloads.js";
import { compress, expand } from "./gzip.js";
import { keepOriginal, original, watchPrinting } from "./paper.js";
import { patch } from "./patch.js";
import { definePresent, opening } from "./present.js";
import { defineVariants } from "./variants.js";

const assets = new URL(".", document.currentScript.src);
const scripts = {};
const tools = { attempt, patch, compress, expand, copy, importScript, original };
const loader = { assets: assets.href, scripts, ...tools };
const url = (name) => new URL(name, assets).href;
let running; // { core, python, failedOn }, from the first block on
const waiting = [];
const turns = new MessageChannel(); // a timer would crawl in a background tab

/** The running Python, with the code that `load` names; or nothing, as the page is reloading. */
async function pythonWith(load) {
  // Instant navigation has brought a page of a republished course, or of another language.
  if (running && running.core !== load.core) return location.reload();
  // PyScript starts only once in a document, so a second try needs a new one.
  if (running?.failedOn && running.failedOn !== location.pathname) return location.reload();
  if (location.protocol === "file:") throw new Failure("disk");
  if (!running) {
    running = { core: load.core, python: boot(load, url, loader) };
    running.python.catch(() => (running.failedOn = location.pathname));
  }
  // One after the other, so that the opening blocks have the line to themselves.
  for (const name of load.code) await installPack(url(name), running.python);
  return running.python;
}

async function start(block) {
  const load = JSON.parse(block.dataset.load);
  block.fragment = location.hash; // Material may rewrite it while Python is still on its way
  try {
    const python = await pythonWith(load);
    if (!python) return;
    await opening;
    await turnOf(block);
    // Only now, so that an editor far down the page does not hold up the block in view.
    for (const [name, file] of Object.entries(load.scripts)) {
      scripts[name] = await importScript(url(file));
    }
    if (block.isConnected && block.dataset.state !== "ready") {
      resetFields(block);
      keepOriginal(block);
      importing(() => python.main.mount(block));
      block.drawForPaper = (withWork) => python.main.draw_for_paper(block, withWork);
      block.offerPrintChoice = () => python.main.offer_print_choice(block);
      block.stop = () => python.main.unmount(block);
    }
    if (!waiting.length) setTimeout(python.finish);
  } catch (error) {
    console.error(error);
    block.dataset.state = "error";
    const line = block.querySelector(".sl-failure");
    line.textContent = load.failures[error instanceof Failure ? error.message : "start"];
    line.hidden = false;
  }
}

// Firefox fills fields in again after a reload, and the widget would not know.
function resetFields(block) {
  for (const field of block.querySelectorAll("input, option")) {
    if (field.tagName === "OPTION") field.selected = field.defaultSelected;
    else if (["checkbox", "radio"].includes(field.type)) field.checked = field.defaultChecked;
    else field.value = field.defaultValue;
  }
}

// Until a block is ready, CSS keeps only the pointer from the fields.
function ignoreUntilReady(event) {
  const typed = event.target.matches("input, select") && event.key !== "Tab";
  if (typed && this.dataset.state !== "ready" && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
  }
}

// MicroPython cannot catch what JavaScript throws.
function attempt(target, method, ...values) {
  try {
    return { error: "", value: target[method](...values) ?? null };
  } catch (error) {
    return { error: error.name };
  }
}

// One block a task, the nearest first: what is in view takes input while the rest are starting.
function turnOf(block) {
  turns.port2.postMessage(null);
  return new Promise((resolve) => waiting.push({ block, resolve }));
}

turns.port1.onmessage = () => {
  const distances = waiting.map(({ block }) => {
    const { top, bottom } = block.getBoundingClientRect();
    return Math.max(0, top - innerHeight, -bottom);
  });
  waiting.splice(distances.indexOf(Math.min(...distances)), 1)[0].resolve();
};

if (!customElements.get("splitlab-block")) {
  defineVariants(new URL("../..", assets).pathname);
  definePresent(pythonWith);
  watchPrinting();
  watchDownloads();
  customElements.define(
    "splitlab-block",
    class extends HTMLElement {
      connectedCallback() {
        this.addEventListener("keydown", ignoreUntilReady);
        this.address = location.pathname;
        start(this);
      }
      disconnectedCallback() {
        if (this.parked) return; // for the length of a lecture
        this.stop?.();
        this.stop = undefined;
        // Material holds on to every page that instant navigation has left, but need not hold this.
        if (this.address !== location.pathname) this.remove();
      }
    },
  );
}
