"""Takes a file from a button, a drop or a paste, and has the worker read it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

from splitlab.browser import worker
from splitlab.browser.bridge import BaseBridge
from splitlab.tables import limits
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.ui.widget import Json

READING_SECONDS = 60
ACCEPTED = (
    ".csv,.tsv,.txt,.data,.dat,.arff,.xlsx,.xlsm,.xlsb,.xls,.ods,"
    "text/csv,text/plain,text/tab-separated-values"
)


class Bridge(BaseBridge):
    content: Any = None  # the file's bytes, which stay on JavaScript's side
    job: worker.Job | None = None
    opened = 0  # counts the files, so that a slow one cannot overtake the next

    def start(self) -> None:
        host = self.host
        self.picker = picker = js.document.createElement("input")
        picker.type, picker.hidden = "file", True
        picker.accept = ACCEPTED
        host.root.append(picker)
        host.listen(picker, "change", lambda _: self.open(picker.files))
        host.listen(host.root, "dragover", self.on_drag)
        host.listen(host.root, "dragleave", lambda _: host.root.removeAttribute("data-drop"))
        host.listen(host.root, "drop", self.on_drop)
        host.listen(js.document, "paste", self.on_paste)  # outside a field, it goes to the body

    def stop(self) -> None:
        self.do_forget_file()
        self.picker.remove()

    def on_drag(self, event: Any) -> None:
        if js.Array.prototype.join.call(event.dataTransfer.types).find("Files") >= 0:
            event.preventDefault()
            self.host.root.setAttribute("data-drop", say("Drop a CSV file or a workbook here"))

    def on_drop(self, event: Any) -> None:
        self.host.root.removeAttribute("data-drop")
        if event.dataTransfer.files.length:
            event.preventDefault()
            self.open(event.dataTransfer.files)

    def on_paste(self, event: Any) -> None:
        """Several rows and columns are a table. Less is left to the field that has the focus."""
        root, focus = self.host.root, js.document.activeElement
        if root.contains(event.target if focus.tagName == "BODY" else focus):
            text = event.clipboardData.getData("text/plain")
            is_table = "\t" in text and "\n" in text.strip()
            if is_table or (text and focus.matches(".sl-import textarea")):
                event.preventDefault()
                self.do_open_text(text)

    def do_open_text(self, text: str) -> None:
        self.load(js.File.new(js.Array.of(text), say("Pasted table")))

    def open(self, files: Any) -> None:
        count, file = files.length, files.item(0)
        self.picker.value = ""  # so that the same file, once corrected, can be chosen again
        if count > 1:
            self.host.notify(say("Drop one file at a time."))
        elif count and file.slice(limits.FILE_BYTES, limits.FILE_BYTES + 1).size:
            self.host.notify(limits.file_too_large())
        elif count:
            self.load(file)

    def load(self, file: Any) -> None:
        self.opened = number = self.opened + 1

        def loaded(content: Any) -> None:
            if number == self.opened:
                self.content = content
                self.host.act("import_file.opened", file.name)

        def failed(_: Any) -> None:
            self.host.notify(say("{name} could not be opened. Is it a file?", name=file.name))

        file.arrayBuffer().then(self.host.callback(loaded), self.host.callback(failed))

    def do_pick_file(self) -> None:
        self.picker.click()

    def do_read_file(self, request: Json) -> None:
        if self.job:
            self.job.stop()
        needs = ["numpy"] if request["choices"].get("project") else []  # the rest comes on import
        listen: Any = self.host.callback(self.hear)
        self.job = worker.call(
            "splitlab.browser.worker_import:read",
            request,
            listen,
            needs,
            self.content,
            READING_SECONDS,
        )

    def do_forget_file(self) -> None:
        if self.job:
            self.job.stop()
        self.job = self.content = None

    def hear(self, kind: str, value: Any) -> None:
        if kind in ("loading", "running"):
            self.host.act("import_file.loading", value if kind == "loading" else 1.0)
        else:
            self.job = None
            self.host.act("import_file.answered" if kind == "done" else "import_file.failed", value)
