"""The two blocks that the build adds to a page to hand in: its signature, and its button."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from splitlab.assets.page import PageAssets, off_slides
from splitlab.blocks.handin.widget import HAND_IN_BLOCK, SIGNATURE
from splitlab.course.building import Result
from splitlab.course.page import PLACE, Page
from splitlab.saved_work.revisions import HAND_IN
from splitlab.ui.widget import Widget, create


def signature(page: Page, names: Sequence[str], count: int) -> Widget:
    """`names` are the page's, today's first, and `count` is how many variants it has."""
    spec = {"id": SIGNATURE, "pages": [*names], "tasks": [*_tasks(page)]}
    return create("signature", spec | {"variants": count, "variant": page.variant})


def hand_in_button(page: Page, key: str, language: str) -> Widget:
    tasks = [
        [name, result.live.kind, result.built.task]
        for name, result in _tasks(page).items()
        if result.live and result.built
    ]
    spec = {"id": HAND_IN_BLOCK, "page": key, "language": language, "tasks": tasks}
    return create("handin", spec | {"variant": page.variant})


def figure_of(widget: Widget, assets: PageAssets) -> str:
    return off_slides(assets.wrap(widget, HAND_IN))


def _tasks(page: Page) -> Mapping[str, Result]:
    blocks = page.handed_out or {}
    shown = {name: blocks[name] for name in PLACE.findall(page.text) if name in blocks}
    return {
        name: each for name, each in shown.items() if each.built and each.built.task is not None
    }
