"""What the lessons on trusting a tree show on one seed holds on most, and is no stronger there."""

import re

import numpy as np
import pytest
import yaml

from splitlab.ui.widget import create
from tests.support.own_course import LESSON_FILES
from tests.widgets.playgrounds import spec_of

ROW_IDS = "split-as-you-will-predict"
SEEDS = range(100, 200)
PROSE = ("id", "expect", "what_if", "task", "goal", "solution")


def lesson_block(name):
    paths = [path for path in LESSON_FILES.values() if "trusting" in path.parent.name]
    texts = [path.read_text("utf-8") for path in [*paths, LESSON_FILES[ROW_IDS]]]
    blocks = map(yaml.safe_load, re.findall(r"```playground\n(.*?)```", "".join(texts), re.DOTALL))
    block = next(block for block in blocks if block["id"] == name)
    return {key: value for key, value in block.items() if key not in PROSE}


def reseeded(block, seed):
    seeds = {"split_seed": seed} | ({"noise_seed": seed} if "noise_seed" in block else {})
    return block | seeds | {"generate": block["generate"] | {"seed": seed}}


def rise(fact, before=None, **changes):
    def measure(widget):
        widget.edit(**before or {})
        start = widget.fact(fact)
        widget.edit(**changes)
        return widget.fact(fact) - start

    return measure


def pruning_by_validation(widget):
    return rise("test_accuracy", ccp_alpha=widget.fact("best_alpha"))(widget)


def learning_by_heart(widget):
    widget.edit(max_depth=12)
    return widget.fact("accuracy") - widget.fact("test_accuracy") - 0.3


EFFECTS = [  # each is positive where the lesson is right
    ("scattered", learning_by_heart),
    ("moons", rise("validation_accuracy", max_depth=3)),
    ("moons", rise("validation_accuracy", {"max_depth": 12}, max_depth=3)),
    ("brakes", rise("validation_accuracy", min_samples_leaf=10)),
    ("price", pruning_by_validation),
    ("turns", rise("fold_mean", max_depth=3)),
    ("dirty", rise("leaves", label_noise=0.15)),
    ("dirty", rise("validation_error", label_noise=0.15)),
    ("dirty", rise("validation_accuracy", {"label_noise": 0.15}, min_samples_leaf=10)),
    ("padded", rise("unseen_importance", noise_columns=5)),
    ("filed", rise("validation_error", row_id="by_class")),
    ("rings", rise("validation_accuracy", engineered="distance")),
    ("slope", rise("cuts", {"engineered": "difference"}, engineered="none")),
]


@pytest.mark.parametrize(("name", "effect"), EFFECTS, ids=[name for name, _ in EFFECTS])
@pytest.mark.slow
def test_the_lessons_effect_is_typical(name, effect):
    block = lesson_block(name)
    variants = [block, *(reseeded(block, seed) for seed in SEEDS)]
    shown, *others = (effect(create("playground", spec_of(**options))) for options in variants)
    assert np.mean(np.array(others) > 0) >= 0.6
    assert 0 < shown <= np.percentile(others, 85) + 1e-9


@pytest.mark.slow
def test_noise_columns_hardly_move_the_validation_accuracy():
    block, effect = lesson_block("padded"), rise("validation_accuracy", noise_columns=5)
    variants = [block, *(reseeded(block, seed) for seed in SEEDS)]
    shown, *others = (effect(create("playground", spec_of(**options))) for options in variants)
    assert -0.035 < shown <= 0
    assert -0.035 < np.mean(others) <= 0
