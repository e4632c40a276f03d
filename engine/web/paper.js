// A printed page gives nothing away: a fold that the lesson shuts stays shut, and each block gives
// way to a copy of itself as the build drew it, unless the reader asks for their own work.

import { patch } from "./patch.js";

const originals = new WeakMap();
const writtenOpen = new WeakMap(); // for each fold of the prose
let undoing = null; // while the page is being printed

/** Call just before a block starts. A running block draws its parts for paper only when asked. */
export function keepOriginal(block) {
  if (!originals.has(block)) originals.set(block, block.cloneNode(true));
  clearPaperParts(block);
}

/** The block as the build drew it. */
export const original = (block) => originals.get(block) ?? block;

function clearPaperParts(block) {
  for (const part of block.querySelectorAll("[data-paper]")) part.replaceChildren();
}

const folds = () => document.querySelectorAll("article details:not(splitlab-block *)");

function noteFolds() {
  for (const fold of folds()) if (!writtenOpen.has(fold)) writtenOpen.set(fold, fold.open);
}

/** The folds that the reader has opened. Only a running block can offer to print them. */
function offerOpenedFolds() {
  const opened = [...folds()].filter((fold) => fold.open && writtenOpen.get(fold) === false);
  const blocks = [...document.querySelectorAll("splitlab-block")];
  if (opened.length) blocks.find((block) => block.offerPrintChoice)?.offerPrintChoice();
  return blocks.length ? opened : [];
}

function prepare() {
  if (undoing) return;
  undoing = [];
  // Material is about to open every one of them.
  for (const fold of document.querySelectorAll("details:not([open])")) mark(fold, "data-folded");
  const withWork = Boolean(document.querySelector(".sl-print-choice :checked"));
  for (const fold of withWork ? [] : offerOpenedFolds()) {
    mark(fold, "data-folded");
    tellOfLeftOut();
  }
  for (const block of document.querySelectorAll("splitlab-block")) {
    if (!originals.has(block)) continue;
    const drawn = block.drawForPaper?.(withWork) ?? withWork;
    if (drawn === true) undoing.push(() => clearPaperParts(block));
    else standIn(block, drawn);
  }
}

function standIn(block, changes) {
  const original = originals.get(block);
  const copy = document.createElement("div"); // which, unlike a block, does not start
  for (const { name, value } of original.attributes) copy.setAttribute(name, value);
  copy.removeAttribute("id");
  copy.append(...original.cloneNode(true).childNodes);
  if (changes) patch(copy, changes);
  block.before(copy); // so that a picture finds the copy's clip paths, and not the hidden ones
  mark(block, "data-off-paper");
  undoing.push(() => copy.remove());
  tellOfLeftOut();
}

function tellOfLeftOut() {
  document.querySelector(".sl-print-choice")?.setAttribute("data-left-out", "");
}

function mark(element, name) {
  element.setAttribute(name, "");
  undoing.push(() => element.removeAttribute(name));
}

function restore() {
  for (const undo of undoing ?? []) undo();
  undoing = null;
}

export function watchPrinting() {
  let printing = false;
  noteFolds();
  addEventListener("click", noteFolds, true); // instant navigation brings new ones
  addEventListener("click", ({ target }) => {
    if (target.closest?.("summary")) setTimeout(offerOpenedFolds);
  });
  const begin = () => ((printing = true), prepare());
  addEventListener("beforeprint", begin, true); // capturing, to come before the theme
  addEventListener("afterprint", () => ((printing = false), restore()));
  // For print styles without those events. Amid them, Chromium reports changes that are stale.
  matchMedia("print").addEventListener("change", ({ matches }) => {
    if (!printing) (matches ? prepare : restore)();
  });
}
