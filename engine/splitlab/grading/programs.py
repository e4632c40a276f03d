"""Source text made ready to run. Every attempt repeats the setup and the tests, so it is kept."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from functools import lru_cache
from types import CodeType

from splitlab.grading.limits import with_ticks
from splitlab.grading.recording import recording


@lru_cache(maxsize=128)
def compiled(
    text: str, file: str, is_tests: bool, *rewrites: Callable[[ast.Module], ast.Module]
) -> tuple[CodeType, CodeType]:
    """The statements, and the last one apart if it is an expression."""
    tree = ast.parse(text, file)
    tree = recording(tree) if is_tests else tree
    for rewrite in (*rewrites, with_ticks):
        tree = rewrite(tree)
    last = ast.Expression(ast.Constant(None, lineno=1, col_offset=0))
    if tree.body and isinstance(final := tree.body[-1], ast.Expr):
        tree.body.pop()
        last.body = final.value
    return (
        compile(tree, file, "exec", dont_inherit=True),
        compile(last, file, "eval", dont_inherit=True),
    )


@lru_cache(maxsize=128)
def changed_names(text: str) -> frozenset[str]:
    """Globals that are defined, assigned, assigned into, or changed by a method call."""
    return frozenset(_changed_names(ast.parse(text)))


@lru_cache(maxsize=128)
def imported_names(text: str) -> frozenset[str]:
    """What the imports bind, with "*" for a star."""
    aliases = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.alias)]
    return frozenset(alias.asname or alias.name for alias in aliases)


@lru_cache(maxsize=128)
def imports_of(text: str) -> str:
    """Its outermost import statements, as a program."""
    imports = [n for n in ast.parse(text).body if isinstance(n, ast.Import | ast.ImportFrom)]
    return "\n".join(map(ast.unparse, imports))


def up_to_last_function(text: str) -> str:
    ends = [n.end_lineno for n in ast.parse(text).body if isinstance(n, ast.FunctionDef)]
    return "\n".join(text.split("\n")[: ends[-1] if ends else 0])


def _changed_names(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(getattr(node, "ctx", None), ast.Store):
        yield from _root_name(node)
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        if isinstance(node.value.func, ast.Attribute):
            yield from _root_name(node.value.func)
    else:
        for child in ast.iter_child_nodes(node):
            yield from _changed_names(child)


def _root_name(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Name):
        yield node.id
    elif isinstance(node, ast.Attribute | ast.Subscript | ast.Starred):
        yield from _root_name(node.value)
    elif isinstance(node, ast.Tuple | ast.List):
        for element in node.elts:
            yield from _root_name(element)
