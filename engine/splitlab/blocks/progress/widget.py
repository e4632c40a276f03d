"""What a student has done in each lesson, whose work it is, and the file that carries it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.progress import messages, overview
from splitlab.drawing.markup import escape, tag
from splitlab.saved_work.progress import MUCH_TO_LOSE, Task
from splitlab.saved_work.student import MAX_NAME, STUDENT, Student, student_from_json
from splitlab.ui.controls import button
from splitlab.ui.outline import tasks_in
from splitlab.ui.widget import Widget, slot
from splitlab.words import in_a_row, say, say_count

if TYPE_CHECKING:
    from splitlab.saved_work.records import Spot
    from splitlab.ui.widget import Json, Parts


class Summary:
    """What the storage holds. `worked_on` and `unexported` count blocks."""

    def __init__(
        self,
        states: dict[Spot, str],
        shares: dict[Spot, float],
        latest: str,
        worked_on: int,
        unexported: int,
        when: str,
    ) -> None:
        self.states, self.worked_on, self.unexported = states, worked_on, unexported
        self.shares = shares  # what is earned of each task's marks
        self.latest = latest  # the key of the page last worked on
        self.when = when  # the last export, in the reader's own way of writing dates


class Progress(Widget):
    kind = "progress"
    course_wide = STUDENT

    def __init__(self, spec: Json) -> None:
        super().__init__(spec)
        self.student = Student()  # as saved
        self.typed = self.student  # as the fields show, which differs while a question is open
        self.owner = self.student  # as it was before the typing now under way
        self.summary = Summary({}, {}, "", 0, 0, "")
        self.message = ""  # markup
        self.finishing = False  # "Finish here" waits for a name, or for whose the work is

    def tasks(self) -> list[Task]:
        return tasks_in(self.spec["pages"])

    def bridges(self) -> list[str]:
        return ["progress"]

    def parts(self) -> Parts:
        pages, states, shares = self.spec["pages"], self.summary.states, self.summary.shares
        return {
            "name": field(say("Your name"), "name", self.typed.name),
            "number": field(say("Student number"), "number", self.typed.number),
            "message": self.message,
            "exported": self._last_export(),
            "total": overview.total(pages, states, shares, self.summary.latest),
            "lessons": overview.lessons(pages, states, shares),
        }

    def layout(self, parts: Parts) -> str:
        toolbar = (
            slot(parts, "name", "label", class_="sl-progress-student")
            + slot(parts, "number", "label", class_="sl-progress-student")
            + button(say("Export my work"), "export", class_="sl-button sl-primary")
            + button(say("Import a file"), "choose")
            + tag("input", type="file", accept=".json,application/json", hidden=True)
        )
        shared = (
            tag("span", escape(say("On a shared computer:")), class_="sl-muted")
            + button(say("Start as myself"), "start")
            + button(say("Start from my file"), "choose", "replace")
            + button(say("Finish here"), "finish")
        )
        return (
            tag("div", toolbar, class_="sl-toolbar")
            + tag(
                "div",
                slot(parts, "exported") + tag("div", shared, class_="sl-row"),
                class_="sl-progress-care sl-live",
            )
            + slot(parts, "message", class_="sl-live", role="status")
            + slot(parts, "total", class_="sl-progress-total")
            + slot(parts, "lessons", class_="sl-progress-lessons")
        )

    def _last_export(self) -> str:
        when, blocks = self.summary.when, self.summary.unexported
        lines = [say("Last exported: {when}.", when=when) if when else say("Not exported yet.")]
        if blocks:
            lines.append(
                say_count(
                    "Work on {n} block is only in this browser.",
                    "Work on {n} blocks is only in this browser.",
                    blocks,
                )
            )
        if blocks < MUCH_TO_LOSE:
            return tag("span", escape(in_a_row(*lines)), class_="sl-muted")
        lines.append(say("Export it, as browsers can erase what they store."))
        return tag("strong", escape(in_a_row(*lines)))

    def snapshot(self) -> Json | None:
        student = self.student
        return student.as_json() if student.name or student.number or student.id else None

    def restore(self, snapshot: Json) -> None:
        self.student = student_from_json(snapshot) if snapshot else Student()
        self.typed = self.owner = self.student
        self.message, self.finishing = "", False

    # What the student does

    def do_name(self, name: str) -> None:
        self._type(name[:MAX_NAME], self.typed.number)

    def do_number(self, number: str) -> None:
        self._type(self.typed.name, number[:MAX_NAME])

    def do_typed(self, _: str) -> None:
        self.owner = self.student

    def do_export(self, _: str) -> None:
        if not self.asks_whose():
            self.ask("export", "exported")

    def do_finish(self, _: str) -> None:
        self.finishing = True
        if self.asks_whose():
            return
        if self.summary.worked_on and not self.student.plain_name():
            self.message = messages.name_to_finish()
            self.ask("focus", '[data-input="name"]')
        else:
            self.finishing = False
            self.ask("export", "exported_to_leave")

    def do_choose(self, how: str) -> None:
        if how == "replace" or not self.asks_whose():
            self.ask("choose", how == "replace")

    def do_start(self, _: str) -> None:
        if self.summary.worked_on:
            self.message = messages.clear_for_another(self.student.label(), self.summary.unexported)
        else:
            self.do_answer("clear")

    def do_answer(self, answer: str) -> None:
        """To one of the questions in `messages`."""
        self.message, finishing, self.finishing = "", self.finishing, False
        self.ask("decide", answer)
        if answer == "leave":
            self.ask("export", "exported_to_leave")
        elif answer == "clear":
            self.ask("clear", self._newcomer())
        elif answer == "rename":
            self.do_student(self.typed)
        elif not answer:
            self.typed = self.student
        selector = {"leave": '[data-click="answer"]', "clear": '[data-input="name"]'}
        self.ask("focus", selector.get(answer, '[data-click="choose"]'))
        if finishing and answer == "rename":
            self.do_finish("")

    def _type(self, name: str, number: str) -> None:
        typed = self.typed = Student(name, number, self.student.id, self.student.exported)
        another = self.owner.becomes_another(typed)
        if self.summary.worked_on and (another or (typed.label() and not self.student.label())):
            self.message = messages.whose_work(self.student.label())
            return
        if another:
            typed.id, typed.exported = "", -1
        self.student, self.message = typed, ""
        self.ask("edited")

    def asks_whose(self) -> bool:
        """Nothing goes in or out under a new name until it is known whose the work is."""
        if self.typed is not self.student:
            self.message = messages.whose_work(self.student.label())
            self.ask("focus", '[data-click="answer"]')
        return self.typed is not self.student

    def _newcomer(self) -> Student:
        """What was typed over the earlier student's name and number, and nothing of theirs."""
        typed, earlier = self.typed, self.student
        name = "" if typed.name == earlier.name else typed.name
        return Student(name, "" if typed.number == earlier.number else typed.number)

    # What the bridge tells it

    def do_student(self, student: Student) -> None:
        self.student = self.typed = self.owner = student
        self.ask("edited")

    def do_summary(self, summary: Summary) -> None:
        self.summary = summary

    def do_tell(self, message: str) -> None:
        self.message = message

    def do_exported(self, export: tuple[str, Student]) -> None:
        self.do_student(export[1])
        self.message = messages.exported(export[0], bool(self.student.label()))

    def do_exported_to_leave(self, export: tuple[str, Student]) -> None:
        typed, asking = self.typed, self.typed is not self.student
        self.do_student(export[1])
        self.typed = typed if asking else self.typed
        self.message = messages.clear_after_export(export[0])


def field(label: str, action: str, value: str) -> str:
    field = tag(
        "input",
        type="text",
        class_="sl-text-field",
        value=value,
        maxlength=MAX_NAME,
        autocomplete="off",  # or a shared computer would offer the last student's
        data_input=action,
        data_change="typed",
    )
    return escape(label) + field
