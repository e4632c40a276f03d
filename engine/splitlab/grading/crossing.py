"""Values as JSON, on their way between the tests' interpreter and the student's.

Only the value crosses, never its class: a number that claims to equal everything arrives as the
number that it is. What has no such form is left to a `Border`.
"""

from __future__ import annotations

import sys
from collections import Counter, namedtuple
from collections.abc import Callable, Iterator, Mapping, Set, ValuesView
from fractions import Fraction
from random import Random
from typing import Any

from splitlab.grading.arrays import is_array, loaded_numpy
from splitlab.grading.values import settled

_ATOMS = frozenset([type(None), bool, int, float, str])
_COLLECTIONS: dict[str, Callable[[list[Any]], Any]] = {
    "list": list,
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "iterator": iter,
    "dict": lambda items: dict(zip(items[::2], items[1::2])),
    "counter": lambda items: Counter(dict(zip(items[::2], items[1::2]))),
    "range": lambda items: range(*items),
    "complex": lambda items: complex(*items),
    "fraction": lambda items: Fraction(*items),
    "bytes": bytes,
}


class Codec:
    """An atom is itself, and anything else a list that begins with its kind."""

    def encode(self, value: Any) -> Any:
        if type(value) in _ATOMS:
            return value
        np = loaded_numpy()
        if np and isinstance(value, (np.ndarray, np.generic)):
            return self._encode_array(value)
        for atom in (int, float, str):
            if isinstance(value, atom):
                return value  # JSON drops the subclass
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            return ["record", type(value).__name__, [*value._fields], self._encode_all(value)]
        if parts := _parts(value):
            return [parts[0], self._encode_all(parts[1])]
        if generator := _generator_state(value):
            return ["random", generator[0], self.encode(generator[1])]
        return self.encode_object(value)

    def decode(self, data: Any) -> Any:
        if type(data) in _ATOMS:
            return data
        kind, *parts = data
        if kind in _COLLECTIONS:
            return _COLLECTIONS[kind](self._decode_all(parts[0]))
        if kind == "array":
            return self._decode_array(*parts)
        if kind == "record":
            return namedtuple(parts[0], parts[1], rename=True)(*self._decode_all(parts[2]))
        if kind == "random":
            return _generator(parts[0], self.decode(parts[1]))
        return self.decode_object(kind, *parts)

    def encode_object(self, value: Any) -> list[Any]:
        raise NotImplementedError

    def decode_object(self, kind: str, *parts: Any) -> Any:
        raise NotImplementedError

    def _encode_all(self, items: Any) -> list[Any]:
        return [item if type(item) in _ATOMS else self.encode(item) for item in items]

    def _decode_all(self, items: list[Any]) -> list[Any]:
        return [item if type(item) in _ATOMS else self.decode(item) for item in items]

    def _encode_array(self, value: Any) -> list[Any]:
        array = loaded_numpy().asarray(value)
        content = self._encode_all(array.flat) if array.dtype.hasobject else array.tobytes().hex()
        kind = array.dtype.descr if array.dtype.names else array.dtype.str
        return ["array", kind, list(array.shape), content, is_array(value)]

    def _decode_array(self, kind: Any, shape: list[int], content: Any, whole: bool) -> Any:
        import numpy as np

        dtype = np.dtype(kind if isinstance(kind, str) else [tuple(field) for field in kind])
        if dtype.hasobject:
            array = np.fromiter(self._decode_all(content), object).reshape(shape)
        else:
            array = np.ndarray(shape, dtype, bytearray.fromhex(content))
        return array if whole else array[()]


def _parts(value: Any) -> tuple[str, Any] | None:
    """The kind in `_COLLECTIONS`, and the items from which that makes the value again."""
    if isinstance(value, (list, ValuesView)):
        return "list", value
    if isinstance(value, (tuple, frozenset, bytes)):
        return next(k.__name__ for k in (tuple, frozenset, bytes) if isinstance(value, k)), value
    if isinstance(value, Mapping):
        items = [each for pair in value.items() for each in pair]
        return "counter" if isinstance(value, Counter) else "dict", items
    if isinstance(value, Set):
        return "set", value
    if isinstance(value, range):
        return "range", (value.start, value.stop, value.step)
    if isinstance(value, complex):
        return "complex", (value.real, value.imag)
    if isinstance(value, Fraction):
        return "fraction", value.as_integer_ratio()
    return ("iterator", settled(value)) if isinstance(value, Iterator) else None


def _generator_state(value: Any) -> tuple[str, Any] | None:
    """A generator of random numbers is no more than its state."""
    if type(value) is Random:
        return "Random", value.getstate()
    if (random := sys.modules.get("numpy.random")) is None:
        return None
    if type(value) is random.RandomState:
        return "RandomState", value.get_state()
    if type(value) is random.Generator and type(value.bit_generator) is random.PCG64:
        return "Generator", value.bit_generator.state
    return None


def _generator(kind: str, state: Any) -> Any:
    if kind == "Random":
        generator: Any = Random(0)
    else:
        from numpy import random

        generator = random.RandomState(0) if kind == "RandomState" else random.default_rng(0)
    _set_state(generator, state)
    return generator


def _set_state(generator: Any, state: Any) -> None:
    if isinstance(generator, Random):
        generator.setstate(state)
    elif hasattr(generator, "set_state"):
        generator.set_state(state)
    else:
        generator.bit_generator.state = state


def overwrite(value: Any, changed: Any) -> None:
    """Do to an argument what a call did to its copy on the other side."""
    if type(value) is not type(changed) or value is changed:
        return
    if is_array(value):
        if value.flags.writeable:
            value[...] = changed
    elif isinstance(value, list):
        value[:] = changed
    elif isinstance(value, (dict, set)):
        value.clear()
        value.update(changed)
    elif isinstance(value, tuple):
        for item, new in zip(value, changed):
            overwrite(item, new)
    elif generator := _generator_state(changed):
        _set_state(value, generator[1])
    elif hasattr(value, "__dict__") and not callable(value):
        overwrite(vars(value), vars(changed))
