// What changes on every frame of a drag is shapes and words, with no fields and no keys. Such markup
// is applied as it is read, at a third of the cost of the browser's parser and morphdom.

const TOKEN = /<([a-z]+)((?: [a-z][a-z\d-]*="[^"&\r]*")*)(\/?)>|<\/([a-z]+)>|([^<&\r]+)/y;
const KEYED = / (id|data-key|data-keep)="/;
const SHAPES = new Set(["g", "path", "rect", "circle", "text", "tspan"]);
const WORDS = new Set(["div", "span", "strong", "b", "sub"]);

/** Its nodes, each a text or { name, attributes, children }. Null unless it is plain. */
export function readPlain(slot, markup) {
  const allowed = slot.matches("svg, g") ? SHAPES : slot.localName === "div" && WORDS;
  if (!allowed || KEYED.test(markup)) return null;
  const open = [{ children: [] }];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < markup.length; ) {
    const token = TOKEN.exec(markup);
    if (!token) return null;
    const [, name, attributes, empty, closed, text] = token;
    if (closed) {
      if (open.pop().name !== closed) return null;
    } else if (text) {
      open.at(-1).children.push(text);
    } else {
      if (!allowed.has(name) || (empty && allowed === WORDS)) return null;
      const node = { name, attributes: attributes.split('"'), children: [] };
      open.at(-1).children.push(node);
      if (!empty) open.push(node);
    }
  }
  return open.length === 1 ? open[0].children : null;
}

/** Makes the parent's children from `shown` up to `next` into these nodes. */
export function drawPlain(parent, nodes, shown = parent.firstChild, next = null) {
  for (const node of nodes) {
    const isText = typeof node === "string";
    if (shown === next || (isText ? shown.nodeName !== "#text" : shown.localName !== node.name)) {
      const made = isText ? new Text() : document.createElementNS(parent.namespaceURI, node.name);
      if (shown === next) parent.insertBefore(made, next);
      else shown.replaceWith(made);
      shown = made;
    }
    if (!isText) {
      setAttributes(shown, node.attributes);
      drawPlain(shown, node.children);
    } else if (shown.data !== node) shown.data = node;
    shown = shown.nextSibling;
  }
  while (shown !== next) {
    const extra = shown;
    shown = shown.nextSibling;
    extra.remove();
  }
}

// `fields` holds ` name=` and the value in turn.
function setAttributes(element, fields) {
  const names = [];
  for (let i = 1; i < fields.length; i += 2) {
    const name = fields[i - 1].slice(1, -1);
    if (element.getAttribute(name) !== fields[i]) element.setAttribute(name, fields[i]);
    names.push(name);
  }
  for (const name of element.getAttributeNames()) {
    if (!names.includes(name)) element.removeAttribute(name);
  }
}
