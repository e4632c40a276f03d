"""One lecture, from Present to Escape: what each key and button does."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import js

from splitlab.browser import site
from splitlab.browser.host import running
from splitlab.browser.keys import key_name
from splitlab.browser.lecture import address
from splitlab.browser.lecture.notes import Notes
from splitlab.browser.lecture.qr import QrCode
from splitlab.browser.lecture.slides import notes_of, place_of, slides_in
from splitlab.browser.lecture.stage import Stage
from splitlab.browser.lecture.stand_ins import StandIns
from splitlab.browser.scope import Scope
from splitlab.saved_work import links
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.browser.host import Host
    from splitlab.browser.lecture.slides import Slide

# Whatever has the focus.
CLICKER = {
    "PageDown": "forward",
    "PageUp": "back",
    "Shift+PageDown": "next_slide",
    "Shift+PageUp": "previous_slide",
}
# Unless the focus is on something that uses keys.
KEYS = {
    "ArrowRight": "forward",
    " ": "forward",
    "ArrowLeft": "back",
    "Home": "first",
    "End": "last",
    "n": "notes",
    "q": "qr",
    "f": "screen",
}
USES_KEYS = "splitlab-block, input, select, textarea, video, audio, [contenteditable]"
POLL_MS, MAX_POLLS = 50, 200  # for a slide's block to start
BELOW_HEADER = 72


def begin(control: Any) -> None:
    """What the loader calls. `control` is the page's `<splitlab-present>`."""
    site.learn_words()
    article = control.closest("article, [role=main], main") or control.parentElement
    slides = slides_in(article)
    if slides:
        lecture = Lecture(article, slides, site.read("lecture.json"))
        control.stop = lecture.stop
        lecture.callback(lecture.start)()
    else:
        address.keep(None)
        control.querySelector("[role=status]").textContent = say("This lesson has no slides.")


