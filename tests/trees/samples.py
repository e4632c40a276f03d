"""Small seeded data sets that are rich in ties, equal values and gaps."""

import random

from splitlab.trees.dataset import Column, Dataset
from splitlab.trees.growth import Settings


def table(targets, **columns):
    return Dataset([Column(name, list(values)) for name, values in columns.items()], list(targets))


def random_column(chance, n, kind):
    if kind == "coarse":
        return [float(chance.randrange(5)) for _ in range(n)]
    if kind == "fine":
        return [round(chance.uniform(0, 30), 2) for _ in range(n)]
    return [chance.choice(["no", "yes"] if kind == "yes/no" else "abcd") for _ in range(n)]


def random_case(seed, kinds=("coarse", "fine", "yes/no", "words"), gaps=True, regression=True):
    chance = random.Random(seed)
    n = chance.randint(2, 45)
    columns = {}
    for index in range(chance.randint(1, 4)):
        values = random_column(chance, n, chance.choice(kinds))
        if gaps and chance.random() < 0.3:
            values = values[:1] + [None if chance.random() < 0.25 else v for v in values[1:]]
        columns[f"c{index}"] = values
    criteria = ["entropy", "gini", "misclassification"] + ["squared_error"] * regression
    criterion = chance.choice(criteria)
    if criterion == "squared_error":
        targets = [float(chance.randrange(8)) for _ in range(n)]
    else:
        classes = "pqrst"[: chance.randint(2, 5)]
        targets = [chance.choice(classes) for _ in range(n)]
    limits = chance.randint(0, 7), chance.choice([1, 1, 2, 4]), chance.choice([0, 0, 0.05])
    return table(targets, **columns), Settings(criterion, *limits)


def noisy_disc(seed, n, decimals=2):
    chance = random.Random(seed)
    xs, ys = [[round(chance.uniform(0, 30), decimals) for _ in range(n)] for _ in "xy"]
    inside = [
        ((x - 15) ** 2 + (y - 15) ** 2 < 100) != (chance.random() < 0.15) for x, y in zip(xs, ys)
    ]
    return table(["red" if hit else "blue" for hit in inside], x=xs, y=ys)
