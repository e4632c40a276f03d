"""Small changes to a function, each of which would undo a common slip.

A change's `hint` names the kind of slip and leaves the mending to the student. It is shown only
once the change has been seen to work.
"""

from __future__ import annotations

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from splitlab.grading.limits import TICK
from splitlab.words import say

NUMPY = "__numpy__"  # the student may know it by another name, or not at all
_SIGNS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
}
_GIVE_POSITIONS = ("argmax", "argmin", "flatnonzero", "where")
_CONFUSED = [
    ("log2", "log", "log10"),
    ("argmax", "argmin", "max", "min"),
    ("mean", "sum", "len", "median", "count_nonzero"),
    ("append", "extend"),
    ("unique", "sort", "argsort"),
    ("any", "all"),
    ("var", "std"),
]


@dataclass(frozen=True)
class Edit:
    node: Any  # what the student is sent to look at
    hint: str
    places: list[tuple[Any, Any, Any]]  # a list or a node's fields, a key, and source or nodes
    parts: tuple[Edit, ...] = ()  # if it makes one change in several places

    @classmethod
    def of_all(cls, parts: list[Edit]) -> Edit:
        places = [place for part in parts for place in part.places]
        return cls(parts[0].node, parts[0].hint, places, tuple(parts))

    @contextmanager
    def made(self) -> Iterator[None]:
        """In the tree itself, as copying it would take longer than running it."""
        before = [(holder, key, holder[key]) for holder, key, _ in self.places]
        try:
            for holder, key, new in self.places:
                holder[key] = ast.parse(new, mode="eval").body if isinstance(new, str) else new
            yield
        finally:
            for holder, key, old in before:
                holder[key] = old


@dataclass(frozen=True)
class Spot:
    """An expression, with what is around it."""

    node: Any
    text: str
    parent: Any
    holder: Any
    key: Any
    parameters: list[str]
    variables: list[str]  # the parameters too

    def edit(self, new: str, hint: str) -> Edit:
        has_place = hasattr(self.parent, "lineno") and not hasattr(self.parent, "orelse")
        shown = self.parent if _is_tiny(self.node) and has_place else self.node
        return Edit(shown, hint, [(self.holder, self.key, new)])


Rewrites = Iterator[tuple[str, str]]  # an expression's new source, and the hint


def repairs(function: ast.FunctionDef) -> Iterator[Edit]:
    """The more telling kinds come first."""
    spots = list(spots_in(function))
    for rule in (_python, _loops, _returned, _functions, _brackets, _surplus, _operators, _order):
        yield from _alone_and_together(_applied(rule, spots))
    yield from _alone_and_together(_statements(function))
    for rule in (_variables, _positions, _summaries, _numbers, _formulas):
        yield from _alone_and_together(_applied(rule, spots))


Kinds = list[object]  # edits that share one of these are the same change in different places


def _alone_and_together(edits: Iterator[tuple[Edit, Kinds]]) -> Iterator[Edit]:
    """A slip is often made twice, as for a left side and a right side."""
    alike: dict[object, list[Edit]] = defaultdict(list)
    for edit, kinds in edits:
        yield edit
        for kind in kinds:
            alike[kind].append(edit)
    groups = {tuple(map(id, group)): group for group in alike.values() if len(group) > 1}
    yield from map(Edit.of_all, groups.values())


def _applied(rule: Callable[[Spot], Rewrites], spots: list[Spot]) -> Iterator[tuple[Edit, Kinds]]:
    for spot in spots:
        turns: Counter[str] = Counter()
        setting = _called(spot.parent) or type(getattr(spot.parent, "op", spot.parent)), spot.key
        for new, hint in rule(spot):
            turns[hint] += 1
            scopes = (setting, setting[0], spot.parent, spot.text, None)
            yield spot.edit(new, hint), [(hint, turns[hint], scope) for scope in scopes]


def transplants(function: ast.FunctionDef, model: ast.FunctionDef) -> Iterator[Edit]:
    """The solution's own expressions, in the student's names. They show only where the fault is."""
    hint = say("The fault seems to lie in this part. Hold it against what the task says.")
    donors = [spot for spot in spots_in(model) if _is_whole(spot) and not _is_tiny(spot.node)]
    for spot in filter(_is_whole, list(spots_in(function))):
        for donor in donors:
            names = dict(zip(donor.parameters, spot.parameters))
            own = _names_in(donor.node, donor.variables)
            unknown = [name for name in own if name not in names and name not in spot.variables]
            for name in spot.variables if len(unknown) == 1 else [""] * (not unknown):
                yield spot.edit(_renamed(donor.text, names | dict.fromkeys(unknown, name)), hint)