class Lecture(Scope):
    def __init__(self, article: Any, slides: list[Slide], files: dict[str, str]) -> None:
        self.stage = Stage(slides, files["stage"])
        super().__init__(self.stage.root)
        self.article, self.slides = article, slides
        self.stand_ins = StandIns(article)
        self.notes = Notes(files["notes"])
        self.qr_script = files["qr"]
        self.qr: QrCode | None = None
        self.place = 0
        self.steps: list[int] = []  # those that wait for the slide's block to start
        self.watcher = js.ResizeObserver.new(self.callback(self._on_growth))

    def start(self) -> None:
        for slide in self.slides:
            slide.lend(slide.frame.firstElementChild)
        self.stand_ins.step_in()
        self.stage.open(self.slides)
        self.listen(js.window, "keydown", self._on_key, capture=True)
        self.listen(js.window, "resize", lambda _: self.stage.fit())
        self.listen(js.window, "pagehide", lambda _: self.notes.close())
        self.listen(self.root, "click", self._on_click)
        self.listen(self.root, "keydown", lambda event: event.stopPropagation())
        menu = self.stage.part("list")
        self.listen(menu, "change", lambda _: self.go_to(menu.selectedIndex))
        self.go_to(self._first_place())

    def stop(self) -> None:
        """Puts the lesson back together. The reader may have left it already."""
        if self.alive:
            super().stop()
            self.watcher.disconnect()
            self.notes.close()
            if getattr(js.document, "fullscreenElement", None):
                js.document.exitFullscreen()
            self.stand_ins.step_out()
            for slide in self.slides:
                slide.give_back()
            self.root.remove()
            self.stand_ins.release()

    def fail(self, error: Exception) -> None:
        sys.print_exception(error, sys.stderr)  # type: ignore[attr-defined]
        self.do_leave()

    # Moving

    def go_to(self, place: int) -> None:
        self._close_qr()
        self.place = min(max(place, 0), len(self.slides) - 1)
        slide = self.slides[self.place]
        self.stage.show(slide, self.place)
        self.watcher.disconnect()
        self.watcher.observe(slide.frame.firstElementChild)
        address.keep(self.place)
        self._show_notes()
        self._when_started()

    def step(self, by: int) -> None:
        self._close_qr()
        self.steps.append(by)
        if len(self.steps) == 1:
            self._when_started()

    def _when_started(self, polls: int = 0) -> None:
        """A step taken before the block runs would pass over its answer or its replay."""
        block = self.slides[self.place].block()
        if block and block.dataset.state == "static" and polls < MAX_POLLS:
            self.after(POLL_MS, "start", lambda: self._when_started(polls + 1))
            return
        host = self._host()
        if host and not host.widget.on_slide:
            host.widget.on_slide = True
            self._redraw(host)
        while self.steps:
            by = self.steps.pop(0)
            if host and host.callback(host.widget.walk)(by):
                self._redraw(host)
            elif 0 <= self.place + by < len(self.slides):
                self.go_to(self.place + by)  # which takes the steps that remain
                return

    def _redraw(self, host: Host) -> None:
        host.callback(host.draw)()
        self.stage.fit()

    def _host(self) -> Host | None:
        block = self.slides[self.place].block()
        return next((host for host in running if host.root.isSameNode(block)), None)

    def _first_place(self) -> int:
        asked = address.slide_asked_for()
        return (self._place_named(js.location.hash) if asked is None else asked) or 0

    def _place_named(self, fragment: str) -> int | None:
        name = links.block_of(fragment) if fragment.startswith(links.MARK) else fragment
        target = js.document.getElementById(address.id_in(name)) if name else None
        return place_of(target, self.slides) if target else None

    # Commands

    def do_forward(self) -> None:
        self.step(1)

    def do_back(self) -> None:
        self.step(-1)

    def do_next_slide(self) -> None:
        self.go_to(self.place + 1)

    def do_previous_slide(self) -> None:
        self.go_to(self.place - 1)

    def do_first(self) -> None:
        self.go_to(0)

    def do_last(self) -> None:
        self.go_to(len(self.slides) - 1)

    def do_screen(self) -> None:
        if getattr(js.document, "fullscreenElement", None):
            js.document.exitFullscreen()
        elif getattr(js.document, "fullscreenEnabled", False):
            js.document.documentElement.requestFullscreen().catch(js.Boolean)  # it may refuse

    def do_notes(self) -> None:
        if self.notes.is_open():
            self.notes.window.focus()
        elif self.notes.open():
            self.listen(self.notes.window, "keydown", self._on_key)  # the clicker follows the focus
            self.listen(self.notes.window, "click", self._on_click)
            self._show_notes()
        else:
            refusal = say("The browser blocked the notes. Allow pop-up windows for this site.")
            self.stage.part("section").textContent = refusal

    def do_qr(self) -> None:
        if not self._close_qr():
            self.qr = QrCode(self, self.qr_script, self.slides[self.place].anchor(), self._host())
            self.qr.open()

    def do_leave(self) -> None:
        self.stop()
        address.keep(None)
        element = self.slides[self.place].elements[0]
        fold = element.closest("details")
        while fold:
            fold.open, fold = True, fold.parentElement.closest("details")
        element = element.closest(".tabbed-set") or element  # its own tab may be closed
        top = js.scrollY + element.getBoundingClientRect().top - BELOW_HEADER
        js.scrollTo(0, top if self.place else 0)
        if not element.hasAttribute("tabindex"):
            element.tabIndex = -1
        site.focus(element, visibly=False)

    def _close_qr(self) -> bool:
        """True if it was open."""
        qr, self.qr = self.qr, None
        if qr:
            qr.close()
        return qr is not None

    def _show_notes(self) -> None:
        if self.notes.is_open():
            slide, following = (self.slides + [None])[self.place : self.place + 2]
            assert slide
            self.notes.show(self.place, self.slides, notes_of(slide, following, self.article))

    # Events

    def _on_key(self, event: Any) -> None:
        key = key_name(
            event.key or "", event.ctrlKey or event.metaKey, event.altKey, event.shiftKey
        )
        users = USES_KEYS + (", button, summary" if key == " " else "")
        command = CLICKER.get(key)
        if key in KEYS and not event.target.closest(users):
            command = KEYS[key]
        if command and not event.isComposing:
            event.preventDefault()
            event.stopPropagation()
            getattr(self, "do_" + command)()
        elif key == "Escape" and not event.isComposing:
            self._on_escape(event)
        elif not self.root.contains(event.target):
            event.stopPropagation()  # or Material would search on "s" and turn the page on "p"

    def _on_escape(self, event: Any) -> None:
        """It first closes what is open. A block says that it did so by `preventDefault`."""
        if self._close_qr():
            event.preventDefault()
        elif not event.target.closest("details.sl-menu[open]"):
            self.after(0, "escape", lambda: None if event.defaultPrevented else self.do_leave())

    def _on_click(self, event: Any) -> None:
        button, link = event.target.closest("[data-command]"), event.target.closest("a[href]")
        if button:
            getattr(self, "do_" + button.dataset.command)()
        elif link and not link.hasAttribute("download"):
            event.preventDefault()
            event.stopPropagation()  # or instant navigation would follow it
            self._follow(js.URL.new(link.getAttribute("href"), js.location.href))

    def _follow(self, link: Any) -> None:
        """To the slide that it names. Any other opens beside the lecture."""
        here = link.origin + link.pathname == js.location.origin + js.location.pathname
        place = None
        if here and not link.hash.startswith(links.MARK):
            place = self._place_named(link.hash)
        if place is None:
            link.searchParams.delete(address.NAME)
            js.window.open(link.href, "_blank", "noopener")
        else:
            self.go_to(place)

    def _on_growth(self, *_: Any) -> None:
        """On the next frame: resizing what is observed, now, would count as an endless loop."""
        js.requestAnimationFrame(self.callback(lambda _: self.stage.fit(may_grow=False)))
