import re

import pytest

from splitlab.cli import main
from splitlab.course.kinds import all_kinds


def test_a_tree_block_has_options_controls_and_facts(capsys):
    assert main(["options", "playground"]) == 0
    output = capsys.readouterr().out
    assert output.startswith("| Option | Type | Default | Meaning |")
    assert all(f"| `{name}` |" in output for name in ("max_depth", "radii", "depth", "leaves"))


@pytest.mark.parametrize("kind", ["quiz", "entropy"])
def test_another_block_has_only_options(kind, capsys):
    assert main(["options", kind]) == 0
    output = capsys.readouterr().out
    assert "| `slide` |" in output
    assert "| Control |" not in output


def test_an_unknown_kind(capsys):
    assert main(["options", "quizz"]) == 1
    assert "Did you mean `quiz`?" in capsys.readouterr().err


@pytest.mark.parametrize("kind", all_kinds())
def test_no_description_leans_on_its_neighbour_in_the_source(kind, capsys):
    """The tables are sorted otherwise, and are read one row at a time."""
    main(["options", kind])
    leaning = re.compile(
        r"^(Their|Its|Those|These|Such|How many (have|are)|The (highest|lowest)\.)"
        r"|\b(of them|those (rows|four)|it then|such lead|rows that it (gets|classifies))\b"
    )
    sentences = [cell for cell in re.split(r" ?\| ?", capsys.readouterr().out) if cell[-1:] == "."]
    assert sentences
    assert [sentence for sentence in sentences if leaning.search(sentence)] == []
