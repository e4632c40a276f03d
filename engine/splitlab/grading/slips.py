"""Advice on the slips that beginners make in any exercise, where Python's own words do not help."""

from __future__ import annotations

import ast
import builtins
import inspect
import math
import re
import sys
from collections.abc import Iterator
from typing import Any

from splitlab.grading.arrays import is_array, loaded_numpy
from splitlab.grading.outcomes import Outcome
from splitlab.grading.programs import changed_names
from splitlab.words import say

_NOT_CALLABLE = re.compile(r"'([\w.]+)' object is not callable")
_EQUALS_EMPTY = re.compile(r"(\w+)\s*[=!]=\s*\[\]")
_WRONG_ARGUMENTS = re.compile(r"(\w+)\(\) (missing \d|takes \d)")
_MANY_INDICES = re.compile(r"only integer scalar arrays|list indices .* not (list|tuple)")
_MASK_LENGTH = re.compile(r"boolean index did not match.*axis \d+; \D*(\d+)\D*(\d+)")
_IN_PLACE = ("append", "extend", "sort", "reverse", "insert")
_FOR_ARRAYS = {  # what stands in for a list's method
    "count": "np.sum(a == value)",
    "index": "np.flatnonzero(a == value)[0]",
    "append": "a = np.append(a, value)",
    "len": "len(a)",
    "length": "len(a)",
}
_NUMBER_TYPE = re.compile(r"(numpy\.)?(u?int|float)\d*")


def advice_on_error(error: BaseException, code: str, number: int, variables: dict[str, Any]) -> str:
    """The error was raised at line `number` of the student's code, which saw these variables."""
    line = "".join(code.split("\n")[number - 1 : number])
    if isinstance(error, UnboundLocalError) and (found := re.search(r"'(\w+)'", str(error))):
        return say(
            "With this input, {name} has no value yet in line {line}. Give it one to start from.",
            name=found[1],
            line=number,
        )
    if isinstance(error, NameError):
        return _on_unknown_name(error.name or "", line, variables)
    if isinstance(error, AttributeError):
        return _on_attribute(error.obj, error.name or "", code)
    if not isinstance(error, TypeError | ValueError | IndexError):
        return ""
    text = " ".join(argument for argument in error.args if isinstance(argument, str))
    if "'NoneType'" in text:
        return _on_lost_value(code)
    if advice := _on_picking(text, code, number, variables):
        return advice
    if (found := _WRONG_ARGUMENTS.match(text)) and inspect.isfunction(variables.get(found[1])):
        signature = f"{found[1]}{inspect.signature(variables[found[1]])}"
        return say("Give this call one argument for each name in {call}.", call=signature)
    if "^" in line and ("for ^" in text or "bitwise_xor" in text):
        return _on_caret()
    if found := _NOT_CALLABLE.fullmatch(text):
        return _on_calling(found[1], line, variables)
    if isinstance(error, ValueError) and (found := _EQUALS_EMPTY.search(line)):
        return _on_emptiness(found[1])
    if text.startswith("The truth value of an"):
        return _on_truth(code, number, variables)
    return ""


def advice_on_code(code: str, function: str) -> str:
    """Slips that raise nothing, in a function that gave a wrong answer."""
    nodes = _nodes_of(code, function)
    if any(map(_returns_in_first_turn, nodes)):
        return say(
            "Your “return” is inside the loop, so the loop ends in its first turn. "
            "Indent it only as far as the “for”."
        )
    if any(map(_is_meant_as_power, nodes)):
        return _on_caret()
    for node in nodes:
        if isinstance(node, ast.Assign) and node.targets[1:] and isinstance(node.value, ast.List):
            first, second = map(ast.unparse, node.targets[:2])
            return say(
                "{a} = {b} = [] makes one list with two names. Make two: {a}, {b} = [], [].",
                a=first,
                b=second,
            )
    return ""


def advice_on_none(code: str, function: str) -> str:
    """For a function that returned None, if its code shows why."""
    nodes = _nodes_of(code, function)
    returns = [node.value for node in nodes if isinstance(node, ast.Return)]
    last = [getattr(vars(node)["body"][-1], "value", None) for node in nodes[:1]]
    if any(_method(node) == "print" for node in returns + last):
        return say("print() only shows a value. The checks need your function to return it.")
    if any(_is_none(node) for node in nodes):
        return ""
    if advice := _on_lost_value(code):
        return advice
    if nodes and _always_returns(vars(nodes[0])["body"]):
        return ""
    return say("Your function returned None. Does every path through it end in a return?")


