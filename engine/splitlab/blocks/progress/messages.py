"""What the progress block tells and asks, as markup. An answer comes to `do_answer`."""

from __future__ import annotations

from splitlab.drawing.markup import escape, tag
from splitlab.saved_work.student import clearing_warning, unexported_warning
from splitlab.ui.controls import button
from splitlab.words import in_a_row, say, say_count


def exported(file_name: str, named: bool) -> str:
    lines = [say("Your work is in the file {name}.", name=file_name)]
    if not named:
        lines.append(say("To hand it in, type your name and export it again."))
    return _band(lines)


def imported(outcomes: list[str]) -> str:
    added, replaced, kept = [outcomes.count(o) for o in ("added", "replaced", "kept")]
    lines = [] if outcomes else [say("This browser already has all the work in that file.")]
    if added:
        lines.append(
            say_count("Work on {n} block was added.", "Work on {n} blocks was added.", added)
        )
    if replaced:
        lines.append(
            say_count(
                "In {n} block the file's work is newer or has passed, and is now shown.",
                "In {n} blocks the file's work is newer or has passed, and is now shown.",
                replaced,
            )
        )
    if kept:
        lines.append(
            say_count(
                "In {n} block your work here is newer or has passed, and stays.",
                "In {n} blocks your work here is newer or has passed, and stays.",
                kept,
            )
        )
    if replaced or kept:
        lines.append(say("The other work is kept too: each such block offers to switch to it."))
    return _band(lines)


def refused(reason: str) -> str:
    return _band([say("Nothing was imported."), reason], kind="sl-bad")


def cleared() -> str:
    return _band([say("This browser now holds no work on this course.")])


def whose_work(owner: str) -> str:
    question = say("The work in this browser is that of {owner}. Is it yours?", owner=owner)
    if not owner:
        question = say("This browser already holds work, with no name. Is it yours?")
    lines = [question, say("If it is not, it goes into a file for them, and you start afresh.")]
    return _ask(lines, (say("Yes, it is mine"), "rename"), (say("No, I am someone else"), "leave"))


def name_to_finish() -> str:
    return _band([say("Type your name first, so that the file says whose work it is.")])


def clear_after_export(file_name: str) -> str:
    lines = [
        say("The work is in the file {name}.", name=file_name),
        say("Check that the file has been saved. Then clear this browser."),
    ]
    return _ask(lines, (say("Clear this browser"), "clear"))


def clear_for_another(owner: str, unexported: int) -> str:
    lines = [clearing_warning(owner, unexported)]
    return _ask(lines, (say("Export it first"), "leave"), (say("Clear this browser"), "clear"))


def whose_file(theirs: str, ours: str, unexported: int) -> str:
    question = say(
        "That file holds the work of {other}, but you are {name}. Add it to yours?",
        other=theirs,
        name=ours,
    )
    if not ours:
        question = say(
            "That file holds the work of {other}. Is the work that is already here theirs too?",
            other=theirs,
        )
    lines = [question, unexported_warning(unexported)]
    return _ask(lines, (say("Add it"), "add"), (say("Replace the work here"), "replace"))


def replace_with_file(owner: str, unexported: int) -> str:
    lines = [clearing_warning(owner, unexported)]
    return _ask(lines, (say("Replace the work here"), "replace"))


def _ask(lines: list[str], *answers: tuple[str, str]) -> str:
    everything = list(answers) + [(say("Cancel"), "")]
    return _band(lines, "".join([button(label, "answer", value) for label, value in everything]))


def _band(lines: list[str], buttons: str = "", kind: str | None = None) -> str:
    text = tag("span", escape(in_a_row(*[line for line in lines if line])), class_=kind)
    return tag("div", text + buttons, class_="sl-band sl-row")
