"""What a challenge's verdict calls each fact. The build hands a page only those of its goal."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from splitlab.trees.numbers import is_number
from splitlab.ui.verdict import CHOICE, EDITS, NAME, NUMBER, SCORE, SETS, SHARE
from splitlab.words import say


def terms_of(facts: Iterable[str]) -> list[list[str]]:
    """[fact, label, kind] for each, in their order."""
    known = {fact: [label, kind] for kind, own in labels().items() for fact, label in own.items()}
    return [[fact, *known.get(fact, [fact.replace("_", " "), NUMBER])] for fact in facts]


def score_bounds(goal: Mapping[str, Any]) -> list[float]:
    """The numbers with which a goal compares a score."""
    claims = [goal[fact] for fact, _, kind in terms_of(goal) if kind in (SHARE, SCORE)]
    ends = [end for c in claims for end in (c.values() if isinstance(c, dict) else [c])]
    return [end for end in ends if is_number(end)]


def labels() -> dict[str, dict[str, str]]:
    return {
        SETS: {"same_sets": ""},
        EDITS: {
            "edits": say("Edits"),
            "moved": say("Points moved"),
            "recoloured": say("Points recoloured"),
            "changed": say("Cells changed"),
            "relabelled": say("Labels changed"),
            "added": say("Added"),
            "removed": say("Removed"),
        },
        NAME: {
            "root": say("The first question's column"),
            "positive_class": say("The positive class"),
            "most_needed": say("The most needed column"),
            "largest_contribution": say("The column that contributes most"),
            "least_needed": say("The least needed column"),
        },
        CHOICE: {
            "model": say("Model"),
            "best_model": say("The best model"),
            "criterion": say("Criterion"),
            "algorithm": say("Algorithm"),
            "engineered": say("The added column"),
            "row_id": say("Row id"),
            "deal_by": say("Deal by"),
            "by_hand": say("Grown by hand"),
            "same_leaves": say("The same leaves after rescaling"),
        },
        SHARE: _shares(),
        SCORE: _scores(),
        NUMBER: _of_a_tree() | _of_many_trees() | _of_the_experiment(),
    }


def _shares() -> dict[str, str]:
    return {
        "accuracy": say("Training accuracy"),
        "training_accuracy": say("Training accuracy"),
        "validation_accuracy": say("Validation accuracy"),
        "test_accuracy": say("Test accuracy"),
        "oob_accuracy": say("Out-of-bag accuracy"),
        "tree_score": say("One tree"),
        "forest_score": say("Random forest"),
        "neighbours_score": say("Nearest neighbours"),
        "logistic_score": say("Logistic regression"),
        "precision": say("Precision"),
        "recall": say("Recall"),
        "false_positive_rate": say("False positive rate"),
        "decision_threshold": say("Decision threshold"),
        "explained": say("Variance kept"),
        "label_noise": say("Label noise"),
        "unseen_importance": say("Importance of the useless columns"),
        "tree_disagreement": say("Disagreement of the two trees"),
        "forest_disagreement": say("Disagreement of the two forests"),
    }


def _scores() -> dict[str, str]:
    return {
        "baseline": say("Baseline"),
        "training_error": say("Training error"),
        "validation_error": say("Validation error"),
        "test_error": say("Test error"),
        "oob_error": say("Out-of-bag error"),
        "best_error": say("Error at the best round"),
        "validation_baseline": say("Validation baseline"),
        "test_baseline": say("Test baseline"),
        "fold_mean": say("Mean of the folds"),
        "fold_standard_error": say("Standard error of the folds"),
        "fold_baseline": say("Baseline of the folds"),
        "fold_lowest": say("The lowest fold"),
        "fold_highest": say("The highest fold"),
        "curve_training": say("The refits' training score"),
        "curve_held_out": say("The refits' held-out score"),
        "curve_bias": say("Bias and noise"),
        "curve_variance": say("Variance of the refits"),
        "most_lost": say("Loss without the most needed column"),
        "least_lost": say("Loss without the least needed column"),
    }


def _of_a_tree() -> dict[str, str]:
    return {
        "threshold": say("The first threshold"),
        "rescaled_threshold": say("The first threshold after rescaling"),
        "gain": say("The first question's gain"),
        "gain_ratio": say("The first question's gain ratio"),
        "lead": say("The first question's lead"),
        "least_lead": say("The smallest lead"),
        "least_majority": say("The smallest majority"),
        "impurity": say("Impurity at the root"),
        "error": say("Error left in the leaves"),
        "correct": say("Training rows right"),
        "leaves": say("Leaves"),
        "cuts": say("Cuts"),
        "depth": say("The tree's depth"),
        "max_depth": say("Depth limit"),
        "smallest_leaf": say("Rows in the smallest leaf"),
        "columns_used": say("Columns used"),
        "greedy_leaves": say("Leaves of the greedy tree"),
        "unseen_cuts": say("Cuts on useless columns"),
        "steps": say("Flat stretches"),
        "lowest": say("The lowest prediction"),
        "highest": say("The highest prediction"),
        "far_left": say("The prediction at the far left"),
        "far_right": say("The prediction at the far right"),
    }


def _of_many_trees() -> dict[str, str]:
    return {
        "trees": say("Trees"),
        "split_columns": say("Columns for each node"),
        "left_out": say("Rows that this tree never drew"),
        "most_draws": say("The most draws of one row"),
        "contested": say("Rows on which the trees disagree"),
        "rounds": say("Rounds"),
        "best_round": say("The best round"),
        "learning_rate": say("Learning rate"),
        "reg_lambda": say("Shrink, λ"),
        "gamma": say("Prune, γ"),
        "min_child_weight": say("Least H"),
        "alpha": say("The latest tree's α"),
        "weighted_error": say("The latest tree's weighted error"),
    }


def _of_the_experiment() -> dict[str, str]:
    return {
        "points": say("Points"),
        "rows": say("Rows"),
        "n": say("Training rows"),
        "validation_points": say("Validation rows"),
        "test_points": say("Test rows"),
        "folds": say("Folds"),
        "group_count": say("Groups"),
        "divided_groups": say("Divided groups"),
        "curve_rows": say("Rows to learn from"),
        "flipped": say("Wrong labels"),
        "noise_columns": say("Noise columns"),
        "best_depth": say("The best depth"),
        "simplest_depth": say("The least depth within one standard error"),
        "ccp_alpha": say("Price of a leaf, α"),
        "best_alpha": say("The best α"),
        "cv_alpha": say("The best α by cross-validation"),
        "simplest_alpha": say("The α within one standard error"),
        "best_leaves": say("Leaves at the best α"),
        "cv_leaves": say("Leaves at the best α by cross-validation"),
        "simplest_leaves": say("The fewest leaves within one standard error"),
        "unpruned_leaves": say("Leaves before pruning"),
        "pruned": say("Branches pruned by hand"),
        "decisions": say("Pruning decisions"),
        "true_positives": say("True positives"),
        "false_positives": say("False positives"),
        "false_negatives": say("False negatives"),
        "true_negatives": say("True negatives"),
        "mean_range": say("Span of the mean curve"),
        "own_range": say("Span of a row's own curve"),
        "base_value": say("Base value"),
        "explained_prediction": say("The explained prediction"),
        "roc_auc": say("Area under the ROC curve"),
        "average_precision": say("Average precision"),
    }
