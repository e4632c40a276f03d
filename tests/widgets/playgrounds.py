"""A playground without a browser, driven as the page drives it."""

import pickle
from copy import deepcopy
from functools import lru_cache

from splitlab.blocks.playground.gestures import VIEW
from splitlab.blocks.playground.options import PlaygroundBlock
from splitlab.drawing.axes import SIZE
from splitlab.trees.growth import grow
from splitlab.ui.features import Feature
from splitlab.ui.widget import Pointer, create
from splitlab.words import say

SIX = {"red": [[5, 22], [8, 12], [11, 26]], "blue": [[19, 8], [23, 24], [26, 14]]}


class Strict:
    def reject(self, message, *option):
        self.report(message, *option)

    def cached(self, key, compute):
        return compute()

    def seed(self, written, limit):
        return written

    def report(self, message, *option, line=None):
        raise AssertionError(message)


def spec_of(**options):
    """A build works out every slow panel, so each set of options is built once."""
    if "generate" not in options:
        options.setdefault("points", SIX)
    return deepcopy(_built(pickle.dumps({"id": "test", **options}), say("Undo")))


@lru_cache(maxsize=256)
def _built(options, _a_word_of_the_language):
    return PlaygroundBlock.model_validate(pickle.loads(options)).build(Strict()).spec


def source_of(widget):
    widget.act("source.copy")
    return widget.requests.pop()[1][0]


def fresh_tree(widget):
    """Grown with no cache, on a table that is made anew from the state."""
    again = create(widget.kind, widget.spec | {"state": widget.state, "known": {}}).pending
    return grow(again.data, again.model.growth, again.partition.learning, again.model.weights)


def controls_for(**options):
    """All that fit the block's own model, less the slowest."""
    features = create("playground", spec_of(**options, controls=["all"])).cast(Feature)
    slowest = ("model", "compare_models", "learning_curve", "other_models", "shapes")
    return [each.name for each in features if each.name not in slowest]


class Student:
    """One CSS pixel is one pixel of the picture, so a unit of the default axes is 12 px."""

    def __init__(self, **options):
        self.widget = create("playground", spec_of(**options))
        self.time, self.parts = 0, {}
        self.frame()

    def frame(self):
        """Like the page, it keeps what a slot showed until the widget draws that again."""
        self.parts.update(self.widget.at_rest())

    def pointer(self, x, y, touch=False):
        left, top, width, height = VIEW
        plane = self.widget.plot.plane
        across = (x - plane.x.low) / plane.x.span * SIZE
        down = (plane.y.high - y) / plane.y.span * SIZE
        share = (across - left) / width, (down - top) / height
        return Pointer("plot", *share, (width, height), touch, self.time)

    def press(self, x, y, touch=False, after=1000):
        self.time += after
        taken = self.widget.press(self.pointer(x, y, touch))
        self.frame()
        return taken

    def move(self, x, y):
        self.widget.move(self.pointer(x, y))
        self.frame()

    def release(self, x, y):
        self.widget.release(self.pointer(x, y))
        self.frame()

    def click(self, x, y, **how):
        self.press(x, y, **how)
        self.release(x, y)

    def drag(self, start, end):
        self.press(*start)
        self.move(*end)
        self.release(*end)

    def do(self, action, value=""):
        taken = self.widget.act(action, value)
        self.frame()
        return taken

    def keys(self, *keys):
        return [self.do("plot_key", key) for key in keys]

    def sees(self, slot):
        return "".join(self.parts[slot])

    def asked(self, request):
        return [arguments for name, arguments in self.widget.requests if name == request]