def spots_in(function: ast.FunctionDef) -> Iterator[Spot]:
    nodes = [node for statement in function.body for node in ast.walk(statement)]
    parameters = [argument.arg for argument in function.args.args]
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    variables = list(dict.fromkeys(parameters + stored))
    for parent in nodes:
        for field, value in ast.iter_fields(parent):
            holder: Any = value if isinstance(value, list) else vars(parent)
            for key in range(len(value)) if holder is value else [field]:
                node = holder[key]
                is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
                if isinstance(node, ast.expr) and is_read and field != "func":
                    text = ast.unparse(node)
                    if not isinstance(node, ast.Slice | ast.Starred) and text != f"{TICK}()":
                        yield Spot(node, text, parent, holder, key, parameters, variables)


def _python(spot: Spot) -> Rewrites:
    """Slips in the language, and not in the task."""
    node, text = spot.node, spot.text
    if isinstance(node, ast.Attribute):
        yield f"{text}()", say("A method does its work only when it is called. Add () after it.")
        yield f"{text}[0]", say("This is a tuple. Take the number that you need from it, with [0].")
    if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Attribute | ast.Name):
        hint = say("Square brackets pick items. To call a function, use round ones.")
        yield f"{ast.unparse(node.value)}({ast.unparse(node.slice)})", hint
    if _called(node) in ("where", "nonzero"):
        yield f"{text}[0]", say("This gives a tuple that holds the positions. Take them with [0].")
    if isinstance(node, ast.Name) and isinstance(spot.parent, ast.Compare | ast.BinOp):
        hint = say("This needs an array, so that it works item by item. Use np.array().")
        yield f"{NUMPY}.array({text})", hint
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Is | ast.IsNot):
        sign = "==" if isinstance(node.ops[0], ast.Is) else "!="
        hint = say("“is” asks whether two things are one object. Compare values with ==.")
        yield _joined(node.left, sign, node.comparators[0]), hint
    if isinstance(node, ast.BoolOp):
        if isinstance(last := node.values[-1], ast.Constant) and (
            isinstance(first := node.values[0], ast.Compare)
        ):
            hint = say("Each side of “or” needs a whole comparison, as in a == 0 or a == 1.")
            yield f"{ast.unparse(first)} or {_joined(first.left, '==', last)}", hint
        word = " or " if isinstance(node.op, ast.And) else " and "
        hint = say("“and” needs both sides to be true, and “or” only one. Which do you mean?")
        yield word.join(f"({ast.unparse(value)})" for value in node.values), hint
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.isdigit():
        yield str(int(node.value)), say("In quotation marks, this is text and not a number.")


def _loops(spot: Spot) -> Rewrites:
    node, text = spot.node, spot.text
    if spot.key != "iter":
        return
    if _called(node) == "range" and node.args:
        for name in spot.parameters:
            hint = say("This counts 0, 1, 2 and so on. Loop over {name} itself.", name=name)
            yield name, hint
        start, stop = ["0", *map(ast.unparse, node.args)][-2:]
        for step in ("+ 1", "- 1"):
            yield f"range({start}, {stop} {step})", say("The loop ends one turn early or late.")
            yield f"range({start} {step}, {stop})", say("The loop starts one turn early or late.")
    else:
        yield f"range({text})", say("A loop cannot run over a number. Use range().")
        yield f"range(len({text}))", say("This loop gives the items, and you need their positions.")
        for name in spot.parameters:
            yield name, say("The loop should run over something else.")
    for name in spot.parameters:
        hint = say(
            "The loop should run over the columns of {name}. There are {name}.shape[1] of them.",
            name=name,
        )
        yield f"range({name}.shape[1])", hint


def _functions(spot: Spot) -> Rewrites:
    node, name = spot.node, _called(spot.node)
    if name in ("sorted", "set", "list") and node.args:
        hint = say("The values must be both distinct and in order, as np.unique() gives them.")
        yield f"{NUMPY}.unique({ast.unparse(node.args[0])})", hint
    for other in (other for names in _CONFUSED if name in names for other in names):
        if other != name:
            hint = say("Try another function than {name}.", name=name)
            before, _, after = spot.text.partition(f"{name}(")
            yield f"{before}{other}({after}", hint
            subject = ast.unparse(node.args[0] if node.args else getattr(node.func, "value", node))
            yield f"{'' if other == 'len' else NUMPY + '.'}{other}({subject})", hint


