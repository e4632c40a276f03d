"""Advice on the slips that beginners make in any exercise, where Python's own words do not help."""

from __future__ import annotations

import ast
import re

import numpy as np

from splitlab.words import say

_NOT_CALLABLE = re.compile(r"'([\w.]+)' object is not callable")
_NUMBER_TYPE = re.compile(r"(numpy\.)?(u?int|float)\d*")


def advice_on_error(error: BaseException, line: str) -> str:
    """`line` is the student's own, at which the error was raised."""
    if isinstance(error, NameError):
        return _on_unknown_name(error.name or "", line)
    if not isinstance(error, TypeError | ValueError):
        return ""
    text = " ".join(argument for argument in error.args if isinstance(argument, str))
    if "^" in line and ("for ^" in text or "bitwise_xor" in text):
        return _on_caret()
    if found := _NOT_CALLABLE.fullmatch(text):
        return _on_calling(found[1])
    if text.startswith("The truth value of an") and re.search(r"\b(not|and|or)\b", line):
        return say(
            "On arrays, write ~ for “not”, & for “and”, and | for “or”. "
            "Put each comparison in brackets: (a > 0) & (b > 0)."
        )
    return ""


def advice_on_code(code: str, function: str) -> str:
    """Slips that raise nothing, in a function that gave a wrong answer."""
    for definition in ast.walk(ast.parse(code)):
        if isinstance(definition, ast.FunctionDef) and definition.name == function:
            nodes = list(ast.walk(definition))
            if any(map(_returns_in_first_turn, nodes)):
                return say(
                    "Your “return” is inside the loop, so the loop ends in its first turn. "
                    "Indent it only as far as the “for”."
                )
            if any(map(_is_meant_as_power, nodes)):
                return _on_caret()
    return ""


def _on_unknown_name(name: str, line: str) -> str:
    if name == "np":
        return say("Start with the line: import numpy as np")
    # A name that is not called is more likely a variable of the student's, such as `mean`.
    is_called = re.search(rf"\b{re.escape(name)}\s*\(", line)
    if name in np.__all__ and (is_called or name in ("pi", "inf")):
        return say("{name} belongs to NumPy. Write np.{name}.", name=name)
    return ""


def _on_calling(type_name: str) -> str:
    if _NUMBER_TYPE.fullmatch(type_name):
        return say("A number stands before a bracket. To multiply, write *, as in 2 * (a + b).")
    if type_name in ("numpy.ndarray", "list", "tuple"):
        return say("Round brackets call a function. To pick items, write a[i]; to multiply, a * b.")
    return ""


def _on_caret() -> str:
    return say("In Python, ^ is not a power. Write ** instead, as in x ** 2.")


def _returns_in_first_turn(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.For)
        and isinstance(node.body[-1], ast.Return)
        and not any(isinstance(inner, ast.Continue) for inner in ast.walk(node))
    )


def _is_meant_as_power(node: ast.AST) -> bool:
    """`label ^ 1` is a real way to flip a label."""
    return (
        isinstance(node, ast.BinOp)
        and isinstance(node.op, ast.BitXor)
        and isinstance(node.right, ast.Constant)
        and node.right.value != 1
    )
