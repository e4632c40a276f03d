"""A challenge as a page to hand in holds it: with its goal, and no solution."""

from __future__ import annotations

from typing import Any


def without_answer(spec: dict[str, Any], block: object, data: str) -> dict[str, Any]:
    if "goal" not in spec:
        return spec
    goal = {key: spec["goal"][key] for key in ("task", "claims", "terms", "missed")}
    return spec | {"goal": goal | {"solution": {}}}
