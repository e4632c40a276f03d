"""Gives the progress block the course's saved work, and carries that to and from a file."""

from __future__ import annotations

import re
import time
from typing import TYPE_CHECKING

import js

from splitlab.blocks.progress import messages
from splitlab.blocks.progress.widget import Summary
from splitlab.browser import site
from splitlab.browser.bridge import BaseBridge
from splitlab.saved_work import hand_in_file
from splitlab.saved_work.hand_in_work import as_progress
from splitlab.saved_work.joining import take_in
from splitlab.saved_work.progress import all_work, blocks_worked_on
from splitlab.saved_work.progress_file import (
    MAX_BYTES,
    ProgressError,
    ProgressFile,
    oversized,
    read_progress,
)
from splitlab.saved_work.records import FILE
from splitlab.saved_work.standing import Standing
from splitlab.saved_work.store import StorageError
from splitlab.saved_work.student import Student
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any


class Bridge(BaseBridge):
    def start(self) -> None:
        host = self.host
        widget: Any = host.widget
        self.widget = widget
        self.picker = host.root.querySelector("input[type=file]")
        self.waiting: ProgressFile | None = None  # until the student says what to do with it
        self.replacing = False  # what the file is being chosen for
        self.standing = Standing(host.store, widget.tasks())
        self.listeners = [
            (self.picker, "change", self._picked),
            (host.root, "dragover", self._dragged),
            (host.root, "drop", self._dropped),
            (host.root, "focusin", self._catch_up),
        ]
        for target, kind, handler in self.listeners:
            host.listen(target, kind, handler)
        host.saving.watch(self._stored)
        self._refresh()

    def stop(self) -> None:
        for _, kind, handler in self.listeners:
            self.host.forget(kind, handler)

    def do_export(self, then: str) -> None:
        """`then` is the widget's action that hears of it."""
        old, now = self.widget.student, time.time_ns() // 1_000_000
        student = Student(" ".join(old.name.split()), old.number.strip(), old.id or _new_id(), now)
        course, work = self.host.root.dataset.course, all_work(self.host.store)
        file = ProgressFile(course, student, now, self.widget.tasks(), work)
        name = "-".join(["progress"] + student.name.split()[:4]) + ".json"
        self.widget.ask("download", name, "application/json", file.text())
        self.host.act(then, (name, student))
        self._refresh()

    def do_choose(self, replacing: bool) -> None:
        self.replacing = replacing
        self.picker.click()

    def do_decide(self, answer: str) -> None:
        file, self.waiting = self.waiting, None
        if file and answer in ("add", "replace"):
            self._take(file, answer == "replace")

    def do_clear(self, newcomer: Student) -> None:
        take_in(self.host.store, {}, replace=True)
        self._become(newcomer, messages.cleared())

    def _picked(self, _event: Any) -> None:
        self._open(self.picker.files.item(0))
        self.picker.value = ""  # or the same file could not be chosen twice

    def _dragged(self, event: Any) -> None:
        if event.dataTransfer.types.includes("Files"):
            event.preventDefault()

    def _dropped(self, event: Any) -> None:
        self._dragged(event)
        self.replacing = False
        self._open(event.dataTransfer.files.item(0))

    def _open(self, file: Any) -> None:
        if file is None:
            return
        if file.slice(MAX_BYTES, MAX_BYTES + 1).size:  # a huge `size` would wrap around
            self._refuse(str(oversized()))
            return
        reader = js.FileReader.new()
        reader.onloadend = self.host.callback(lambda event: self._read(event.target.result or ""))
        reader.readAsText(file)

    def _read(self, text: str) -> None:
        try:
            file = self._file_in(_with_whole_emoji(text))
        except ProgressError as error:
            self._refuse(str(error))
            return
        self._refresh()
        self.waiting, question = file, self._question(file.student)
        if question:
            self.host.act("tell", question)
        else:
            self.do_decide("replace" if self.replacing else "add")

    def _file_in(self, text: str) -> ProgressFile:
        """Once its page is practice, the file that was handed in opens here too."""
        tasks = self.widget.tasks()
        if hand_in_file.FORMAT not in text[:200]:
            file = read_progress(text)
            file.check_course(tasks)
            return file
        answers = hand_in_file.read_hand_in_file(text)
        if not any(answers.page in task.pages() for task in tasks):
            raise ProgressError(say("This file holds one page's answers. Open it on that page."))
        return as_progress(answers, self.host.store)

    def _question(self, theirs: Student) -> str:
        """Asked where the work that is here may be another student's."""
        ours, here = self.widget.student, self.widget.summary
        if self.replacing:
            return here.worked_on and messages.replace_with_file(ours.label(), here.unexported)
        unclaimed = here.worked_on and not ours.label() and theirs.label() and ours.id != theirs.id
        if ours.is_not(theirs) or unclaimed:
            return messages.whose_file(theirs.label(), ours.label(), here.unexported)
        return ""

    def _take(self, file: ProgressFile, replace: bool) -> None:
        ours = Student() if replace else self.widget.student
        if ours.is_not(file.student):  # then no pass in the file was earned unaided
            for score in [s for record in file.records.values() for s in record.scores.values()]:
                score.answer_seen = score.answer_seen or score.passed()
            for work in [w for record in file.records.values() for w in record.works()]:
                work.origin = work.origin or FILE
        try:
            outcomes = take_in(self.host.store, file.records, replace)
        except StorageError as error:
            full = say("The browser's storage has no room for this work.")
            blocked = say("The browser blocks storage for this site.")
            self._refuse(full if error.args[0] == "full" else blocked)
            return
        student = ours.after_import(file.student)
        if replace or not self.widget.summary.worked_on:
            student.exported = file.saved
        self._become(student, messages.imported(outcomes))

    def _become(self, student: Student, message: str) -> None:
        self.host.saving.follow()  # or the earlier student's name would be set aside
        self.host.act("student", student)
        self.host.act("tell", message)
        self._refresh()

    def _refuse(self, reason: str) -> None:
        self.host.act("tell", messages.refused(reason))

    def _stored(self) -> None:
        """Waits for a pause, as another tab saves at every keystroke."""
        self.is_behind = True
        self.host.after(200, "progress", self._refresh)

    def _catch_up(self, _event: Any) -> None:
        """Before a name is typed, it must be known whether there is work that it would take."""
        if self.is_behind:
            self._refresh()

    def _refresh(self) -> None:
        self.is_behind = False
        self.standing.read()
        work, exported = self.standing.work, self.widget.student.exported
        counts = blocks_worked_on(work), blocks_worked_on(work, exported)
        states, shares, latest = self.standing.states, self.standing.shares, self.standing.latest
        when = site.date(exported) if exported >= 0 else ""
        self.host.act("summary", Summary(states, shares, latest, counts[0], counts[1], when))


def _with_whole_emoji(text: str) -> str:
    """A program that saves the file again may escape an emoji as two halves, which MicroPython's
    JSON reader does not join."""

    def whole(halves: Any) -> str:
        high, low = int(halves.group(1), 16), int(halves.group(2), 16)
        return chr(0x10000 + (high - 0xD800) * 0x400 + low - 0xDC00)

    pair = r"\\u(d[89ab][0-9a-f][0-9a-f])\\u(d[c-f][0-9a-f][0-9a-f])"
    return re.sub(pair, whole, text) if "\\ud" in text else text


def _new_id() -> str:
    return str(js.crypto.getRandomValues(js.Uint16Array.new(4)).join("-"))
