"""How the class did. It names no student, so that it can be shown to them."""

from __future__ import annotations

from collections import Counter
from math import ceil
from statistics import fmean, median

from splitlab.drawing.markup import tag
from splitlab.marking.assignment import Paper, Task
from splitlab.marking.pages import bar, page, text
from splitlab.marking.report import figure
from splitlab.marking.tally import Mistake, Tally, TaskTally
from splitlab.trees.numbers import percent
from splitlab.words import say

MAX_COLUMNS = 13
MAX_MISTAKES = 8
MAX_ANSWERS = 5


def class_page(tally: Tally, paper: Paper, language: str) -> str:
    size, tasks = len(tally.totals), list(enumerate(paper.tasks.values(), 1))
    rows = [_overview_row(n, task, tally.tasks[task.id], size) for n, task in tasks]
    everyone = sum((each.standings for each in tally.tasks.values()), Counter[str]())
    parts = [
        _header(tally, paper),
        tag("section", text("h2", say("Students by total marks")) + _histogram(tally, paper)),
        tag("section", text("h2", say("Share who got it right")) + "".join(rows) + _key(everyone)),
        *(_section(n, task, tally.tasks[task.id], size) for n, task in tasks),
    ]
    return page(language, f"{paper.title} · {say('The class')}", "".join(parts))


def _header(tally: Tally, paper: Paper) -> str:
    waiting = sum(each.standings["waiting"] for each in tally.tasks.values())
    facts = {
        say("Students"): str(len(tally.totals)),
        say("Mean"): f"{_rounded(fmean(tally.totals))} / {paper.out_of()}",
        say("Median"): f"{_rounded(median(tally.totals))} / {paper.out_of()}",
    }
    facts |= {say("Unmarked answers"): str(waiting)} if waiting else {}
    cells = [tag("div", text("dt", name) + text("dd", value)) for name, value in facts.items()]
    heading = text("p", say("The class"), "kind") + text("h1", paper.title)
    return tag("header", heading + tag("dl", "".join(cells)))


def _histogram(tally: Tally, paper: Paper) -> str:
    """A column holds the totals from its label up to the next one's."""
    step = max(1, ceil(paper.out_of() / (MAX_COLUMNS - 1)))
    counts = Counter(int(total // step) for total in tally.totals)
    columns = []
    for at in range(max(int(paper.out_of() // step), *counts) + 1):
        height = f"height:{7 * counts[at] / max(counts.values()):.2f}rem"
        label = f"{at * step}{'+' * (step > 1 and at * step < paper.out_of())}"
        column = text("b", str(counts[at] or "")) + tag("i", style=height) + text("span", label)
        columns.append(tag("div", column))
    return tag("div", "".join(columns), class_="histogram")


def _names() -> dict[str, str]:
    return {
        "right": say("Full marks"),
        "partly": say("Part marks"),
        "wrong": say("No marks"),
        "waiting": say("Unmarked"),
        "blank": say("Not answered"),
    }


def _key(standings: Counter[str], with_counts: bool = False) -> str:
    items = [
        text("span", f"{label} {standings[name]}" if with_counts else label, name)
        for name, label in _names().items()
        if standings[name]
    ]
    return tag("p", "".join(items), class_="key")


def _stack(tally: TaskTally, size: int) -> str:
    return bar({name: tally.standings[name] / size for name in _names()})


def _row(label: str, chart: str, share: float | None) -> str:
    value = text("b", "–" if share is None else percent(share))
    return tag("div", tag("div", label) + chart + value, class_="row")


def _overview_row(number: int, task: Task, tally: TaskTally, size: int) -> str:
    link = tag("a", text("span", f"{number}. {task.title or task.id}"), href=f"#task-{number}")
    share = None if tally.standings["waiting"] else tally.standings["right"] / size
    return _row(link, _stack(tally, size), share)


def _section(number: int, task: Task, tally: TaskTally, size: int) -> str:
    mean = "?" if tally.standings["waiting"] else _rounded(tally.marks / size)
    marks = text("span", f"{say('Mean')} {mean} / {figure(task.marks)}", "marks")
    blanks = [
        _row(blank["label"], bar({"right": share}), share)
        for place, blank in enumerate(task.spec.get("blanks", []))
        for share in [tally.right_blanks[place] / size]
    ]
    parts = [
        tag("h2", text("span", f"{number}. {task.title or task.id}") + marks),
        _stack(tally, size) + _key(tally.standings, with_counts=True),
        text("h3", say("Share who got it right")) + "".join(blanks) if blanks else "",
    ]
    if tally.mistakes:
        mistakes = sorted(tally.mistakes.values(), key=lambda m: (-m.students, m.advice))
        parts.append(text("h3", say("Commonest mistakes")))
        parts += [_mistake(each, size) for each in mistakes[:MAX_MISTAKES]]
    return tag("section", "".join(parts), id=f"task-{number}")


def _mistake(mistake: Mistake, size: int) -> str:
    commonest = sorted(mistake.answers.items(), key=lambda each: (-each[1], each[0]))
    answers = [
        tag("li", tag("div", answer) + text("span", f"×{times}", "sl-muted"))
        for answer, times in commonest[:MAX_ANSWERS]
    ]
    advice = mistake.advice or text("span", say("No known mistake"), "sl-muted")
    share = mistake.students / size
    row = _row(advice, bar({"wrong": share}), share)
    return tag("div", row + (tag("ul", "".join(answers)) if answers else ""), class_="mistake")


def _rounded(marks: float) -> float:
    return figure(round(marks, 1))
