"""What the room sees: one slide at a time, as large as fits, above a bar of controls."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

from splitlab.browser import site
from splitlab.browser.lecture.slides import plain_text
from splitlab.drawing.markup import escape, tag
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.browser.lecture.slides import Slide

WIDTH, HEIGHT = 1280, 720  # the window for which the style sheet's sizes are meant
LEAST_SCALE = 0.55  # in a small window
LEAST_TEXT = 18  # pixels, at that size. What does not fit even so scrolls
SHRINK = 0.96
FULL = "data-full"  # a block may then scroll some of its parts, and keep the others in view


class Stage:
    def __init__(self, slides: list[Slide], style: str) -> None:
        self.root = js.document.createElement("main")
        self.root.className = "sl-lecture md-typeset"
        frame = tag("section", tag("div"), class_="sl-slide", tabindex=-1, inert=True)
        frames = tag("div", frame * len(slides), class_="sl-slides")
        self.root.innerHTML = tag("style", style) + frames + _bar(slides)
        for slide, element in zip(slides, self.root.querySelectorAll(".sl-slide")):
            slide.frame = element
            element.dataset.look = slide.look
            element.setAttribute("aria-label", slide.title)
        self.shown: Slide | None = None
        self.scale = 1.0

    def open(self, slides: list[Slide]) -> None:
        js.document.body.prepend(self.root)
        for slide in slides:
            if slide.look == "block":  # which looks at its size when it starts
                _fit(slide.frame, None)

    def show(self, slide: Slide, place: int) -> None:
        if self.shown:
            self.shown.frame.removeAttribute("data-slide")
            self.shown.frame.inert = True
        self.shown = slide
        slide.frame.dataset.slide = place + 1
        slide.frame.inert = False
        site.focus(slide.frame, visibly=False)
        section = slide.section if slide.look != "heading" else None
        self.part("section").textContent = plain_text(section) if section else ""
        self.part("number").textContent = place + 1
        self.part("list").selectedIndex = place
        self.fit()

    def fit(self, may_grow: bool = True) -> None:
        if self.shown:
            self.scale = _fit(self.shown.frame, None if may_grow else self.scale)

    def part(self, name: str) -> Any:
        return self.root.querySelector(".sl-lecture-" + name)


def _fit(frame: Any, scale: float | None) -> float:
    """Scales a slide until it fits: down from `scale`, or with None from its largest."""
    if scale and frame.hasAttribute(FULL):
        return scale
    frame.removeAttribute(FULL)
    content, afresh = frame.firstElementChild, scale is None
    window = max(min(js.innerWidth / WIDTH, js.innerHeight / HEIGHT), LEAST_SCALE)
    style = js.getComputedStyle(content)
    least = window * LEAST_TEXT / float(style.fontSize.replace("px", ""))
    size = scale or float(window * float(style.getPropertyValue("--sl-enlarge")))
    while not _fits(frame, size):
        if size <= least:
            frame.setAttribute(FULL, "")
            break
        size = max(size * SHRINK, least)
    spare = frame.clientHeight - content.offsetHeight * size
    if afresh or spare < content.offsetTop:  # else it stays put under the pointer
        content.style.top = "%dpx" % max(spare / 2, 0)
    return size


def _fits(frame: Any, scale: float) -> bool:
    """The style sheet lays it out so wide that, once scaled, it fills the frame."""
    content, room = frame.firstElementChild, int(frame.offsetHeight / scale)
    frame.style.setProperty("--sl-scale", str(scale))
    frame.style.setProperty("--sl-room", "%dpx" % room)
    return bool(content.offsetHeight <= room and content.scrollWidth <= content.offsetWidth + 1)


def command(label: str, name: str, **attributes: object) -> str:
    """A button that calls the lecture's `do_NAME`."""
    return tag("button", escape(label), type="button", data_command=name, **attributes)


def _bar(slides: list[Slide]) -> str:
    titles = [
        tag("option", escape("%d. %s" % (place + 1, slide.title)))
        for place, slide in enumerate(slides)
    ]
    counter = (
        tag("span", class_="sl-lecture-number")
        + " / %d" % len(slides)
        + tag("select", "".join(titles), class_="sl-lecture-list", aria_label=say("Go to a slide"))
    )
    controls = [
        tag("span", class_="sl-lecture-section", role="status"),
        command(say("Notes"), "notes", aria_keyshortcuts="N"),
        command(say("QR code"), "qr", aria_keyshortcuts="Q"),
        command(say("Full screen"), "screen", aria_keyshortcuts="F"),
        command("‹", "back", aria_label=say("Previous step")),
        tag("span", counter, class_="sl-lecture-counter"),
        command("›", "forward", aria_label=say("Next step")),
        command(say("Exit"), "leave", aria_keyshortcuts="Escape"),
    ]
    return tag("div", "".join(controls), class_="sl-lecture-bar")
