"""What every widget offers to the build, which draws it once, and to the page, which runs it.

Markup names its own events, and the page turns each into a call:

    data-click="NAME"     do_NAME(the element's data-value)
    data-input="NAME"     do_NAME(the field's value), on every keystroke or slider step
    data-change="NAME"    do_NAME(the field's value), at the edit's end; a checkbox gives "" or "on"
                          (a field that has a data-value as well gives DATA-VALUE:VALUE)
    data-hover="NAME"     do_NAME(data-value) on entering or focusing, do_NAME("") on leaving
    data-leave="NAME"     do_NAME(data-value), when the focus leaves the element
    data-keys="NAME"      do_NAME("Ctrl+Shift+ArrowUp"), which returns True if it took the key
    data-surface="NAME"   press, move, release, cancel and hover, with a Pointer
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import tag
from splitlab.saved_work.score import Score
from splitlab.ui.jobs import Jobs
from splitlab.ui.marking import Marking

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Json = dict[str, Any]
    # A list holds one element in each string, and the page replaces only those that changed.
    Parts = dict[str, str | list[str]]


class Pointer:
    """Where a pointer is on a surface: x and y run from 0 to 1, from the top left corner."""

    def __init__(
        self, surface: str, x: float, y: float, size: tuple[float, float], touch: bool, time: float
    ) -> None:
        self.surface = surface
        self.x, self.y = x, y
        self.width, self.height = size  # in CSS pixels
        self.touch = touch
        self.time = time  # in milliseconds
        # Where it has been since the last move. Worked out only for a widget that asks.
        self.trail: Callable[[], list[Pointer]] = list


class Widget:
    kind = ""
    takes_links = False  # whether it opens work that someone has shared
    course_wide: tuple[str, str] | None = None  # where its work is kept, if not with its page

    def __init__(self, spec: Json) -> None:
        self.spec = spec
        self.id: str = spec["id"]
        self.requests: list[tuple[str, tuple[Any, ...]]] = []
        self.jobs = Jobs()
        self.score = Score()  # no part of the snapshot: the page keeps it, and hands it back
        self.debug = False
        self.on_slide = False  # a lecture shows it to a room
        self.hurried = False  # a drag is short of time, and a frame with all the parts will follow

    # What it shows

    def parts(self) -> Parts:
        """The markup of each slot. A slot left out keeps what it shows."""
        raise NotImplementedError

    def layout(self, parts: Parts) -> str:
        """The fixed frame around the slots. Only the build calls this."""
        raise NotImplementedError

    def on_paper(self) -> Parts:
        """What print needs in place of paging and clicking, for the slots marked `data-paper`.
        The build draws them, and the page only when it is printed."""
        return {}

    def attributes(self) -> dict[str, str | None]:
        """Attributes of the block's root element; None removes one."""
        return {}

    def slot_attributes(self) -> dict[str, dict[str, str]]:
        """Attributes that change on a slot's own element, such as a picture's viewBox."""
        return {}

    def detail(self) -> Json | None:
        """The `detail` of the `splitlab:change` event, for widgets that send one."""
        return None

    # What it keeps

    def snapshot(self) -> Json | None:
        """The student's work as JSON, or None while there is none."""
        return None

    def holds_much(self) -> bool:
        """Whether a snapshot may hold a table that is slow to write out."""
        return False

    def restore(self, snapshot: Json) -> None:
        """Take up saved or shared work; `{}` is the lesson's start. It earns nothing, and leaves
        nothing to undo. Raises ValueError, and changes nothing, if it is bad."""
        raise ValueError("this block keeps no work")

    def shows_own_work(self) -> bool:
        """If so, it is printed as the lesson has it, unless the reader chooses otherwise."""
        return not self.course_wide and not (self.score.is_blank() and self.snapshot() is None)

    def result(self) -> str | None:
        """What the progress page counts: "passed", "failed", or None before any verdict."""
        return self.score.result

    def is_right(self) -> bool:
        """Whether the work on show is known to solve the task, whoever made it."""
        return False

    def marking(self) -> Marking:
        """What the work on show earns, whatever the page has said of it. It changes nothing."""
        return Marking([], int(self.is_right() and not self.origin()))

    def origin(self) -> str:
        """The shown answer that the work on show grew out of, if any: "solution" or "link"."""
        return ""

    def disown(self, origin: str) -> None:
        """The work just restored came by a "link", or may be the "solution". If it is an answer,
        nothing that grows out of it may pass."""

    def set_aside(self, snapshot: Json | None) -> None:
        """Have this work kept, as the edit under way replaces it whole."""
        if snapshot is not None:
            self.ask("set_aside", snapshot)

    # What happens to it

    def act(self, action: str, value: Any = "") -> bool:
        return bool(getattr(self, "do_" + action)(value))

    def walk(self, by: int) -> bool:
        """A lecturer's step forward (1) or back (-1). False if it has none left that way."""
        return False

    def expects(self, pointer: Pointer) -> bool:
        """Whether a finger that lands here is surely no scroll, and is to `press` at once."""
        return False

    def scrolled_from(self, pointer: Pointer) -> None:
        """A finger that landed here has scrolled the page, and never pressed."""

    def press(self, pointer: Pointer) -> bool:
        """True takes hold of the pointer, so that a finger drags and the page does not scroll.
        A finger presses only once it has rested, set off sideways or lifted."""
        return False

    def move(self, pointer: Pointer) -> None:
        """The pressed pointer moved. Comes at most once a frame."""

    def release(self, pointer: Pointer) -> None:
        """The pressed pointer was lifted."""

    def cancel(self) -> None:
        """The browser took the pressed pointer, to scroll for instance."""

    def hover(self, pointer: Pointer | None) -> None:
        """A mouse passes over a surface, or has left it."""

    def work(self) -> bool:
        """Take one step of its `jobs`. True while more remains."""
        return self.jobs.step()

    def budget_ms(self) -> int:
        """How long the page works on urgent jobs before it draws a frame."""
        return 20

    def spare_ms(self) -> int:
        """And how long on the others, once those are done."""
        return self.budget_ms()

    # What it needs from the page

    def ask(self, request: str, *arguments: Any) -> None:
        """Ask the page for something that needs the browser.

        edited()                     a finished edit: save it and send `splitlab:change`
        announce(text)               tell a screen reader
        notify(text)                 show one line of notice in the block
        later(ms, action, value)     call `act` after a delay
        focus(selector)              move the focus, once the frame is drawn
        download(name, type, text)   copy(text)   share()   embed()   fullscreen()

        Any other request goes to one of the widget's `bridges`.
        """
        self.requests.append((request, arguments))

    def companions(self) -> list[str]:
        """The ids of the blocks that must run on the same page, wherever this one is shown."""
        return []

    def bridges(self) -> list[str]:
        """Modules of `splitlab.browser.bridges` that serve this widget's own requests."""
        return []

    def modules(self) -> list[str]:
        """Modules that this widget loads by name, so that the build ships them with its page."""
        return [_module_of(self.kind)] + [
            "splitlab.browser.bridges." + name for name in self.bridges()
        ]


def load(module: str, name: str) -> Any:
    """Import on demand: a page downloads only the code that its blocks use."""
    return getattr(__import__(module, None, None, [name]), name)


def create(kind: str, spec: Json) -> Widget:
    """The widget of kind "quiz" is the class `Quiz` in `splitlab.blocks.quiz.widget`.
    All of a course's own kinds are run by `Own`."""
    kind = "own" if "own" in spec else kind
    widget: Widget = load(_module_of(kind), kind[0].upper() + kind[1:])(spec)
    return widget


def mark(kind: str, spec: Json, snapshot: Json) -> Marking:
    """What an answer to a task earns. Raises ValueError if it is no answer to this task."""
    widget = create(kind, spec)
    widget.restore(snapshot)
    return widget.marking()


def _module_of(kind: str) -> str:
    return "splitlab.blocks.%s.widget" % kind


def slot(parts: Parts, name: str, element: str = "div", **attributes: object) -> str:
    """The element of a layout that holds one part."""
    part = parts.get(name, "")
    content = part if isinstance(part, str) else "".join(part)
    return tag(element, content, data_slot=name, **attributes)
