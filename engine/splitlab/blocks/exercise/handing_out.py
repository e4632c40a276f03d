"""An exercise as a page to hand in holds it: with its open tests, and no solution."""

from __future__ import annotations

import ast
from typing import Any

from splitlab.authoring.block import BlockError
from splitlab.blocks.exercise.options import ExerciseBlock
from splitlab.blocks.exercise.proof import prove_for_handing_in as prove

__all__ = ["prove", "without_answer"]

ASKED = (
    *("id", "title", "starter", "starter_markup", "tests", "setup", "files", "uses"),
    *("hints", "messages", "names", "seconds"),
)


def without_answer(spec: dict[str, Any], exercise: ExerciseBlock, data: str) -> dict[str, Any]:
    names = (node.id for node in ast.walk(ast.parse(exercise.tests)) if isinstance(node, ast.Name))
    if "compare" in names:
        message = "`compare` needs the solution, which this page must not hold."
        raise BlockError(f"{message} Move it to `hidden_tests`.", "tests")
    empty = {"solution": "", "solution_markup": "", "mistakes": [], "latest": True}
    # Another lesson's solution is public already, and marking builds on it. So must the page.
    borrowed = [each | {"places": []} for each in spec["borrowed"]]
    return {key: spec[key] for key in ASKED} | empty | {"borrowed": borrowed}
