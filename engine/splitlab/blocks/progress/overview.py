"""Every lesson's tasks, and how far each has come."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.trees.numbers import short
from splitlab.ui.marks import marks_text
from splitlab.ui.outline import by_part, meter, states_on, way_on
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.saved_work.records import Spot
    from splitlab.ui.widget import Json

SIGNS = {"passed": "✓", "changed": "!"}


def total(
    pages: list[Json], states: dict[Spot, str], shares: dict[Spot, float], latest: str
) -> str:
    tasks = [(page, task) for page in pages for task in page["tasks"]]
    if not tasks:
        return escape(say("This course has no questions, challenges or exercises yet."))
    done = [_state(page, task, states) for page, task in tasks].count("passed")
    text = say("{done} of {n} done", done=done, n=len(tasks))
    onward = tag("span", escape(say("You have finished the course.")), class_="sl-good")
    way = way_on(pages, states, latest)
    if way:
        onward = _link(*way)
    marks, share = _marks(tasks, shares)
    marks = marks and " " + tag("span", escape(marks), class_="sl-progress-marks sl-muted")
    return tag("div", tag("strong", escape(text)) + marks) + onward + meter(share)


def lessons(pages: list[Json], states: dict[Spot, str], shares: dict[Spot, float]) -> list[str]:
    """In a course with numbered parts, under their titles."""
    in_parts = any(page["part"] and page["number"] is not None for page in pages)
    items = []
    for title, own in by_part(pages):
        if in_parts:
            items.append(_part(title or say("Other pages"), own, states))
        items += [_lesson(page, states, shares) for page in own]
    return items


def _part(title: str, pages: list[Json], states: dict[Spot, str]) -> str:
    own = [state for page in pages for state in states_on(page, states)]
    count = say("{done} of {n} done", done=own.count("passed"), n=len(own))
    heading = tag("strong", escape(title)) + tag("span", escape(count), class_="sl-muted")
    return tag("p", heading, class_="sl-progress-heading sl-progress-part")


def _lesson(page: Json, states: dict[Spot, str], shares: dict[Spot, float]) -> str:
    own = states_on(page, states)
    done = own.count("passed")
    marks, share = _marks([(page, task) for task in page["tasks"]], shares)
    count = marks or say("{done} of {n}", done=done, n=len(own))
    heading = _link(page["title"], page["url"]) + tag("span", escape(count), class_="sl-muted")
    items = [_task(page, task, state, bool(marks)) for task, state in zip(page["tasks"], own)]
    return tag(
        "div",
        tag("div", heading, class_="sl-progress-heading")
        + meter(share)
        + tag("ul", "".join(items), aria_label=page["title"]),
    )


def _state(page: Json, task: Json, states: dict[Spot, str]) -> str:
    return states.get((page["key"], task["id"]), "")


def _marks(tasks: list[tuple[Json, Json]], shares: dict[Spot, float]) -> tuple[str, float]:
    """In words, unless every task counts 1; and as a share."""
    earned = sum([task["marks"] * shares.get((page["key"], task["id"]), 0) for page, task in tasks])
    whole = sum([task["marks"] for _, task in tasks])
    text = say("{earned} of {n} marks", earned=short(earned, 4), n=short(whole))
    is_a_count = earned == int(earned) and all(task["marks"] == 1 for _, task in tasks)
    return "" if is_a_count else text, earned / (whole or 1)


def _task(page: Json, task: Json, state: str, weighted: bool) -> str:
    kind = {"quiz": say("Question"), "exercise": say("Exercise")}.get(
        task["kind"], say("Challenge")
    )
    words = {
        "": say("not started"),
        "started": say("started"),
        "failed": say("not right yet"),
        "partly": say("partly right"),
        "changed": say("changed since you passed it"),
        "passed": say("done"),
    }[state]
    sign = tag("span", SIGNS.get(state, ""), class_="sl-progress-sign", aria_hidden="true")
    facts = [kind, marks_text(task["marks"]), words] if weighted else [kind, words]
    note = tag("small", escape(" · ".join(facts)), class_="sl-muted")
    link = _link(task["title"] or kind, page["url"], task["id"])
    return tag("li", sign + tag("div", link + " " + note), data_progress=state or "none")


def _link(text: str, url: str, anchor: str = "") -> str:
    return tag("a", escape(text), href=url + "#" + anchor if anchor else url)