def _brackets(spot: Spot) -> Rewrites:
    if not isinstance(spot.node, ast.BinOp):
        return
    words = _chain(spot.node)
    for first, last in combinations(range(0, len(words), 2), 2):
        if 0 < last - first < len(words) - 1 and len(words) < 20:
            inside = " ".join(words[first : last + 1])
            yield (
                " ".join([*words[:first], f"({inside})", *words[last + 1 :]]),
                say(
                    "Brackets are missing. Python works out * and / before + and -, "
                    "and otherwise goes from left to right."
                ),
            )


def _chain(node: ast.expr) -> list[str]:
    """Operands and signs in turn, as far as they are written without brackets."""
    if not isinstance(node, ast.BinOp) or type(node.op) not in _SIGNS:
        return [f"({ast.unparse(node)})"]
    left, right = _chain(node.left), _chain(node.right)
    if _rank(node.left) < _rank(node):
        left = [f"({ast.unparse(node.left)})"]
    if _rank(node.right) <= _rank(node):
        right = [f"({ast.unparse(node.right)})"]
    return [*left, _SIGNS[type(node.op)], *right]


def _rank(node: ast.expr) -> int:
    return 0 if isinstance(getattr(node, "op", None), ast.Add | ast.Sub) else 1


def _operators(spot: Spot) -> Rewrites:
    node = spot.node
    if isinstance(node, ast.BinOp) and (sign := _SIGNS.get(type(node.op))):
        hint = say("Try another operation than {sign}.", sign=sign)
        if sign == "//":
            hint = say("// drops the decimals. Divide with /.")
        for other in "+-*/".replace(sign, "", 1):
            yield _joined(node.left, other, node.right), hint
    if isinstance(node, ast.Compare) and (sign := _SIGNS.get(type(node.ops[0]))):
        hint = say("Try another comparison than {sign}.", sign=sign)
        for other in ("<", "<=", ">", ">=", "==", "!="):
            if other != sign and len(node.ops) == 1:
                yield _joined(node.left, other, node.comparators[0]), hint
    if isinstance(node, ast.UnaryOp) and not isinstance(node.operand, ast.Constant):
        yield ast.unparse(node.operand), say("This should not be negated.")


def _order(spot: Spot) -> Rewrites:
    node = spot.node
    hint = say("These are in the wrong order.")
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub | ast.Div):
        yield _joined(node.right, _SIGNS[type(node.op)], node.left), hint
    if isinstance(node, ast.Subscript) and isinstance(inner := node.value, ast.Subscript):
        whole, first, second = map(ast.unparse, (inner.value, inner.slice, node.slice))
        indices = say("The first index picks rows, and the second columns: a[rows, column].")
        yield f"{whole}[{second}][{first}]", indices
        yield f"{whole}[{first}, {second}]", indices
    if isinstance(spot.parent, ast.Subscript) and spot.key == "slice":
        hint = say("The first index picks rows, and the second columns: a[rows, column].")
        yield f"(slice(None), {spot.text})", hint
        for name in [] if isinstance(node, ast.Tuple) else spot.parameters:
            yield f"({spot.text}, {name})", say("This picks whole rows. Give the column too.")
    items = getattr(node, "elts", None) or (node.args if isinstance(node, ast.Call) else [])
    for one, other in combinations(range(len(items) if len(items) < 6 else 0), 2):
        words = [ast.unparse(item) for item in items]
        words[one], words[other] = words[other], words[one]
        yield f"{ast.unparse(node.func) if _called(node) else ''}({', '.join(words)})", hint


def _returned(spot: Spot) -> Rewrites:
    if isinstance(spot.parent, ast.Return) and not isinstance(spot.node, ast.Constant):
        hint = say("One of your variables holds the right answer, but you return something else.")
        yield from ((name, hint) for name in spot.variables[len(spot.parameters) :])


def _variables(spot: Spot) -> Rewrites:
    node = spot.node
    if isinstance(node, ast.Name) and node.id not in ("np", "math"):
        hint = say("Try another variable than {name}.", name=node.id)
    elif isinstance(node, ast.Constant):
        hint = say("Try one of your variables in place of the fixed value.")
    else:
        return
    yield from ((name, hint) for name in spot.variables if name != spot.text)


