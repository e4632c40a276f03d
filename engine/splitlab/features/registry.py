"""Every feature, in the order of the controls, tabs and stages. Only the build reads this."""

from __future__ import annotations

from functools import cache
from importlib import import_module

from splitlab.ui.features import Feature

FEATURES = """
    editing.classes.Classes
    ensembles.model_choice.ModelChoice
    editing.growth.Depth
    editing.growth.Criterion
    editing.growth.MinSamplesLeaf
    editing.growth.MinGain
    textbook.class_weight.ClassWeight
    validation.grouped_rows.GroupedRows
    explain.layout.LayoutChoice
    editing.shapes.Shapes
    editing.brush.Brush
    files.page.Share
    editing.classes.Clear
    files.page.Fullscreen
    files.download.Download
    files.source.Source
    files.page.Embed
    files.import_file.ImportFile
    files.export_file.ExportFile
    explain.gains.Gains
    textbook.sums.Sums
    explain.spread.Spread
    explain.replay.Replay
    explain.why.Why
    explain.trial.Trial
    textbook.algorithm.Algorithm
    textbook.decisions.Decisions
    explain.hand.Hand
    explain.compare.Compare
    explain.importance.Importance
    explain.permutation.Permutation
    effects.partial_dependence.PartialDependence
    effects.contributions.Contributions
    stability.jumps.Stability
    stability.shake.Shake
    stability.nudge.Nudge
    explain.probe.Probe
    explain.rules.Rules
    explain.probe_row.ProbeRow
    pruning.cost_complexity.CostComplexity
    pruning.prune.Prune
    validation.held_out.HeldOut
    validation.confusion.Confusion
    probabilities.threshold.DecisionThreshold
    probabilities.roc.Roc
    validation.depth_chart.DepthChart
    validation.cross_validation.CrossValidation
    validation.learning_curve.LearningCurve
    validation.compare_models.CompareModels
    validation.other_models.OtherModels
    validation.engineered.Engineered
    validation.noise.LabelNoise
    validation.noise.NoiseColumns
    validation.noise.RowId
    explain.rescale.Rescale
    ensembles.forest.Forest
    ensembles.forest_controls.Trees
    ensembles.forest_controls.SplitColumns
    ensembles.forest_controls.Reseed
    ensembles.forest_panels.Gallery
    ensembles.forest_panels.OutOfBag
    ensembles.halves.Halves
    ensembles.second_order.SecondOrder
    ensembles.boosting.Boosting
    ensembles.boosting.Rounds
    ensembles.boosting.LearningRate
    ensembles.second_order.RegLambda
    ensembles.second_order.Gamma
    ensembles.second_order.MinChildWeight
    ensembles.boosting_panels.RoundResiduals
    textbook.adaboost.AdaBoosting
    ensembles.boosting_panels.RoundErrors
    explain.residuals.Residuals
    explain.one_hot.OneHot
    goal.Goal
"""


@cache
def all_features() -> list[type[Feature]]:
    """Two may share a name, if one is for a plot and the other for a table."""
    places = (entry.rpartition(".") for entry in FEATURES.split())
    return [getattr(import_module(f"{__package__}.{module}"), name) for module, _, name in places]
