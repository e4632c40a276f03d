"""Principal components: the two directions in which the rows differ most."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

SAME_WEIGHT = 1e-9


def first_two_components(
    columns: Sequence[Sequence[float]], standardize: bool = True, learning: Sequence[int] = ()
) -> tuple[list[list[float]], list[float]]:
    """Each row's two coordinates, and the share of the variance that each component explains.

    The means, spreads and directions are those of the `learning` rows; by default, of all.
    """
    values = np.array(columns, dtype=float).T
    own = list(learning) or list(range(len(values)))
    sizes = np.abs(values[own]).max(axis=0 if standardize else None)
    sizes = np.where(sizes > 0, sizes, 1.0)
    centred = values / sizes  # so that no square overflows
    centred -= centred[own[0]]  # so that a constant column is exactly zero
    centred -= centred[own].mean(axis=0)
    if standardize:
        spread = centred[own].std(axis=0)
        centred /= np.where(spread > 0, spread, 1.0)

    twice = own * 2 if len(own) == 1 else own  # or there would be no second direction
    _, strengths, directions = np.linalg.svd(centred[twice], full_matrices=False)
    directions = directions[:2]
    for direction, strength in zip(directions, strengths):
        # A direction's sign is arbitrary: make its first largest weight positive.
        weights = np.abs(direction)
        direction *= np.sign(direction[np.argmax(weights > weights.max() - SAME_WEIGHT)])
        if strength <= SAME_WEIGHT * strengths[0]:
            direction *= 0  # only rounding error lies this way, and a tree would cut on it

    # Not a matrix product, whose last bits depend on the row's place: equal rows must stay equal.
    scores = np.stack([(centred * direction).sum(axis=1) for direction in directions], axis=1)
    variances = strengths**2
    shares = variances[:2] / (variances.sum() or 1.0)
    return ((scores if standardize else scores * sizes) + 0.0).tolist(), shares.tolist()
