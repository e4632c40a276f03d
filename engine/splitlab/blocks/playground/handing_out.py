"""See `tree_block.handing_out`."""

from splitlab.blocks.tree_block.handing_out import without_answer

__all__ = ["without_answer"]