def _positions(spot: Spot) -> Rewrites:
    node, text = spot.node, spot.text
    if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice):
        index = node.slice.elts[0] if isinstance(node.slice, ast.Tuple) else node.slice
        hint = say("This is what stands at a position, and you need the position itself.")
        yield ast.unparse(index), hint
    is_variable = isinstance(node, ast.Name) and text in spot.variables
    picks = isinstance(node, ast.Compare) or _called(node) in _GIVE_POSITIONS
    is_returned = isinstance(spot.parent, ast.Return)
    for name in spot.variables if picks or is_returned else spot.parameters * is_variable:
        hint = say("This only says where. You need what {name} holds there: {name}[…].", name=name)
        if name != text:
            yield f"{name}[{text}]", hint
    for name in spot.parameters if text in spot.parameters else []:
        hint = say(
            "This takes all of {whole}, and you need only the part that {name} picks.",
            whole=text,
            name=name,
        )
        if name != text:
            yield f"{text}[{name}]", hint


def _summaries(spot: Spot) -> Rewrites:
    node, text = spot.node, spot.text
    if text in spot.variables and isinstance(spot.parent, ast.BinOp | ast.Compare):
        hint = say("{name} holds many items, and you need one number made from them.", name=text)
        yield f"len({text})", say("Here you need the number of items, from len().")
        yield from ((f"{summary}({text})", hint) for summary in ("sum", "max", "min"))
    if _called(node) == "len" or (isinstance(node, ast.Attribute) and node.attr == "size"):
        for name in spot.variables:
            yield f"len({name})", say("This counts the wrong thing.")
            yield f"sum({name})", say("This counts the wrong thing.")


def _formulas(spot: Spot) -> Rewrites:
    node, text = spot.node, spot.text
    if isinstance(node, ast.BinOp):
        yield f"({text}) / 2", say("This is twice what it should be.")
        yield (
            f"-({text})",
            say(
                "Try the opposite sign. A minus may be missing, "
                "or you may keep the largest where you need the smallest."
            ),
        )
        for first, second in combinations(_names_in(node, spot.variables), 2):
            hint = say("{a} and {b} have changed places.", a=first, b=second)
            yield _renamed(text, {first: second, second: first}), hint
    if text in spot.variables:
        yield f"1 - {text}", say("Do you need {name} here, or 1 - {name}?", name=text)
        for value in ("0", "-1") if isinstance(spot.parent, ast.Return) else ():
            yield value, say("Try another value here.")


def _numbers(spot: Spot) -> Rewrites:
    node = spot.node
    inner = node.operand if isinstance(node, ast.UnaryOp) else node
    if isinstance(inner, ast.Constant) and not isinstance(spot.parent, ast.UnaryOp | ast.Expr):
        hint = say("Try another value here.")
        near = [f"{spot.text} + 1", f"{spot.text} - 1"] if inner.value else []
        for value in ("0", "1", "-1", "2", "1e-12", "1e999", "-1e999", *near):
            yield value, hint
        for name in spot.variables if isinstance(inner.value, int) and inner.value > 1 else []:
            yield f"len({name})", say("This fixed number should depend on the input.")


def _surplus(spot: Spot) -> Rewrites:
    node = spot.node
    if isinstance(node, ast.Call) and node.args:
        hint = say("The call of {name} does not belong here.", name=_called(node))
        yield ast.unparse(node.args[0]), hint
    if isinstance(node, ast.BinOp):
        yield ast.unparse(node.left), say("The last part of this does not belong here.")
        yield ast.unparse(node.right), say("The first part of this does not belong here.")
    if isinstance(node, ast.Subscript):
        yield ast.unparse(node.value), say("This takes only a part, and you need the whole.")


def _statements(function: ast.FunctionDef) -> Iterator[tuple[Edit, Kinds]]:
    for parent in ast.walk(function):
        for field in ("body", "orelse"):
            block = getattr(parent, field, None)
            for index, line in enumerate(block if isinstance(block, list) else []):
                if _is_tick(line):
                    continue
                yield from ((edit, []) for edit in _rearranged(parent, field, index))
                for turn, (source, hint) in enumerate(_rewritten(line)):
                    yield Edit(line, hint, [(block, index, _parsed(source)[0])]), [(hint, turn)]
                if isinstance(line, ast.Return) and parent is not function:
                    hint = say("This ends the function too early. It belongs at the very end.")
                    at_end = (vars(function), "body", [*function.body, line])
                    yield Edit(line, hint, [(block, index, _parsed("pass")[0]), at_end]), []


