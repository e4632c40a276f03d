"""Python's common errors in plain words, which unlike Python's own can be translated."""

from __future__ import annotations

import re
from collections.abc import Callable

from splitlab.words import in_a_row, say

# A pattern for the start of an error's summary, and its meaning. The first that fits is used.
_MEANINGS: list[tuple[str, Callable[..., str]]] = [
    (
        r"IndentationError: expected an indented",
        lambda: say("After a line that ends in a colon, the next line must be indented."),
    ),
    (
        r"IndentationError|TabError",
        lambda: say("The indent of this line does not fit the lines around it."),
    ),
    (r"SyntaxError: expected ':'", lambda: say("A colon is missing.")),
    (
        r"SyntaxError: .*(never closed|unmatched|does not match opening)",
        lambda: say("A bracket has no partner."),
    ),
    (r"SyntaxError: unterminated", lambda: say("A closing quotation mark is missing.")),
    (r"SyntaxError: .*'=='", lambda: say("One = assigns a value. To compare, write ==.")),
    (
        r"SyntaxError: 'return' outside",
        lambda: say("This “return” is outside every function. Check its indent."),
    ),
    (r"SyntaxError", lambda: say("Python cannot read this line. Check its punctuation.")),
    (
        r"NameError: name '(\w+)'",
        lambda name: say("Nothing is called {name} at this point.", name=name),
    ),
    (r"ZeroDivisionError", lambda: say("A number was divided by zero.")),
    (
        r"IndexError: (arrays used as indices|only integers)|TypeError: \w+ indices must be",
        lambda: say("An index must be an int, and this one is not."),
    ),
    (
        r"IndexError: (too many indices|invalid index to scalar)",
        lambda: say("There are more indices than the array has dimensions."),
    ),
    (
        r"IndexError: boolean index did not match",
        lambda: say("A mask must be as long as the array that it picks from."),
    ),
    (
        r"IndexError: .*out of (range|bounds)",
        lambda: say("An index is past the end. With n items, the indices run from 0 to n − 1."),
    ),
    (r"KeyError: (.+)", lambda key: say("There is no key {key}.", key=key)),
    (
        r"(?:Type|Attribute)Error: .*'NoneType'",
        lambda: say("A value here is None, which is what a function without a return gives."),
    ),
    (
        r"AttributeError: (?:module )?'([\w.]+)'.* has no attribute '(\w+)'",
        lambda kind, name: say("{kind} has nothing called {name}.", kind=kind, name=name),
    ),
    (
        r"TypeError: ([\w.<>]+)\(\) (?:missing \d|takes |got an unexpected|got multiple)",
        lambda name: say("The arguments of this call do not fit {name}.", name=name),
    ),
    (
        r"TypeError: .*(?:unsupported operand|not supported between).* '([\w.]+)' and '([\w.]+)'",
        lambda a, b: say("This operation cannot combine the types {a} and {b}.", a=a, b=b),
    ),
    (
        r"TypeError: can(?: only concatenate|'t multiply sequence)",
        lambda: say("On a list or a string, + joins and * repeats. Neither does arithmetic."),
    ),
    (
        r"TypeError: '([\w.]+)' object is not callable",
        lambda kind: say("A value of type {kind} is called as if it were a function.", kind=kind),
    ),
    (
        r"TypeError: (?:'|object of type '|cannot unpack non-iterable )([\w.]+)'? "
        r"(?:object is not (?:subscriptable|iterable)|has no len|object$)",
        lambda kind: say("A value of type {kind} is used as if it were a list.", kind=kind),
    ),
    (
        r"TypeError: '([\w.]+)' object cannot be interpreted as an integer",
        lambda kind: say("An int is needed here, not a value of type {kind}.", kind=kind),
    ),
    (
        r"TypeError: only .* arrays can be converted",
        lambda: say("One number is needed here, not an array."),
    ),
    (
        r"ValueError: The truth value of an",
        lambda: say("An array is not simply true or false. Ask for its .any(), .all() or len()."),
    ),
    (
        r"ValueError: (.*broadcast|all (the )?input array|.*inhomogeneous|cannot reshape|matmul)",
        lambda: say("The shapes of the arrays do not fit together. Print each one's .shape."),
    ),
    (
        r"[\w.]*AxisError",
        lambda: say("The array has no such axis. Axes are counted from 0."),
    ),
    (
        r"ValueError: (too many|not enough) values to unpack",
        lambda: say("The number of names is not the number of values that they are given."),
    ),
    (
        r"ValueError: (math domain error|expected a (positive|nonnegative) input)",
        lambda: say("The function has no value for this number, as with the logarithm of 0."),
    ),
    (
        r"ValueError: .*(empty sequence|argument is empty|zero-size array)",
        lambda: say("There are no items here, so none is the largest or the smallest."),
    ),
    (
        r"ValueError: (could not convert string|invalid literal)",
        lambda: say("This text cannot be read as a number."),
    ),
    (r"AssertionError", lambda: say("The condition of an assert is false.")),
    (r"ImportError: cannot import name", lambda: say("The module has nothing by that name.")),
    (r"OverflowError", lambda: say("A number is too large.")),
    (r"TypeError", lambda: say("A value is of a type that this operation cannot use.")),
]


def meaning(summary: str) -> str:
    """`summary` is the last line of a traceback."""
    for pattern, explain in _MEANINGS:
        if found := re.match(pattern, summary):
            return in_a_row(
                explain(*found.groups()[: explain.__code__.co_argcount]), _guess(summary)
            )
    return ""


def _guess(summary: str) -> str:
    found = re.search(r"Did you mean:? '([\w.]+)'", summary)
    return say("Did you mean {name}?", name=found[1]) if found else ""
