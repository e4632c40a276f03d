"""Calls between the tests' interpreter and the student's.

Data crosses as a copy. A function, or an object of the student's own class, stays where it is,
and the other side gets a stand-in. Whatever the student's side sends may be forged, which gains
it nothing: it could have returned the same values.
"""

from __future__ import annotations

import builtins
import inspect
import json
import operator
from collections.abc import Callable
from typing import Any

from splitlab.grading import limits
from splitlab.grading.crossing import Codec, overwrite
from splitlab.words import say

Json = dict[str, Any]
Ask = Callable[[str], str]  # sends a message across, and waits for the reply

_BINARY = "eq ne lt le gt ge add sub mul truediv matmul getitem setitem contains"
OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in [*_BINARY.split(), "call", "neg", "abs"]},
    **{f.__name__: f for f in (getattr, setattr, len, iter, bool, str, float, int)},
    "instancecheck": lambda kind, value: isinstance(value, kind),
}
HALTS = {"time": limits.OutOfTime, "memory": limits.OutOfMemory}


class NotPlain(TypeError, AttributeError):  # the second, for `hasattr`
    def __init__(self, kind: str) -> None:
        super().__init__(say("Only plain data and arrays can be checked, not “{kind}”.", kind=kind))


class StandIn:
    """For an object on the other side. Each name in OPERATIONS is added as a special method."""

    _border: Border
    _kind: str

    def __init__(self, border: Border, kind: str) -> None:
        vars(self).update(_border=border, _kind=kind)

    def __repr__(self) -> str:
        return f"<{self._kind}>"

    def __deepcopy__(self, _: object) -> StandIn:
        return self


def _forwarding(operation: str) -> Callable[..., Any]:
    def method(self: StandIn, /, *arguments: Any, **keywords: Any) -> Any:
        return self._border.operate(operation, self, arguments, keywords)

    return method


for _operation in OPERATIONS:
    setattr(StandIn, f"__{_operation}__", _forwarding(_operation))


class Border(Codec):
    """One side's end. Both sides have run the setup, so its classes are known by name."""

    def __init__(self, ask: Ask, given: dict[str, Any]) -> None:
        self._ask = ask
        self._classes = {name: kind for name, kind in given.items() if isinstance(kind, type)}
        self._mine: list[Any] = []
        self._theirs: dict[int, Any] = {}  # stand-ins, by their object's number over there
        self._numbers: dict[int, int] = {}  # the same numbers, by each stand-in's id

    def operate(self, operation: str, target: Any, arguments: tuple[Any, ...], named: Json) -> Any:
        sent = (*arguments, *named.values())
        request = {
            "operation": operation,
            "target": self._numbers[id(target)],
            "arguments": self._encode_all(sent),
            "keywords": list(named),
        }
        reply = json.loads(self._ask(json.dumps(request | self.enclosures())))
        self.check_for_halt(reply)
        self.receive(reply)
        for index, changed in reply["changed"]:
            overwrite(sent[index], self.decode(changed))
        if "error" in reply:
            raise self.rebuilt(reply["error"])
        return sent[reply["argument"]] if "argument" in reply else self.decode(reply["value"])

    def check_for_halt(self, reply: Json) -> None:
        """Whoever carries the messages says so, once the other side has been stopped."""
        if "halt" in reply:
            raise HALTS.get(reply["halt"], limits.Crashed)

    def serve(self, message: str) -> str:
        """Carry out the other side's `operate`."""
        request = json.loads(message)
        self.receive(request)
        sent: list[Any] = []
        reply: Json = {"changed": []}
        try:
            sent = self._decode_all(request["arguments"])
            count = len(sent) - len(request["keywords"])
            named = dict(zip(request["keywords"], sent[count:]))
            operation = self.operation(request["operation"])
            value = operation(self._mine[request["target"]], *sent[:count], **named)
            same = [index for index, argument in enumerate(sent) if argument is value]
            reply |= {"argument": same[0]} if same else {"value": self._encode_whole(value)}
        except BaseException as error:
            reply["error"] = self.told(error)
        for index, (argument, before) in enumerate(zip(sent, request["arguments"])):
            if type(before) is list and (after := self._encode_whole(argument)) != before:
                reply["changed"].append([index, after])
        return json.dumps(reply | self.enclosures())

    def operation(self, name: str) -> Callable[..., Any]:
        """What the other side may do to an object of this one."""
        return OPERATIONS[name]

    def enclosures(self) -> Json:
        """What goes with every message."""
        return {}

    def receive(self, message: Json) -> None:
        """Take the other side's enclosures."""

    # Exceptions

    def told(self, error: BaseException) -> Json:
        words = [word for word in error.args if type(word) in (str, int)]
        return {"kind": _lineage(type(error)), "words": words}

    def rebuilt(self, told: Json) -> Exception:
        kind = self._exception_class(*told["kind"])
        error: Exception = kind.__new__(kind)
        error.args = tuple(told["words"])
        return error

    def _exception_class(self, name: str, base: str) -> Any:
        known = self._classes.get(name) or getattr(builtins, name, None)
        if _is_exception_class(known):
            return known
        parent = getattr(builtins, base, None)
        bases: Any = (parent if _is_exception_class(parent) else Exception,)
        return self._classes.setdefault(name, type(name, bases, {}))

    # What is no plain data

    def is_of_setup(self, kind: type) -> bool:
        return self._classes.get(kind.__name__) is kind

    def encode_object(self, value: Any) -> list[Any]:
        kind = type(value)
        if id(value) in self._numbers:
            return ["yours", self._numbers[id(value)]]
        if _is_exception_class(value):
            return ["exception", *_lineage(value)]
        if self.is_of_setup(kind) and hasattr(value, "__dict__"):
            return ["instance", kind.__name__, self.encode(vars(value))]
        return self._lend(value)

    def decode_object(self, kind: str, *parts: Any) -> Any:
        if kind == "yours":
            return self._mine[parts[0]]
        if kind == "exception":
            return self._exception_class(*parts)
        if kind == "instance":
            instance: Any = object.__new__(self._classes[parts[0]])
            for name, value in self.decode(parts[1]).items():
                if not callable(getattr(type(instance), name, None)):  # or it hides a method
                    vars(instance)[name] = value
            return instance
        number, name, doc = parts
        if number not in self._theirs:
            made = self._function(str(name), doc) if kind == "function" else StandIn(self, name)
            self._theirs[number], self._numbers[id(made)] = made, number
        return self._theirs[number]

    def _encode_whole(self, value: Any) -> Any:
        try:
            return self.encode(value)
        except RecursionError:  # it holds itself
            return self._lend(value)

    def _lend(self, value: Any) -> list[Any]:
        number = next((n for n, mine in enumerate(self._mine) if mine is value), len(self._mine))
        self._mine[number : number + 1] = [value]
        if callable(value) and not isinstance(value, type) and hasattr(value, "__name__"):
            return ["function", number, value.__name__, inspect.getdoc(value)]
        return ["object", number, type(value).__name__, None]

    def _function(self, name: str, doc: str | None) -> Callable[..., Any]:
        def function(*arguments: Any, **keywords: Any) -> Any:
            return self.operate("call", function, arguments, keywords)

        function.__name__, function.__doc__ = name, doc
        return function


def _is_exception_class(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, Exception)


def _lineage(kind: type) -> list[str]:
    """Its name, and that of the built-in class from which it comes."""
    return [kind.__name__, next(k.__name__ for k in kind.__mro__ if k.__module__ == "builtins")]
