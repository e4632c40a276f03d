from splitlab.cli import main


def test_a_tree_block_has_options_controls_and_facts(capsys):
    assert main(["options", "playground"]) == 0
    output = capsys.readouterr().out
    assert output.startswith("| Option | Type | Default | Meaning |")
    assert all(f"| `{name}` |" in output for name in ("max_depth", "radii", "depth", "leaves"))


def test_another_block_has_only_options(capsys):
    assert main(["options", "quiz"]) == 0
    output = capsys.readouterr().out
    assert "| `question` |" in output
    assert "| Control |" not in output


def test_an_unknown_kind(capsys):
    assert main(["options", "quizz"]) == 1
    assert "Did you mean `quiz`?" in capsys.readouterr().err
