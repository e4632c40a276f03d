"""Paths are read back as a browser would read them, and held against the inequalities."""

import math
import random
import re

import numpy as np
import pytest
from matplotlib.path import Path

from splitlab.drawing.axes import SIZE
from splitlab.drawing.plane import Plane
from splitlab.drawing.territory import Territory, centre_of, engineered

ENDLESS = (-math.inf, math.inf)
KINDS = ("distance", "sum", "difference")


def plane_of(x=(0, 30), y=(0, 30)):
    return Plane([{"name": "", "title": "", "low": low, "high": high} for low, high in (x, y)])


def polylines(commands):
    """Every arc is around the plot's centre, and is checked to be so."""
    lines = []
    for letter, text in re.findall(r"([MLA])([^MLAz]*)", commands):
        *arc, x, y = map(float, text.split())
        if letter == "M":
            lines.append([(x, y)])
        elif letter == "L":
            lines[-1].append((x, y))
        else:
            across, down, _, _, clockwise = arc
            ends = [
                complex((a - 180) / across, (b - 180) / down) for a, b in (lines[-1][-1], (x, y))
            ]
            assert all(abs(abs(end) - 1) * min(across, down) < 0.2 for end in ends)
            turn = np.angle(ends[1] / ends[0])
            assert turn == 0 or (turn > 0) == bool(clockwise)
            spots = ends[0] * np.exp(1j * np.linspace(0, turn, 40))
            lines[-1] += zip(180 + across * spots.real, 180 + down * spots.imag)
    return [np.array(line) for line in lines]


def filled(commands, pixels):
    """By the non-zero rule."""
    winding = np.zeros(len(pixels))
    for line in polylines(commands):
        area = np.sum(line[:, 0] * np.roll(line[:, 1], 1) - line[:, 1] * np.roll(line[:, 0], 1))
        winding += np.sign(area) * Path(line).contains_points(pixels)
    return winding != 0


def rows_at(plane, kind, pixels):
    xs = plane.x.low + pixels[:, 0] / SIZE * plane.x.span
    ys = plane.y.high - pixels[:, 1] / SIZE * plane.y.span
    return np.array([[x, y, engineered(kind, centre_of(plane), x, y)] for x, y in zip(xs, ys)])


def depth_inside(plane, box, rows):
    """Roughly in pixels; negative outside."""
    spans = np.array([plane.x.span, plane.y.span, plane.x.span + plane.y.span]) / SIZE
    low, high = np.array(box).T
    return (np.minimum(rows - low, high - rows) / spans).min(axis=1)


def random_region(seed):
    """Walls often stand on a coarse grid, so that they touch circles and meet in corners."""
    chance, kind = random.Random(seed), KINDS[seed % 3]
    plane = plane_of() if seed % 2 else plane_of((-2, 4), (1000, 1009))
    steps = chance.choice([6, 1000])

    def span(low, high):
        ends = sorted(chance.sample(range(steps + 1), 2))
        return tuple(low + (high - low) * end / steps for end in ends)

    box = [chance.choice([side, span(*side)]) for side in plane.bounds]
    values = rows_at(
        plane, kind, np.array([[0, 0], [0, SIZE], [SIZE, 0], [SIZE, SIZE], [180, 180]])
    )
    low, high = span(0, plane.y.span) if kind == "distance" else span(*np.sort(values[:, 2])[::4])
    return plane, kind, [*box, chance.choice([(low, high), (-math.inf, high), (low, math.inf)])]


@pytest.mark.parametrize("seed", range(240))
def test_a_region_covers_exactly_the_spots_that_answer_its_questions(seed):
    plane, kind, box = random_region(seed)
    pixels = np.random.RandomState(seed).uniform(0, SIZE, (500, 2))
    depths = depth_inside(plane, box, rows_at(plane, kind, pixels))
    clear = np.abs(depths) > 0.2
    drawn = filled(Territory(plane, kind).outline(box), pixels)
    assert (drawn[clear] == (depths[clear] > 0)).all()


@pytest.mark.parametrize("seed", range(120))
def test_a_cut_runs_along_its_threshold_from_wall_to_wall(seed):
    plane, kind, box = random_region(seed)
    territory = Territory(plane, kind)
    rows = rows_at(plane, kind, np.random.RandomState(seed).uniform(0, SIZE, (400, 2)))
    for row in rows[depth_inside(plane, box, rows) > 1][:2]:
        for column in range(3):
            lines = polylines(territory.line(box, column, row[column]))
            on_cut = rows_at(plane, kind, np.concatenate(lines))
            assert np.allclose(on_cut[:, column], row[column], atol=plane.y.span / 1000, rtol=0)
            assert depth_inside(plane, box, on_cut).min() > -0.2
            ends = np.array([line[at] for line in lines for at in (0, -1)])
            joined = np.linalg.norm(ends[:, None] - ends[None], axis=2) < 0.2
            loose = ends[joined.sum(axis=1) == 1]
            if len(loose):
                assert depth_inside(plane, box, rows_at(plane, kind, loose)).max() < 0.2


def test_a_ring_is_two_circles_with_no_seam_between_them():
    plane = plane_of()
    commands = Territory(plane, "distance").outline([*plane.bounds, (5, 10)])
    assert re.sub(r"[^A-Za-z]", "", commands) == "MAAAAzMAAAAz"


def test_the_diagonal_runs_from_corner_to_corner():
    plane = plane_of()
    assert Territory(plane, "sum").line([*plane.bounds, ENDLESS], 2, 30) == "M0.0 0.0L360.0 360.0"


def test_a_distance_neither_overflows_nor_vanishes():
    for unit in (1e-200, 1, 1e200):
        assert engineered("distance", (0, 0), 3 * unit, -4 * unit) == pytest.approx(5 * unit)