def _rearranged(parent: ast.AST, field: str, index: int) -> Iterator[Edit]:
    block: list[Any] = getattr(parent, field)
    before, line, after = block[:index], block[index], block[index + 1 :]

    def edit(node: Any, hint: str, lines: list[Any], **inside: list[Any]) -> Edit:
        places = [(vars(line), name, body or _parsed("pass")) for name, body in inside.items()]
        return Edit(node, hint, [(vars(parent), field, lines or _parsed("pass")), *places])

    if isinstance(line, ast.For | ast.While | ast.If):
        body = [each for each in line.body if not _is_tick(each)]
        ticks = line.body[: len(line.body) - len(body)]
        for n in range(len(body)):
            hint = say("This is indented too far: it belongs after the block that it is in.")
            yield edit(body[n], hint, [*before, line, *body[n:], *after], body=ticks + body[:n])
            if not isinstance(line, ast.If):
                hint = say("This starts afresh in every turn of the loop. Move it above the loop.")
                rest = ticks + body[:n] + body[n + 1 :]
                yield edit(body[n], hint, [*before, body[n], line, *after], body=rest)
        for n in range(1, len(after) + 1):
            hint = say("This is not indented far enough: it belongs in the block above it.")
            yield edit(after[0], hint, [*before, line, *after[n:]], body=line.body + after[:n])
    if isinstance(line, ast.If):
        if after and not line.orelse:
            hint = say("This runs whatever the “if” above it finds. It needs an “else”.")
            yield edit(after[0], hint, [*before, line, *after[1:]], orelse=after[:1])
        test = line.test
        sides = [test.left, *test.comparators] if isinstance(test, ast.Compare) else []
        for kept, found in [sides, sides[::-1]] if len(sides) == 2 else []:
            if isinstance(kept, ast.Name):
                hint = say("When this is true, {name} must be updated too.", name=kept.id)
                update = _parsed(f"{kept.id} = {ast.unparse(found)}")
                yield edit(line.test, hint, block, body=line.body + update)
    yield edit(line, say("Try your function without this."), before + after)


def _rewritten(line: ast.stmt) -> Rewrites:
    if isinstance(line, ast.Assign) and isinstance(target := line.targets[0], ast.Name):
        value = ast.unparse(line.value)
        hint = say("This replaces the variable's value, where it should build on it.")
        for source in (f" += {value}", f" -= {value}", f".append({value})"):
            yield target.id + source, hint
        if isinstance(line.value, ast.Name):
            yield (
                f"{value} = {target.id}",
                say("= gives the value on its right to the name on its left."),
            )
    if isinstance(line, ast.AugAssign):
        name, value = ast.unparse(line.target), ast.unparse(line.value)
        yield f"{name}.append({value})", say("To add one item to a list, use .append().")
        for sign in ("=", "+=", "-="):
            yield f"{name} {sign} {value}", say("The variable should be changed in another way.")
    if isinstance(line, ast.Expr):
        hint = say("The result of this is thrown away. Return it, or keep it in a variable.")
        yield f"return {ast.unparse(line)}", hint
        for name in [n.id for n in ast.walk(line) if isinstance(n, ast.Name)]:
            yield f"{name} = {ast.unparse(line)}", hint


def _is_tiny(node: ast.AST) -> bool:
    return isinstance(node, ast.Name | ast.Constant)


def _is_whole(spot: Spot) -> bool:
    """Whether it is all that a statement assigns, returns or tests."""
    return isinstance(spot.parent, ast.stmt) and not isinstance(spot.parent, ast.Expr)


def _names_in(node: ast.AST, variables: list[str]) -> list[str]:
    names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
    return [name for name in variables if name in names]


def _renamed(source: str, names: dict[str, str]) -> str:
    return re.sub(r"(?<![\w.])\w+", lambda word: names.get(word[0], word[0]), source)


def _joined(left: ast.expr, sign: str, right: ast.expr) -> str:
    return f"({ast.unparse(left)}) {sign} ({ast.unparse(right)})"


def _called(node: Any) -> str:
    """The name of the function or the method, if the node is a call."""
    function = getattr(node, "func", None)
    return getattr(function, "id", "") or getattr(function, "attr", "")


def _parsed(source: str) -> list[ast.stmt]:
    return ast.parse(source).body


def _is_tick(statement: ast.stmt) -> bool:
    return _called(getattr(statement, "value", None)) == TICK
