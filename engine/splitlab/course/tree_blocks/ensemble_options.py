"""A playground's options for many trees: forests and boosting."""

from __future__ import annotations

from splitlab.course.tree_blocks.plane_options import PlaneOptions


class EnsembleOptions(PlaneOptions):
    pass