def advice_on_unused(code: str, solution: str) -> str:
    """Names an input that only the solution reads, or else a value that nothing reads."""
    for function in sorted(changed_names(solution)):
        nodes, model = _nodes_of(code, function), _nodes_of(solution, function)
        read, needed = _names(nodes, ast.Load), _names(model, ast.Load)
        for own, theirs in zip(_parameters(nodes), _parameters(model)):
            if theirs in needed and own not in read:
                return say("Your function never uses its input {name}.", name=own)
        assigned = [node.targets[0] for node in nodes if isinstance(node, ast.Assign)]
        for name in sorted(_names(list(assigned), ast.Store) - read - {"_"}):
            return say("You work out {name}, but never use it.", name=name)
    return ""


def advice_on_signature(outcome: Outcome) -> str:
    call = outcome.call
    if call and isinstance(outcome.error, TypeError) and _WRONG_ARGUMENTS.match(str(outcome.error)):
        return say(
            "The checks call {name} with other arguments than it takes. "
            "Keep the “def” line as it was given.",
            name=outcome.name,
        )
    return ""


def _nodes_of(code: str, function: str) -> list[ast.AST]:
    """Of its last definition, which comes first."""
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except SyntaxError:
        return []
    found = [n for n in nodes if isinstance(n, ast.FunctionDef) and n.name == function]
    return list(ast.walk(found[-1])) if found else []


def _parameters(nodes: list[ast.AST]) -> list[str]:
    return [argument.arg for node in nodes[:1] for argument in vars(node)["args"].args]


def _names(nodes: list[ast.AST], use: type) -> set[str]:
    names = [node.target if isinstance(node, ast.AugAssign) else node for node in nodes]
    return {
        name.id
        for name, node in zip(names, nodes)
        if isinstance(name, ast.Name) and (isinstance(name.ctx, use) or name is not node)
    }


def _always_returns(block: list[ast.stmt]) -> bool:
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        return _always_returns(last.body) and _always_returns(last.orelse)
    return isinstance(last, ast.Return | ast.Raise)


def _is_none(node: ast.AST) -> bool:
    """Whether it assigns or returns a written None."""
    if isinstance(node, ast.Return) and node.value is None:
        return True
    if not isinstance(node, ast.Return | ast.Assign):
        return False
    value = node.value
    parts = [value.body, value.orelse] if isinstance(value, ast.IfExp) else [value]
    parts = getattr(value, "elts", parts)
    return any(isinstance(part, ast.Constant) and part.value is None for part in parts)


def _method(node: ast.AST | None) -> str:
    """What a call calls, unless that is NumPy's."""
    function = getattr(node, "func", None)
    if getattr(getattr(function, "value", None), "id", "") in ("np", "numpy"):
        return ""
    return getattr(function, "attr", "") or getattr(function, "id", "")


def _on_lost_value(code: str) -> str:
    for node in ast.walk(ast.parse(code)):
        if not isinstance(node, ast.Assign | ast.Return):
            continue
        if (name := getattr(getattr(node.value, "func", None), "attr", "")) in _IN_PLACE and (
            name == _method(node.value)
        ):
            return say(
                "In line {line}, .{name}() changes its list or array in place, and gives None. "
                "Call it on a line of its own.",
                line=node.lineno,
                name=name,
            )
    return ""


def _on_attribute(owner: Any, name: str, code: str) -> str:
    np = loaded_numpy()
    if owner is None:
        return _on_lost_value(code)
    if is_array(owner) and name in _FOR_ARRAYS:
        return say(
            "An array has no .{name}. For an array a, write {code}.",
            name=name,
            code=_FOR_ARRAYS[name],
        )
    if np and isinstance(owner, list | tuple | range) and hasattr(np.ndarray, name):
        return say(
            "This is a {kind}, and .{name} belongs to arrays. Make it one with np.array().",
            kind=type(owner).__name__,
            name=name,
        )
    if np and (is_array(owner) or isinstance(owner, list | np.generic)) and name in np.__all__:
        return say("{name} belongs to NumPy. Write np.{name}.", name=name)
    return ""


