"""A node in words: the sum behind a cut, or why a leaf stopped."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab import heap
from splitlab.drawing.markup import escape
from splitlab.trees.analysis import explain
from splitlab.trees.analysis.explain import candidates_at, ranking, tied
from splitlab.trees.export import gain_text
from splitlab.trees.node import TOO_FEW
from splitlab.trees.numbers import fixed
from splitlab.trees.questions import EVERY
from splitlab.ui.panels import line, note
from splitlab.words import gap_after, in_a_row, say, say_count

if TYPE_CHECKING:
    from collections.abc import Sequence

    from splitlab.drawing.legend import Legend
    from splitlab.trees.node import Node
    from splitlab.trees.questions import Question
    from splitlab.trees.tree import Tree

MAX_TERMS = 6


def criterion_name(criterion: str) -> str:
    return {
        "entropy": say("Entropy"),
        "gain_ratio": say("Gain ratio"),
        "gini": say("Gini"),
        "misclassification": say("Misclassification"),
        "squared_error": say("Squared error"),
    }[criterion]


def gain_with_unit(tree: Tree, gain: float) -> str:
    text = gain_text(tree, gain)
    return say("{gain} bits", gain=text) if tree.settings.impurity == "entropy" else text


def working(tree: Tree, node: Node, legend: Legend) -> str:
    """Such as "0.996 − (18/28 × 0.852 + 10/28 × 0.000) = "."""
    if node.question and node.question.gaps == EVERY:
        known, parts = explain.working(tree, node, node.question)
        return sum_text(tree, node, known, parts, legend)
    return sum_text(tree, node, node, node.children, legend)


def sum_text(tree: Tree, node: Node, known: Node, parts: Sequence[Node], legend: Legend) -> str:
    """`known` is those of the node's rows on which a question is judged."""
    own = tree.gain_sum(known, parts)
    if own:
        return own + " = "
    n = legend.count(known.n)
    terms = [
        "%s/%s × %s" % (legend.count(part.n), n, gain_text(tree, part.impurity))
        for part in parts[:MAX_TERMS]
    ]
    terms += ["…"] if len(parts) > MAX_TERMS else []
    text = "%s − (%s)" % (gain_text(tree, known.impurity), " + ".join(terms))
    return (text if known is node else "%s/%s × (%s)" % (n, legend.count(node.n), text)) + " = "


def cut_markup(tree: Tree, node: Node, legend: Legend, heading: str) -> str:
    return '<b>%s</b> <span class="sl-sum">%s<b>%s</b></span>%s' % (
        escape(heading),
        escape(working(tree, node, legend)),
        escape(gain_with_unit(tree, node.gain)),
        escape(say(". ") + rival(tree, node, legend)),
    )


def rival(tree: Tree, node: Node, legend: Legend) -> str:
    """How the node's question compares with the next best."""
    asked, ranked = node.question, ranking(tree, node, 2)
    others = [pair for pair in ranked if not pair[0].same_as(asked)]
    ratio = ratio_sum(tree, node, asked, node.gain) if asked else ""
    if ratio:
        return in_a_row(ratio, rival_by_ratio(tree, node, legend))
    if not asked or not others:
        return say("No other question separates these rows.")
    question, gain = others[0]
    if tied(node, gain, node.gain):
        if not node.gain:
            return say("No cut gains anything here, but the one after it may.")
        return say("It ties with {question}.", question=legend.heading(tree, question))
    if gain > node.gain:
        text, best = legend.heading(tree, question), gain_text(tree, gain)
        return say("{question} would gain more: {gain}.", question=text, gain=best)
    elsewhere = [c for c in candidates_at(tree, node) if c.column != asked.column]
    top = max([column.top for column in elsewhere] or [TOO_FEW])
    if top <= TOO_FEW:
        return say("The next best cut gains {gain}.", gain=gain_text(tree, gain))
    first = next(c for c in elsewhere if tied(node, c.top, top))
    column, best = legend.column(tree, first.column), gain_text(tree, max(top, 0))
    return say("The best cut on {column} gains {gain}.", column=column, gain=best)


