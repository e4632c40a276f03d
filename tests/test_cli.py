import subprocess
import sys

import pytest

from splitlab.cli import COMMANDS, main
from tests.support.courses import CHECKOUT


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_and_a_place_in_the_manual(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: splitlab {command}")
    assert f"splitlab {command}" in (CHECKOUT / "docs/manual/reference/command-line.md").read_text(
        "utf-8"
    )


def test_help_loads_nothing_heavy():
    script = (
        "import sys\nfrom splitlab.cli import main\ntry: main(['--help'])\n"
        "finally: print({'mkdocs', 'numpy', 'pydantic', 'jinja2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")


def test_a_refusal_of_the_system_is_a_message(tmp_path, capsys):
    assert main(["new", str(tmp_path / ("n" * 300))]) == 1
    assert capsys.readouterr().err.endswith(": File name too long.\n")


def test_a_command_of_mkdocs_is_pointed_there(capsys):
    assert main(["build", "--strict"]) == 2
    assert "Run `mkdocs build --strict`." in capsys.readouterr().err
