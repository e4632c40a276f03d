"""A playground's options for judging a tree: held-out points, pruning, noise and features."""

from __future__ import annotations

from splitlab.course.tree_blocks.plane_options import PlaneOptions


class ValidationOptions(PlaneOptions):
    pass
