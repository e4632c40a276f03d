"""The usual slips in working out an entropy, a gain, a precision or the like.

The answer's `{{ }}` says which family of quantities is asked for, and its value says which one.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from splitlab.blocks.tree_block.prose_facts import BlockFacts, widgets_of
from splitlab.blocks.tree_block.widget import TreeWidget
from splitlab.trees.analysis import explain
from splitlab.trees.core import IMPURITY, entropy
from splitlab.words import say

OF_IMPURITY = re.compile("impurity|entropy|gini|gain|remaining")
OF_PREDICTIONS = re.compile("confusion|precision|recall|accuracy")
OF_ADABOOST = re.compile(r"\balpha\b")
MAX_NODES = 15  # nobody works further by hand

Counts = Sequence[float]
Slip = tuple[float, str]  # a wrong number, and advice in plain text


@dataclass(frozen=True)
class Quantity:
    value: float
    slips: list[Slip]


def slips_of(answer: float, source: str, facts: Sequence[object], unit: str) -> list[Slip]:
    """`facts` are those of the blocks that `source` reads."""
    found = [quantity for each in facts for quantity in _quantities(each, source)]
    if unit.lower().removesuffix("s") in ("bit", "比特"):
        found.append(Quantity(answer, _in_bits(answer)))
    for scale in (1, 100):  # a share may be asked for in per cent
        for quantity in found:
            if answer and math.isclose(quantity.value * scale, answer, rel_tol=1e-9):
                return [(wrong * scale, advice) for wrong, advice in quantity.slips]
    return []


def _quantities(facts: object, source: str) -> Iterator[Quantity]:
    if isinstance(facts, Mapping) and "counts" in facts and OF_IMPURITY.search(source):
        sides = [list(facts[side]["counts"].values()) for side in ("yes", "no") if side in facts]
        for criterion in IMPURITY:
            for counts in (list(facts["counts"].values()), *sides):
                yield _impurity(criterion, counts)
            yield from _split(criterion, list(facts["counts"].values()), sides) if sides else ()
    for widget in widgets_of(facts) if isinstance(facts, BlockFacts) else ():
        if OF_ADABOOST.search(source) and widget.state.get("boosting_method") == "adaboost":
            yield _say_in_the_vote(widget.fact("alpha") or 0.0)
        if OF_IMPURITY.search(source) and not widget.tree.data.regression:
            yield from _of_tree(widget, every_question="gain_of" in source)
        if OF_PREDICTIONS.search(source) and not widget.experiment.data.regression:
            yield from _of_predictions(widget, "accuracy" in source)


def _of_tree(widget: TreeWidget, every_question: bool) -> Iterator[Quantity]:
    tree = widget.tree
    criterion, nodes = tree.settings.impurity, sorted(tree.nodes, key=lambda n: len(n.path))
    for node in nodes[:MAX_NODES]:
        yield _impurity(criterion, node.counts)
        for column in explain.candidates_at(tree, node) if node.impurity else ():
            places = range(len(column.gains()))[:50] if every_question else [column.best()]
            for place in (place for place in places if column.gains()[place] >= 0):
                known, sides = explain.working(tree, node, column.question(place))
                yield from _split(criterion, known.counts, [s.counts for s in sides if s.n])


def _impurity(criterion: str, counts: Counts) -> Quantity:
    value = IMPURITY[criterion](counts)
    if criterion == "entropy":
        other = IMPURITY["gini"](counts), say("That is the Gini impurity, not the entropy.")
        return Quantity(value, [*_in_bits(value), other])
    slips = [(entropy(counts), say("That is the entropy, which is another measure."))]
    return Quantity(value, [(1 - value, say("Now take that from 1.")), *slips])


def _split(criterion: str, counts: Counts, sides: Sequence[Counts]) -> Iterator[Quantity]:
    before, sizes = IMPURITY[criterion](counts), [sum(side) for side in sides]
    each = [IMPURITY[criterion](side) for side in sides]
    left = sum(size * own for size, own in zip(sizes, each)) / (sum(sizes) or 1)
    gain, information = before - left, entropy(sizes)
    weigh = say("Weigh each branch by its share of the rows.")
    unweighted = sum(each) / len(each), sum(each)

    def bases(value: float) -> list[Slip]:
        return _in_bits(value) if criterion == "entropy" else []

    is_left = say("That is what is left after the split. The gain is how far it fell.")
    is_gain = say("That is how far it fell. What is left is the branches' weighted mean.")
    backwards = say("Take what is left from what there was, not the other way round.")
    slips = [(left, is_left), (-gain, backwards), *((before - u, weigh) for u in unweighted)]
    yield Quantity(gain, slips + bases(gain))
    yield Quantity(left, [(gain, is_gain), *((u, weigh) for u in unweighted), *bases(left)])
    if criterion == "entropy" and information and gain > 0:
        yield Quantity(information, _in_bits(information))
        slips = [
            (gain, say("That is the gain. Now divide it by the split information.")),
            (information, say("That is the split information. Divide the gain by it.")),
            (information / gain, say("Divide the gain by the split information, not the reverse.")),
            (gain / before, say("Divide by the entropy of the branches' sizes, not of the class.")),
        ]
        yield Quantity(gain / information, slips)


def _in_bits(value: float) -> list[Slip]:
    return [
        (value * math.log(2), say("That is with the natural logarithm. Bits need base 2.")),
        (value * math.log10(2), say("That is with the logarithm to base 10. Bits need base 2.")),
        (-value, say("A sign is lost: the logarithm of a share is negative, and entropy is not.")),
    ]


def _say_in_the_vote(alpha: float) -> Quantity:
    natural = say("AdaBoost takes the natural logarithm.")
    slips = [(2 * alpha, say("The ½ is missing.")), (-alpha, say("The fraction is upside down."))]
    return Quantity(
        alpha, [*slips, (alpha / math.log(2), natural), (alpha / math.log(10), natural)]
    )


def _of_predictions(widget: TreeWidget, is_accuracy: bool) -> Iterator[Quantity]:
    experiment = widget.experiment
    truths, guesses = experiment.data.targets, experiment.model.predict(experiment.data)
    is_recall = say("That is the recall. Precision divides by the rows predicted as that class.")
    is_precision = say("That is the precision. Recall divides by the rows truly of that class.")
    for name in ("validation", "fold", "test", "training"):
        pairs = [(truths[row], guesses[row]) for row in experiment.partition.sets[name]]
        accuracy = sum(truth == guess for truth, guess in pairs) / (len(pairs) or 1)
        overall = accuracy, say("That is the accuracy, over all classes.")
        for label in () if is_accuracy else experiment.data.classes:
            if hits := pairs.count((label, label)):
                precision = hits / sum(guess == label for _, guess in pairs)
                recall = hits / sum(truth == label for truth, _ in pairs)
                yield Quantity(precision, [(recall, is_recall), overall])
                yield Quantity(recall, [(precision, is_precision), overall])
        yield Quantity(accuracy, [(1 - accuracy, say("That is the share that is wrong."))])
