"""Makes a kind of block from one folder of a course's blocks/."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterator
from importlib import import_module
from typing import TypeVar

from splitlab.assets.course_code import CourseCode
from splitlab.assets.modules import Modules
from splitlab.authoring.block import Block, Options
from splitlab.authoring.mistakes import CourseError, Mistake
from splitlab.course.own.block import OwnBlock
from splitlab.course.own.faults import FOLDER, at_definition, described, in_own_code
from splitlab.course.own.portability import unportable
from splitlab.kit import Widget

T = TypeVar("T")
# What Splitlab hands to each method that it calls. An action gets a value.
PARAMETERS = {
    **dict.fromkeys(("__init__", "start", "draw", "controls", "caption", "solved"), ()),
    **dict.fromkeys(("press", "drag"), ("x", "y")),
    "prepare": ("lesson",),
}


def load_kind(code: CourseCode, kind: str) -> type[Block]:
    """Raises CourseError."""
    module = f"{code.package}.{kind}"
    if f"{kind}/widget.py" not in code.files:
        message = "This kind of block has nothing to draw it. Add a widget.py beside this file."
        raise CourseError([Mistake(f"{FOLDER}/{kind}/options.py", 1, message)])
    in_page = Modules().closure([f"{module}.widget"])
    if mistakes := list(
        unportable([each for each in in_page if each.name.startswith(code.package)])
    ):
        raise CourseError(mistakes)
    widget = _class_in(f"{module}.widget", Widget)
    if widget.draw is Widget.draw:
        raise CourseError([at_definition(widget, "This widget has no method `draw`. Add one.")])
    has_options = f"{kind}/options.py" in code.files
    options = _class_in(f"{module}.options", Options) if has_options else Options
    if mistakes := [*_uncallable(widget), *_uncallable(options)]:
        raise CourseError(mistakes)
    return _joined(kind, options, widget)


def unreadable(code: CourseCode) -> list[Mistake]:
    """The files that are no Python at all, and the style sheets that are no text."""
    mistakes = []
    for name, source in code.files.items():
        try:
            text = source.decode("utf-8-sig") if name.endswith((".py", ".css")) else ""
            ast.parse(text if name.endswith(".py") else "")
        except UnicodeDecodeError as error:
            line = source.count(b"\n", 0, error.start) + 1
            message = "This file is not UTF-8. Save it again, choosing that encoding."
            mistakes.append(Mistake(f"{FOLDER}/{name}", line, message))
        except (SyntaxError, ValueError) as error:
            line, reason = getattr(error, "lineno", None) or 1, error.args[0].rstrip(".")
            mistakes.append(Mistake(f"{FOLDER}/{name}", line, f"This is not Python: {reason}."))
    return mistakes


def _class_in(module: str, base: type[T]) -> type[T]:
    """The last that the file defines, as Python puts the parts before the whole."""
    file = "/".join([FOLDER, *module.split(".")[1:]]) + ".py"
    try:
        members = vars(import_module(module)).values()
    except (Exception, SystemExit) as error:
        mistake = in_own_code(error) or Mistake(file, 1, described(error, module))
        raise CourseError([mistake]) from None
    defined = [each for each in members if isinstance(each, type) and each.__module__ == module]
    if found := [each for each in defined if issubclass(each, base)]:
        return found[-1]
    message = f"No class here is derived from `splitlab.kit.{base.__name__}`. Add one."
    raise CourseError([Mistake(file, 1, message)])


def _uncallable(defined: type) -> Iterator[Mistake]:
    for name in dir(defined):
        method = inspect.getattr_static(defined, name, None)
        given = ("value",) if name.startswith("do_") else PARAMETERS.get(name)
        is_called = (name == "prepare") == issubclass(defined, Options)
        if given is not None and is_called and inspect.isfunction(method):
            try:
                inspect.signature(method).bind("self", *given)
            except TypeError:
                wanted = f"def {name}({', '.join(['self', *given])}):"
                yield at_definition(method, f"Splitlab cannot call this. Write `{wanted}`.")


def _joined(kind: str, options: type[Options], widget: type[Widget]) -> type[Block]:
    ours = {*dir(OwnBlock), *OwnBlock.model_fields} - {*dir(Options), "prepare"}
    if taken := sorted(ours & {*dir(options), *options.model_fields}):
        message = f"Every block has a `{taken[0]}` of Splitlab's. Give yours another name."
        raise CourseError([at_definition(options, message)])
    bases = (OwnBlock,) if options is Options else (options, OwnBlock)
    members = {"own_kind": kind, "own_widget": widget, "__module__": options.__module__}
    try:
        model: type[Block] = type(f"{kind.capitalize()}Block", bases, members)
        model.model_rebuild()
    except Exception as error:
        raise CourseError([at_definition(options, described(error, options.__module__))]) from None
    return model
