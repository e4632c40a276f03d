"""The steps of an import. The worker reads the file; here the student says what to make of it.

Markup and the bridge `tables` name these actions "import_file.VERB", for `do_VERB`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.axes import axis_around
from splitlab.features.files.draft import Draft
from splitlab.features.files.form import form, paste_form
from splitlab.ui.controls import button
from splitlab.words import say, say_count

if TYPE_CHECKING:
    from collections.abc import Callable

    from splitlab.ui.widget import Json


class Importer:
    """`ask` is the widget's. `tables()` gives a `Draft` its `lesson` and `present`.

    `take(changes)` applies the changes of state, or raises ValueError. They are `table`, or for a
    `plot`, `points`, `classes`, `axes` and `target`; any `group_of`; and `criterion` with
    `min_gain` where the student changed between classes and a regression, as `either_kind` allows.
    """

    def __init__(
        self,
        ask: Callable[..., None],
        tables: Callable[[], tuple[Json, Json]],
        take: Callable[[Json], None],
        plot: bool,
        either_kind: bool,
    ) -> None:
        self.ask, self.tables, self.take = ask, tables, take
        self.plot, self.either_kind = plot, either_kind
        self.draft: Draft | None = None
        self.awaiting_paste = False

    def pick_button(self) -> str:
        return button(say("Import CSV"), "import_file.pick")

    def paste_button(self) -> str:
        return button(say("Paste a table"), "import_file.paste")

    def markup(self) -> str:
        return paste_form() if self.awaiting_paste else form(self.draft) if self.draft else ""

    # What the student does

    def do_pick(self, _: str) -> None:
        self.ask("pick_file")

    def do_paste(self, _: str) -> None:
        self.awaiting_paste = True
        self.ask("focus", ".sl-import textarea")

    def do_typed(self, text: str) -> None:
        """Some phones' keyboards insert the clipboard as typing, with no paste event."""
        if "\n" in text.strip():
            self.ask("open_text", text)

    def do_cancel(self, _: str) -> None:
        self.draft, self.awaiting_paste = None, False
        self.ask("forget_file")
        self.ask("focus", '[data-part="tree"]')

    def do_key(self, key: str) -> bool:
        if key == "Escape":
            self.do_cancel("")
        return key == "Escape"

    def do_options(self, _: str) -> None:
        if self.draft:
            self.draft.options_open = not self.draft.options_open

    def do_choose(self, entry: str) -> None:
        self._answer(Draft.choose, entry)

    def do_settle(self, entry: str) -> None:
        self._answer(Draft.settle, entry)
        self.ask("focus", ".sl-import")  # the button goes with its question

    def do_set_option(self, entry: str) -> None:
        self._answer(Draft.set_option, entry)

    def do_use(self, entry: str) -> None:
        """COLUMN'S NUMBER:on, or nothing after the colon to leave the column out."""
        self._answer(lambda d, at, on: d.use(d.answer["columns"][int(at)], bool(on)), entry)

    def do_forget_answers(self, _: str) -> None:
        self._answer(lambda draft, *_: draft.forget_answers(), "")
        self.ask("focus", ".sl-import")

    def do_read(self, deliver: str) -> None:
        if self.draft:
            self.draft.progress, self.draft.failure = 1.0, ""
            self.ask("read_file", self.draft.request(bool(deliver)))

    def _answer(self, change: Callable[[Draft, str, str], None], entry: str) -> None:
        """`entry` is NAME:VALUE."""
        if self.draft:
            name, _, value = entry.partition(":")
            change(self.draft, name, value)
            self.do_read("")

    # What the page reports

    def do_opened(self, name: str) -> None:
        self.draft = Draft(name, self.plot, self.either_kind, *self.tables())
        self.awaiting_paste = False
        self.do_read("")
        self.ask("focus", ".sl-import")

    def do_loading(self, share: float) -> None:
        if self.draft:
            self.draft.progress = share

    def do_failed(self, reason: str) -> None:
        if self.draft:
            self.draft.progress = None
            self.draft.failure = say("The file could not be read. Try a smaller one.")
            if reason == "load":
                self.draft.failure = say("The file reader did not load. Check your connection.")
            self.ask("announce", self.draft.failure)

    def do_answered(self, answer: Json) -> None:
        draft = self.draft
        if not draft:
            return
        draft.answer, draft.choices, draft.progress = answer, answer["choices"], None
        if "problem" in answer:
            self.ask("announce", answer["problem"]["message"])
        elif "data" in answer:
            self._finish(draft, answer.pop("data"))
        else:
            ready = say_count("{n} row is ready.", "{n} rows are ready.", answer["rows"])
            self.ask("announce", ready)

    def _finish(self, draft: Draft, data: Json) -> None:
        regression = draft.choices["regression"]
        try:
            changes: Json = _as_points(data) if self.plot else {"table": data}
            if "groups" in draft.answer:
                changes["group_of"] = draft.answer.pop("groups")
            if regression != self.tables()[1]["regression"]:
                changes["criterion"] = "squared_error" if regression else "entropy"
                changes["min_gain"] = 0.0  # its unit changes
            self.take(changes)
        except (ValueError, OverflowError):
            draft.failure = say("The file's names or numbers are too large to draw.")
            return
        self.do_cancel("")
        news = say("Imported {name}. Undo brings the earlier data back.", name=draft.name)
        self.ask("notify", news)


def _as_points(data: Json) -> Json:
    points, classes = data["points"], data["classes"] or [""]
    axes = [
        axis_around([point[at] for point in points], *data[name]) for at, name in enumerate("xy")
    ]
    return {"points": points, "classes": classes, "axes": axes, "target": data["target"]}
