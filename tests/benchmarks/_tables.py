"""Seeded tables with a noisy target, so that trees grow to their full depth."""

import random


def csv_text(rows, numeric, categorical):
    chance = random.Random(rows)
    names = [f"n{i}" for i in range(numeric)] + [f"c{i}" for i in range(categorical)]
    lines = [",".join([*names, "class"])]
    for _ in range(rows):
        values = [chance.gauss(0, 1) for _ in names]
        score = values[0] * values[1] + values[-1] + chance.gauss(0, 0.5)
        cells = [f"{value:.5f}" for value in values[:numeric]]
        cells += ["abcdef"[int(min(max(value * 1.5 + 3, 0), 5))] for value in values[numeric:]]
        lines.append(",".join([*cells, "low" if score < -0.5 else "high" if score > 1 else "mid"]))
    return "\n".join(lines) + "\n"
