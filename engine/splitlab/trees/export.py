"""A tree as JSON, as text and as Python source."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.numbers import exact, fixed, short, weight
from splitlab.trees.questions import EVERY, YES

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from splitlab.trees.node import Node
    from splitlab.trees.questions import Question
    from splitlab.trees.tree import Tree

    Spelling = Callable[[Any], str]


def as_json(tree: Tree, node: Node | None = None) -> dict[str, Any]:
    node = node or tree.root
    result: dict[str, Any] = {"n": node.n}
    if tree.settings.criterion != "squared_error":
        result["counts"] = dict(zip(tree.data.classes, node.counts))
    result["impurity"], result["prediction"] = node.impurity, node.prediction
    result.update(node.details())
    question = node.question
    if question:
        result["feature"] = tree.data.columns[question.column].name
        sides = question.answers if question.multiway else ("left", "right")
        if question.numeric:
            result["threshold"] = question.pivot
        elif isinstance(question.pivot, str):
            result["category"] = question.pivot
        elif not question.multiway:
            result["categories"] = list(question.pivot)
        if question.gaps is not None and question.gaps != EVERY:
            result["missing"] = sides[question.gaps]
        result["gain"] = node.gain
        ratio = tree.gain_ratio(node, question, node.gain)
        if ratio is not None:
            result["gain_ratio"] = ratio
        below = result.setdefault("branches", {}) if question.multiway else result
        for side, child in zip(sides, node.children):
            below[side] = as_json(tree, child)
    return result


def as_text(tree: Tree) -> str:
    """One line for each node, indented under the question that it answers."""
    lines = []
    for node in tree.nodes:
        way = tree.way_to(node)
        last = [branch == len(question.letters) - 1 for question, branch in way]
        prefix = "".join(["   " if ended else "│  " for ended in last[:-1]])
        if way:
            question, branch = way[-1]
            with_gaps = question.gaps == branch and not question.about_gaps
            answer = question.answers[branch] + (" or gap" if with_gaps else "")
            prefix += ("└─ %s: " if last[-1] else "├─ %s: ") % printable(answer)
        lines.append(prefix + printable(_summary(tree, node)))
    return "\n".join(lines) + "\n"


def as_python(tree: Tree, opening: Sequence[str] = (), spelt: Spelling | None = None) -> str:
    """A function of one row, which is a dict from column names to values; a gap is None.

    `opening` are its first lines, and `spelt` gives the source of a prediction.
    """
    mixes, spelt = tree.settings.missing == "fractional" and tree.cuts, spelt or literal
    body = _mixing(tree, spelt) if mixes else _statements(tree, tree.root, "", spelt)
    return "\n    ".join(["def predict(row):"] + list(opening) + body) + "\n"


def gain_text(tree: Tree, gain: float) -> str:
    """A gain or an impurity. For classes it is near 1; in a regression it can be any size."""
    return short(gain, 4) if tree.data.regression else fixed(gain)


def printable(text: str) -> str:
    """Line breaks and other control characters are spelt out, as in a Python string."""
    return "".join(
        [
            "\\u%04x" % ord(c) if c < " " or "\x7f" <= c < "\xa0" or c in "\u2028\u2029" else c
            for c in text
        ]
    )


def _summary(tree: Tree, node: Node) -> str:
    rows = "%s row%s" % (weight(node.n), "" if weight(node.n) == "1" else "s")
    if node.question:
        ratio = tree.gain_ratio(node, node.question, node.gain)
        return "%s?  (%s, gain %s%s)" % (
            tree.question_text(node.question),
            rows,
            gain_text(tree, node.gain),
            "" if ratio is None else ", gain ratio " + fixed(ratio),
        )
    if not node.n:
        return "no rows"
    counts = [weight(n) + " × " + name for name, n in zip(tree.data.classes, node.counts) if n]
    return "%s  (%s)" % (
        tree.prediction_text(node),
        rows + ": " + ", ".join(counts) if len(counts) > 1 else rows,
    )


def _statements(tree: Tree, node: Node, indent: str, spelt: Spelling) -> list[str]:
    question, own = node.question, [indent + "return " + spelt(node.prediction)]
    if not question:
        return own
    lines = []
    for branch, child in enumerate(node.children):
        if question.multiway or branch == YES:
            value, test = _test(tree, question, branch)
            if node.gaps() == branch:
                test = "%s is None or %s" % (value, test)
            elif question.numeric:
                test = "%s is not None and %s" % (value, test)
            lines.append("%sif %s:" % (indent, test))
        else:
            lines.append(indent + "else:")
        lines += _statements(tree, child, indent + "    ", spelt)
    return lines + own if question.multiway else lines


def _mixing(tree: Tree, spelt: Spelling) -> list[str]:
    """Statements for a tree down which a row with a gap goes every way at once."""
    lines = ["ends = []  # where the row ends, and how much of it", "w0 = 1"]

    def visit(node: Node, indent: str) -> None:
        question, depth = node.question, len(node.path)
        shares = ", ".join([literal(share) for share in node.shares()])
        says = "[%s]" % shares if node.counts else literal(node.prediction)
        end = "ends.append((w%d, %s))" % (depth, says)
        if not question:
            lines.append(indent + end)
            return
        for branch, child in enumerate(node.children):
            value, test = _test(tree, question, branch)
            part = "%s if %s is None else %s" % (literal(child.n / node.n), value, test)
            lines.append("%sw%d = w%d * (%s)" % (indent, depth + 1, depth, part))
            lines.append("%sif w%d:" % (indent, depth + 1))
            visit(child, indent + "    ")
        if question.multiway:
            known = _listed([None] + list(question.answers))
            lines.extend(["%sif %s not in %s:" % (indent, value, known), indent + "    " + end])

    visit(tree.root, "")
    if tree.data.regression:
        return lines + ["return sum(w * mean for w, mean in ends)"]
    return lines + [
        "classes = [%s]" % ", ".join([spelt(label) for label in tree.data.classes]),
        "shares = [round(sum(w * leaf[k] for w, leaf in ends), 12) for k in range(len(classes))]",
        "return classes[shares.index(max(shares))]",
    ]


def _test(tree: Tree, question: Question, branch: int) -> tuple[str, str]:
    """The value that is asked about, and whether it takes this branch, if it is no gap."""
    value = "row[%s]" % literal(tree.data.columns[question.column].name)
    if question.numeric:
        return value, "%s %s %s" % (value, ("<=", ">")[branch], literal(question.pivot))
    words = question.words(branch)
    sign = ("==", "in") if words else ("!=", "not in")
    words = words or question.words(YES)
    among = _listed(words) if len(words) > 1 else literal(words[0])
    return value, "%s %s %s" % (value, sign[len(words) > 1], among)


def _listed(values: Sequence[Any]) -> str:
    return "[%s]" % ", ".join([literal(value) for value in values])


def literal(value: Any) -> str:
    """A word or a number, as Python reads it. YAML reads it the same."""
    if isinstance(value, str):
        return '"%s"' % printable(value.replace("\\", "\\\\").replace('"', '\\"'))
    if value is None:
        return "None"
    text = exact(value)
    return text + ".0" if abs(value) >= 2.0**53 and "e" not in text else text