def ratio_sum(tree: Tree, node: Node, question: Question, gain: float) -> str:
    """Under `gain_ratio`, the step from a question's gain to its ratio."""
    information = tree.split_information(node, question)
    if not information:
        return ""
    return say(
        "Divided by a split information of {bits}, that is a gain ratio of {ratio}.",
        bits=fixed(information),
        ratio=fixed(gain / information),
    )


def rival_by_ratio(tree: Tree, node: Node, legend: Legend) -> str:
    for rating in tree.ratings(node):
        question = rating.column.best_question()
        if rating.competes and not question.same_as(node.question):
            text = legend.heading(tree, question)
            return say("{question} has {ratio}.", question=text, ratio=fixed(rating.ratio))
    return say("No other column gains as much as the mean.")


def leaf_heading(tree: Tree, node: Node, legend: Legend) -> str:
    return say("This leaf predicts {prediction}.", prediction=legend.prediction(tree, node))


def contents(tree: Tree, node: Node, legend: Legend) -> str:
    """Such as "3 red, 1 blue"."""
    if tree.data.regression:
        return say_count("{n} value", "the mean of {n} values", int(node.n + 0.5))
    return legend.counts_text(legend.counts(tree, node))


def stop_reason(tree: Tree, node: Node) -> str:
    settings, own = tree.settings, tree.stop_reason(node)
    if own:
        return own
    if node.stop == "depth":
        return say("It stopped at the depth limit of {depth}.", depth=len(node.path))
    if node.stop == "min_samples_leaf":
        least = settings.min_samples_leaf
        if settings.missing == "fractional" and node.n < 1:
            return say("It stopped: it holds less than one whole row.")
        if settings.min_samples_branch > least or settings.branches == "multiway":
            if settings.min_samples_branch <= least:
                return say("It stopped: no cut leaves at least {n} in every branch.", n=least)
            two = settings.min_samples_branch
            return say("It stopped: no cut has two branches of at least {n}.", n=two)
        return say("It stopped: no cut leaves at least {n} on both sides.", n=least)
    if node.stop == "min_gain" and not settings.min_gain:
        return say("It stopped: no cut gains anything.")
    if node.stop == "min_gain":
        least_gain = gain_text(tree, settings.min_gain)
        return say("It stopped: no cut gains as much as {gain}.", gain=least_gain)
    return {
        "pure": say("It stopped because it is pure."),
        "inseparable": say("It stopped because no question separates its rows."),
        "waiting": say("It has not been cut yet."),
        "pruned": say("Its branches were pruned."),
    }[node.stop]


def nested_list(tree: Tree, node: Node, legend: Legend, answer: str = "") -> str:
    """The tree for a screen reader, as one list item."""
    heap.tend()
    if node.question:
        text = say("{question}?", question=legend.heading(tree, node.question))
        if node.question.gaps == EVERY:
            text = in_a_row(text, say("A gap goes down every branch."))
    else:
        text = "%s (%s)" % (legend.prediction(tree, node), contents(tree, node, legend))
    text = say(", ").join([text] + list(tree.notes(node)))
    if answer:
        text = say("{answer}: {text}", answer=answer, text=text)
    below = ""
    for branch, child in enumerate(node.children):
        assert node.question
        word = legend.answer(node.question, branch)
        if branch == node.question.gaps:
            word = say("{answer}, or a gap", answer=word)
        below += nested_list(tree, child, legend, word)
    return "<li>%s%s</li>" % (escape(text), below and "<ul>%s</ul>" % below)


def tree_in_brief(tree: Tree, legend: Legend) -> str:
    """Its first question, its size and its score, as markup."""
    question, root = tree.root.question, tree.root
    first = legend.heading(tree, question) if question else say("none")
    n = legend.count(root.n)
    figures = [
        say_count("{n} leaf", "{n} leaves", len(tree.leaves)),
        say("{correct}/{n} correct", correct=legend.count(tree.correct()), n=n),
        say("baseline {score}", score="%s/%s" % (legend.count(max(root.counts or [0])), n)),
    ]
    return line(say("First cut: {question}", question=first)) + note(say(", ").join(figures))


def headed(heading: str, markup: str) -> str:
    """A plain sentence in bold, and what follows it."""
    return "<b>%s</b>%s%s" % (escape(heading), gap_after(heading), markup)