def _on_picking(text: str, code: str, number: int, variables: dict[str, Any]) -> str:
    """A list was indexed as only an array can be, or a mask has another length than its array."""
    nodes = [node for node in ast.walk(ast.parse(code)) if _is_on_line(node, number)]
    picks = [node for node in nodes if isinstance(node, ast.Subscript)]
    for name in [pick.value.id for pick in picks if isinstance(pick.value, ast.Name)]:
        if isinstance(variables.get(name), list) and _MANY_INDICES.match(text):
            return say(
                "{name} is a list, and only an array can pick by a mask or by several indices. "
                "Write np.array({name})[…].",
                name=name,
            )
    if found := _MASK_LENGTH.match(text):
        return say(
            "The mask has {mask} items, and the array that it picks from has {array}. "
            "Make the mask from the same rows, in the same order.",
            mask=found[2],
            array=found[1],
        )
    return ""


def _on_unknown_name(name: str, line: str, variables: dict[str, Any]) -> str:
    if name == "np":
        return say("Start with the line: import numpy as np")
    if name in sys.stdlib_module_names and f"{name}." in line:
        return say("Start with the line: import {name}", name=name)
    # A name that is not called is more likely a variable of the student's, such as `mean`.
    is_called = re.search(rf"\b{re.escape(name)}\s*\(", line)
    if not is_called and name not in ("pi", "inf"):
        return ""
    if "np" in variables and name in getattr(loaded_numpy(), "__all__", ()):
        return say("{name} belongs to NumPy. Write np.{name}.", name=name)
    if hasattr(math, name):
        return say("Start with the line: from math import {name}", name=name)
    longer = [n for n, value in variables.items() if name in n.split("_") and callable(value)]
    return say("Did you mean {name}?", name=longer[0]) if len(longer) == 1 else ""


def _on_calling(type_name: str, line: str, variables: dict[str, Any]) -> str:
    for name in re.findall(r"(?<![\w.])(\w+)\s*\(", line):
        if hasattr(builtins, name) and not callable(variables.get(name, print)):
            return say("Your variable {name} hides Python's {name}(). Rename it.", name=name)
    if found := re.search(r"(?<!np)\.(size|shape|ndim|T)\(\)", line):
        return say("{name} is not a function. Leave out the brackets after it.", name=found[1])
    if _NUMBER_TYPE.fullmatch(type_name):
        return say("A number stands before a bracket. To multiply, write *, as in 2 * (a + b).")
    if type_name in ("numpy.ndarray", "list", "tuple"):
        return say("Round brackets call a function. To pick items, write a[i]; to multiply, a * b.")
    return ""


def _on_truth(code: str, number: int, variables: dict[str, Any]) -> str:
    """An array stood where one truth is needed: in a condition, or where a mask was meant."""
    nodes = [node for node in ast.walk(ast.parse(code)) if _is_on_line(node, number)]
    tests = [
        node.test for node in nodes if isinstance(node, ast.If | ast.IfExp | ast.While | ast.Assert)
    ]
    tests += [
        test for node in nodes for loop in getattr(node, "generators", []) for test in loop.ifs
    ]
    parts = [part for test in tests for part in _with_operands(test) if _is_on_line(part, number)]
    for part in parts:
        array: Any = variables.get(part.id) if isinstance(part, ast.Name) else None
        if is_array(array) and array.dtype != bool:
            return _on_emptiness(ast.unparse(part))
    if any(_operands(node) and node not in parts for node in nodes):
        return say(
            "On arrays, write ~ for “not”, & for “and”, and | for “or”. "
            "Put each comparison in brackets: (a > 0) & (b > 0)."
        )
    return ""


def _on_emptiness(name: str) -> str:
    return say("To ask whether an array is empty, write len({name}) == 0.", name=name)


def _is_on_line(node: ast.AST, number: int) -> bool:
    return getattr(node, "lineno", 0) <= number <= getattr(node, "end_lineno", 0)


def _operands(node: ast.AST) -> list[ast.expr]:
    """Those of a `not`, an `and` or an `or`."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return [node.operand]
    return node.values if isinstance(node, ast.BoolOp) else []


def _with_operands(node: ast.expr) -> Iterator[ast.expr]:
    yield node
    for operand in _operands(node):
        yield from _with_operands(operand)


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
