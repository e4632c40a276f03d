"""What a leaf is worth, from the slope g and the curvature h of the loss at each of its rows.

To add w to the scores of some rows changes their loss by about G·w + ½·H·w², where G = Σ g and
H = Σ h. XGBoost charges ½·λ·w² on top, and takes the w for which the sum is least.
"""

from __future__ import annotations

LEAST_GAIN = 1e-6  # XGBoost makes no cut that gains less
LEAST_CURVATURE = 1e-16


def leaf_value(slope: float, curvature: float, reg_lambda: float) -> float:
    """−G / (H + λ)."""
    return (0.0 - slope) / (curvature + reg_lambda) if curvature > 0 else 0.0


def similarity(slope: float, curvature: float, reg_lambda: float) -> float:
    """G² / (H + λ): twice what that value saves. The paper halves it, and the library does not.

    A cut gains the similarity of its two sides, less that of the node.
    """
    return slope * slope / (curvature + reg_lambda) if curvature > 0 else 0.0
