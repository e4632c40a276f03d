"""Reads a course's code for what the page's MicroPython would refuse, without running it."""

from __future__ import annotations

import ast
import builtins
import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from splitlab import kit
from splitlab.assets.modules import CompileError, Module, bytecode, running_nodes
from splitlab.authoring.mistakes import Mistake
from splitlab.course.own.faults import file_of

Found = Iterator[tuple[int, str]]
WITHOUT_KEYWORDS = ("int", "pow", "round", "sum", "zip")
ELSEWHERE = "Do that work in options.py, which runs only in the build, or do without it."
SYNTAX = (
    "The page's MicroPython cannot read this line. It lacks `match`, `[*a]`, `{**d}`, `except*`, "
    "`/` among parameters and brackets after `with`. Write it another way."
)


@cache
def page_has() -> dict[str, list[str]]:
    """The members of each module, and of some types. A test holds it against the page's Python."""
    found = json.loads(Path(__file__).with_name("page_has.json").read_bytes())
    portable = [name for name in kit.__all__ if name not in kit._FOR_OPTIONS]
    return {name: members.split() for name, members in found.items()} | {
        "__future__": ["annotations"],
        "typing": ["TYPE_CHECKING"],
        "splitlab": ["kit"],
        "splitlab.kit": portable,
    }


def unportable(modules: Sequence[Module]) -> Iterator[Mistake]:
    """`modules` are all of the course's that one widget needs."""
    trees = {module: ast.parse(module.source) for module in modules}
    defined = {name for tree in trees.values() for name in _defined(tree)}
    for module, tree in trees.items():
        file = file_of(module.name) or module.path
        try:
            bytecode(module)
        except CompileError as error:
            yield Mistake(file, error.line, SYNTAX)
        nodes = list(running_nodes(tree))
        for check in (_imports(nodes), _builtins(nodes, defined), _early_words(tree)):
            yield from (Mistake(file, line, message) for line, message in check)


def _imports(nodes: list[ast.AST]) -> Found:
    has, imported = page_has(), {}
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                imported[alias.asname or alias.name] = alias.name
                if alias.name not in has:
                    yield node.lineno, _lacks(alias.name)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            if node.module not in has:
                yield node.lineno, _lacks(node.module)
                continue
            for alias in node.names:
                imported[alias.asname or alias.name] = name = f"{node.module}.{alias.name}"
                if alias.name not in has[node.module] and name != f"{node.module}.*":
                    yield alias.lineno, _lacks(name)
                elif name == "splitlab.kit.*":
                    yield alias.lineno, "Some of these names are not in the page. List yours."
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            module = imported.get(node.value.id, "")
            if module in has and node.attr not in has[module] and node.attr[0] != "_":
                yield node.lineno, _lacks(f"{module}.{node.attr}")


def _lacks(name: str) -> str:
    if name.startswith("splitlab.") and not name.startswith("splitlab.kit."):
        return f"`{name}` is not public, and may not run in the page. Use `splitlab.kit`."
    if name.startswith("typing."):
        return f"The page has no `{name}`. Import it under `if TYPE_CHECKING:`."
    return f"The page's MicroPython has no `{name}`. {ELSEWHERE}"


def _builtins(nodes: list[ast.AST], defined: set[str]) -> Found:
    has = page_has()
    functions = {name for name in dir(builtins) if name[0] != "_"} - {*has["builtins"], *defined}
    kinds = [getattr(builtins, name.strip("<>")) for name in has if name.startswith("<")]
    methods = {name for kind in kinds for name in dir(kind) if name[0] != "_"}
    methods -= {*defined, *(member for members in has.values() for member in members)}
    for node in nodes:
        if isinstance(node, ast.Name) and node.id in functions:
            yield node.lineno, _lacks(node.id)
        elif isinstance(node, ast.Call):
            if isinstance(node.func, ast.Attribute) and node.func.attr in methods:
                yield node.func.end_lineno or node.lineno, _lacks(f".{node.func.attr}()")
            elif node.keywords and (name := getattr(node.func, "id", "")) in WITHOUT_KEYWORDS:
                yield node.lineno, f"In the page, `{name}` takes no `{node.keywords[0].arg}=`."


def _early_words(node: ast.AST) -> Found:
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say":
        yield node.lineno, "Here `say` would keep one language for all. Call it inside a method."
    elif not isinstance(node, ast.FunctionDef | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from _early_words(child)


def _defined(tree: ast.AST) -> Iterator[str]:
    """Every name that the author gives to something, which may then be what a call means."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.alias):
            yield node.asname or node.name
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.id if isinstance(node, ast.Name) else node.attr
