"""What a variant has drawn for a tree block, and the block's facts if ties fell another way."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from splitlab.authoring.ties import Tie, TieBreak
from splitlab.blocks.tree_block.prose_facts import BlockFacts
from splitlab.blocks.tree_block.widget import TreeWidget
from splitlab.experiment.pipeline import Pipeline, Tuning
from splitlab.trees.analysis.explain import ranking
from splitlab.trees.fast.splitter import Splitter
from splitlab.trees.node import ROUNDING, Node
from splitlab.trees.questions import Question
from splitlab.trees.settings import Settings
from splitlab.ui.widget import create

MAX_TIED = 4  # questions that are tried at one node


class DrawnData:
    def __init__(
        self, widget: TreeWidget, what_ifs: Mapping[str, TreeWidget], shows_tree: bool
    ) -> None:
        self.widget, self.what_ifs, self.shows_tree = widget, what_ifs, shows_tree

    @cached_property
    def digest(self) -> str:
        experiment = self.widget.experiment
        data, partition, state = experiment.data, experiment.partition, experiment.state
        bags = state["forest_seed"] if experiment.model.resamples else None
        drawn = data.values(), data.targets, partition.sets, partition.folds, bags
        return hashlib.sha256(repr(drawn).encode()).hexdigest()

    def facts(self, tie_break: TieBreak) -> BlockFacts:
        """A tie that the figure shows settled stays as it is shown."""
        nodes = self.widget.tree.nodes if self.shows_tree else []
        shown = {(n.path, tuple(n.rows), "question" if n.children else "class") for n in nodes}

        def unless_shown(tie: Tie) -> int:
            return 0 if (tie.path, tie.rows, tie.about) in shown else tie_break(tie)

        return BlockFacts(_refitted(self.widget, unless_shown), _WhatIfs(self.what_ifs, tie_break))


class _WhatIfs(Mapping[str, BlockFacts]):
    """Each is fitted only if an answer reads it."""

    def __init__(self, widgets: Mapping[str, TreeWidget], tie_break: TieBreak) -> None:
        self.widgets, self.tie_break = widgets, tie_break

    def __getitem__(self, name: str) -> BlockFacts:
        return BlockFacts(_refitted(self.widgets[name], self.tie_break))

    def __iter__(self) -> Iterator[str]:
        return iter(self.widgets)

    def __len__(self) -> int:
        return len(self.widgets)

    def __contains__(self, name: object) -> bool:
        return name in self.widgets


def _refitted(widget: TreeWidget, tie_break: TieBreak) -> TreeWidget:
    twin = create(widget.kind, widget.spec | {"state": widget.state, "known": {}})
    assert isinstance(twin, TreeWidget)
    twin.pipeline.tunings = [_BreakingTies(widget.pipeline, tie_break), *twin.pipeline.tunings]

    def settle_tie(fact: str, options: int) -> int:
        return tie_break(Tie(0, "", (), fact, options)) if options > 1 else 0

    for feature in twin.features:
        feature.settle_tie = settle_tie  # type: ignore[method-assign]
    experiment = twin.pending
    experiment.model = experiment.model_for(experiment.partition.learning, by_hand=True)
    twin.finished()
    return twin


@dataclass
class _Chosen:
    """A column that offers one question."""

    question: Question
    top: float

    def best_question(self) -> Question:
        return self.question


class _BreakingTies(Tuning):
    """Grows each tree as `pipeline` would, with a splitter that asks how to settle each tie."""

    def __init__(self, pipeline: Pipeline, tie_break: TieBreak) -> None:
        self.pipeline, self.tie_break = pipeline, tie_break

    def growth(self, state: dict[str, Any]) -> Settings:
        usual = self.pipeline.growth(state)
        bases = _TieSplitter, usual.splitter or Splitter
        splitter = type("TieSplitter", bases, {"tie_break": staticmethod(self.tie_break)})
        settings: Settings = type("TieSettings", (type(usual),), {"splitter": splitter})(
            **usual.as_json()
        )
        return settings


class _TieSplitter:
    """Mixed into a splitter."""

    def candidates(self: Any, node: Node) -> Sequence[Any]:
        columns: Sequence[Any] = super().candidates(node)  # type: ignore[misc]
        tree = self.tree(copy(node))
        ranked = ranking(tree, tree.root, MAX_TIED)
        merits = [tree.gain_ratio(node, question, gain) or gain for question, gain in ranked]
        tied = [each for each, m in zip(ranked, merits) if abs(m - merits[0]) <= node.tolerance]
        choice = self._settled(node, "question", len(tied))
        return [_Chosen(*tied[choice])] if choice else columns

    def node(self: Any, *arguments: Any) -> Node:
        return self._predicting(super().node(*arguments))  # type: ignore[misc, no-any-return]

    def branches(self: Any, node: Node, question: Question) -> list[Node]:
        return list(map(self._predicting, super().branches(node, question)))  # type: ignore[misc]

    def _predicting(self: Any, node: Node) -> Node:
        top = max(node.counts, default=0) * (1 - ROUNDING)
        tied = [label for label, count in zip(self.data.classes, node.counts) if count >= top > 0]
        if choice := self._settled(node, "class", len(tied)):
            node.prediction = tied[choice]
        return node

    def _settled(self: Any, node: Node, about: str, options: int) -> int:
        tie = Tie(len(node.path), node.path, tuple(node.rows), about, options)
        return self.tie_break(tie) if options > 1 else 0
