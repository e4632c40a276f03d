import random

import pytest

from splitlab.trees.export import as_json
from splitlab.trees.growth import Settings, finish, grow
from splitlab.trees.regrowth import Regrower, regrow
from tests.trees.samples import noisy_disc


@pytest.mark.parametrize("seed", range(60))
def test_whatever_is_reused_the_tree_is_that_of_a_fresh_fit(seed):
    chance = random.Random(seed)
    decimals = chance.choice([-1, 0, 2])  # coarse values collide all the time
    data = noisy_disc(seed, chance.choice([2, 5, 30, 120]), decimals)
    criterion = chance.choice(["entropy", "gini", "misclassification"])
    settings = Settings(criterion, chance.randint(1, 6), chance.choice([1, 1, 3]))
    rows = sorted(chance.choices(range(data.size), k=data.size)) if seed % 3 == 0 else None
    tree = finish(Regrower(data, settings).tree(rows))
    for step in range(40):
        if step % 8 == 0:
            row = chance.randrange(data.size)
        reach = chance.choice([0, 1, 1, 20])
        values = [round(v + chance.uniform(-reach, reach), decimals) for v in tree.data.row(row)]
        tree = regrow(tree, row, values)
        fresh = grow(tree.data, settings, rows)
        assert as_json(tree) == as_json(fresh)
        assert [(n.rows, n.stop) for n in tree.nodes] == [(n.rows, n.stop) for n in fresh.nodes]


def test_a_small_move_keeps_the_side_that_it_does_not_touch():
    before = finish(Regrower(noisy_disc(1, 200), Settings()).tree())
    row = before.leaves[0].rows[0]
    after = regrow(before, row, [value + 1e-6 for value in before.data.row(row)])
    assert after.root.children[1] is before.root.children[1]
    assert before.data.row(row) != after.data.row(row)
