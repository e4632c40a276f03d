// Applies the splices of splitlab.browser.patches to a block, in one call from Python.

import morphdom from "morphdom";
import { drawPlain, readPlain } from "./plain.js";

const SEPARATOR = "<!>";
const IDENTITY = ["click", "input", "change", "keys", "hover", "value", "key"];

export function patch(root, splices) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const role = focused && identity(focused);
  const fields = splices.split(SEPARATOR);
  const slots = {};
  for (let i = 0; i < fields.length; i += 4) {
    const [name, start, count, markup] = fields.slice(i, i + 4);
    const slot = (slots[name] ??= root.querySelector(`[data-slot="${name}"]`));
    if (slot) splice(slot, Number(start), Number(count), markup);
  }
  if (focused && (document.activeElement !== focused || identity(focused) !== role)) {
    // The focus follows its control. If that is gone it stays in the block, not at the page's top.
    const target = twinIn(root, focused, role) ?? (focused.isConnected ? focused : root);
    if (target === root) root.tabIndex = -1;
    target.focus({ preventScroll: true });
  }
}

function splice(slot, start, count, markup) {
  const plain = readPlain(slot, markup);
  if (plain && count < 0) return drawPlain(slot, plain);
  const next = slot.children[start + count] ?? null;
  if (plain) return drawPlain(slot, plain, slot.children[start] ?? null, next);
  const wanted = slot.cloneNode(false); // parses the markup as SVG, table rows or HTML, as needed
  wanted.innerHTML = markup;
  if (count < 0) return morph(slot, wanted, true);
  const shown = Array.from({ length: count }, (_, i) => slot.children[start + i]);
  const pieces = [...wanted.children];
  for (const extra of shown.splice(pieces.length)) extra.remove();
  pieces.forEach((piece, i) => {
    if (i >= shown.length) slot.insertBefore(piece, next);
    else if (shown[i].tagName !== piece.tagName) shown[i].replaceWith(piece);
    else morph(shown[i], piece, false);
  });
}

function morph(shown, wanted, childrenOnly) {
  const field = document.activeElement;
  if (field?.matches("input, textarea") && shown.contains(field)) lineUp(field, shown, wanted);
  morphdom(shown, wanted, { childrenOnly, getNodeKey, onBeforeElUpdated });
}

// A slider has a key of its own, as a finger drags it without giving it the focus.
function getNodeKey(node) {
  const slider = node.type === "range" ? identity(node) : undefined;
  return node.getAttribute?.("id") || node.getAttribute?.("data-key") || slider;
}

// What the reader has opened or half typed stays, unless the widget changed it too.
function onBeforeElUpdated(shown, wanted) {
  if (shown.hasAttribute("data-keep") || shown.isEqualNode(wanted)) return false;
  if (shown.tagName === "DETAILS") {
    const unchanged = (shown.drawnOpen ?? wanted.open) === wanted.open;
    shown.drawnOpen = wanted.open;
    if (unchanged) wanted.open = shown.open;
  } else if (shown === document.activeElement && shown.matches("textarea, input:not([type=file])")) {
    if (shown.defaultValue === wanted.defaultValue) wanted.value = shown.value;
  }
  return true;
}

// Moving a field would end its edit. So whatever comes or goes before it does so first.
function lineUp(field, shown, wanted) {
  let [here, there] = [field, twinIn(wanted, field, identity(field))];
  while (there && here !== shown && there !== wanted) {
    const [had, wants] = [nodesBefore(here), nodesBefore(there)];
    if (had.map((node) => node.nodeName).join() !== wants.map((node) => node.nodeName).join()) {
      for (const node of had) node.remove();
      here.before(...wants.map((node) => node.cloneNode(true)));
    }
    [here, there] = [here.parentNode, there.parentNode];
  }
}

function nodesBefore(node) {
  const siblings = [...node.parentNode.childNodes];
  return siblings.slice(0, siblings.indexOf(node));
}

function twinIn(tree, element, role) {
  return [...tree.querySelectorAll(element.tagName)].find((other) => identity(other) === role);
}

function identity(element) {
  const choice = element.type === "radio" ? element.value : "";
  return [element.tagName, choice, ...IDENTITY.map((name) => element.dataset[name])].join("\n");
}
