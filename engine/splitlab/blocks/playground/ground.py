"""Chooses the picture for a playground's model, and keeps what it has drawn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.playground.pictures import regions
from splitlab.experiment.derived import Derived
from splitlab.ui.features import CLASSES, CURVE
from splitlab.ui.widget import load

if TYPE_CHECKING:
    from collections.abc import Container

    from splitlab.blocks.tree_block.session import Session
    from splitlab.drawing.legend import Legend
    from splitlab.drawing.plane import Plane
    from splitlab.experiment.models.base import Model
    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.analysis.regions import Box
    from splitlab.trees.runtime import Steps
    from splitlab.trees.tree import Tree

PICTURES = "splitlab.blocks.playground.pictures."


def picture_module(kind: type[Model], traits: Container[str], thresholded: bool) -> str:
    if thresholded and CLASSES in traits and kind.ensemble:
        return PICTURES + "decided"
    if CURVE in traits:
        return PICTURES + "stairs"
    return PICTURES + (kind.picture if CLASSES in traits else "cells")


class Ground:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._picture = Derived(self._making)
        self._boxes = Derived(lambda geometry, tree: geometry.boxes(tree), _by_outline)
        self._tree = Derived(self._drawing_tree, _by_outline)
        self._model = Derived(_drawing_model, lambda picture, _, m: (picture, m, len(m.members)))

    def picture(self, plane: Plane, experiment: Experiment) -> regions.Picture:
        session, state = self.session, experiment.state
        traits, engineered = session.traits_of(state), state.get("engineered", "none")
        plotted = 1 if CURVE in traits else 2
        slant = engineered if plotted == 2 and engineered != "none" else ""
        picture: regions.Picture = self._picture(
            picture_module(type(experiment.model), traits, bool(experiment.model.rule)),
            plane,
            plotted,
            slant,
            session.legend,
        )
        return picture

    def boxes(self, picture: regions.Picture, tree: Tree) -> dict[str, Box]:
        boxes: dict[str, Box] = self._boxes(picture.geometry, tree)
        return boxes

    def of_tree(self, picture: regions.Picture, tree: Tree, but: str) -> str:
        return str(self._tree(picture, tree, but))

    def of_model(self, picture: regions.Picture, experiment: Experiment) -> str:
        """While a fit goes on, a picture that asks the whole model stays as it was."""
        if experiment.scores is None and not picture.fills_in:
            return self._model.value or ""
        return str(self._model(picture, experiment, experiment.model))

    def preparing(self, plane: Plane, experiment: Experiment) -> Steps[None] | None:
        if not experiment.model.ensemble:
            return None
        return self._model.update(self.picture(plane, experiment), experiment, experiment.model)

    def _making(
        self, module: str, plane: Plane, plotted: int, slant: str, legend: Legend
    ) -> regions.Picture:
        geometry = load(PICTURES + "slanted", "Geometry") if slant else regions.Geometry
        picture: regions.Picture = load(module, "Picture")(
            geometry(plane, plotted, slant), legend, self.session.id
        )
        return picture

    def _drawing_tree(self, picture: regions.Picture, tree: Tree, but: str) -> str:
        return picture.tree(self.session.experiment, tree, self.boxes(picture, tree), but)


def _by_outline(maker: object, tree: Tree, but: str = "") -> object:
    shades = tree.data.regression and tree.target_range()
    return maker, tree.outline(), len(tree.data.columns), shades, but


def _drawing_model(picture: regions.Picture, experiment: Experiment, model: Model) -> object:
    return picture.model(experiment, model) if model.rows else ""
