// The code editor: CodeMirror, set up for Python. Its looks are in the exercise's style sheet.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory, undo,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { countColumn, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";

const INDENT = "    ";

// The build gives static code the same classes, so that no colour changes when the editor starts.
const colours = tagHighlighter([
  { tag: [tags.keyword, tags.bool, tags.null], class: "sl-py-k" },
  { tag: tags.number, class: "sl-py-n" },
  { tag: [tags.string, tags.escape], class: "sl-py-s" },
  { tag: tags.comment, class: "sl-py-m" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    class: "sl-py-f",
  },
]);

const markLine = StateEffect.define();
const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, transaction) {
    const { doc } = transaction.state;
    const line = transaction.effects.find((effect) => effect.is(markLine))?.value;
    if (line >= 1 && line <= doc.lines) {
      return Decoration.set(Decoration.line({ class: "sl-faulty" }).range(doc.line(line).from));
    }
    return transaction.docChanged || line !== undefined ? Decoration.none : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

// The style sheet numbers and wraps the lines, just as it does those of static code.
// CodeMirror's own gutter would be out of step until the editor has been scrolled into view.
const lineFacts = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
  return Decoration.set(lines.map(({ from, number, text }) => {
    const style = `--sl-indent:${text.search(/[^ ]|$/)}`;
    return Decoration.line({ attributes: { style, "data-line": number } }).range(from);
  }));
});

function type(view, text) {
  view.dispatch(view.state.replaceSelection(text), { scrollIntoView: true, userEvent: "input.type" });
  return true;
}

// Spaces up to the next stop, or a deeper indent for the selected lines.
function tab(view) {
  const { empty, head } = view.state.selection.main;
  if (!empty) return indentMore(view);
  const line = view.state.doc.lineAt(head);
  const column = countColumn(line.text.slice(0, head - line.from), INDENT.length);
  return type(view, INDENT.slice(column % INDENT.length));
}

// Tab leaves the editor after Escape, and for someone who is only tabbing through the page.
function waysOut() {
  let tabbedInside = false;
  return EditorView.domEventObservers({
    focus: () => { tabbedInside = false; },
    keydown({ key }, view) {
      if (key === "Tab") tabbedInside = true;
      else if (key !== "Shift") view.setTabFocusMode(key === "Escape");
    },
    keyup: ({ key }, view) => { if (key === "Tab" && !tabbedInside) view.setTabFocusMode(true); },
    blur: (_, view) => view.setTabFocusMode(false),
    pointerdown: (_, view) => view.setTabFocusMode(false),
  });
}

// `tell(name, value)` hears "edit" with the code, "run", "check" and "too_long".
export function createEditor(parent, { code, label, describedBy, longest }, tell) {
  const shortcut = (key, name) => ({ key, run: () => (tell(name, ""), true) });
  let silent = false;
  const view = new EditorView({
    doc: code,
    extensions: [
      history(), indentOnInput(), bracketMatching(), closeBrackets(),
      pythonLanguage, indentUnit.of(INDENT), syntaxHighlighting(colours), faultyLine,
      lineFacts, waysOut(),
      keymap.of([
        shortcut("Mod-Enter", "check"), shortcut("Ctrl-Enter", "check"), shortcut("Shift-Enter", "run"),
        { key: "Tab", run: tab, shift: indentLess },
        ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap,
      ]),
      EditorView.clipboardInputFilter.of((text) =>
        text.replace(/^\t+/gm, (tabs) => INDENT.repeat(tabs.length))),
      EditorState.changeFilter.of(({ newDoc }) =>
        newDoc.length <= longest || (setTimeout(tell, 0, "too_long", ""), false)),
      EditorView.contentAttributes.of({
        "aria-label": label, "aria-describedby": describedBy, tabindex: "0",
      }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged && !silent) tell("edit", update.state.doc.toString());
      }),
    ],
  });
  parent.replaceChildren(view.dom);
  const commands = { indent: indentMore, outdent: indentLess, undo };
  return {
    setCode(insert) {
      if (insert === view.state.doc.toString()) return;
      silent = true;
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, annotations: isolateHistory.of("full") });
      silent = false;
    },
    markLine: (line) => view.dispatch({ effects: markLine.of(line) }),
    // A key of the row that a phone shows: a command's name, or text.
    press(key) {
      view.focus();
      Object.hasOwn(commands, key) ? commands[key](view) : type(view, key);
    },
    destroy: () => view.destroy(),
  };
}
