import json
import re
from importlib.metadata import Distribution
from types import SimpleNamespace

import pytest

from splitlab.cli import main
from splitlab.commands.new import STARTER
from splitlab.course.course import Course
from splitlab.course.kinds import all_kinds
from tests.support.courses import CHECKOUT, build_site


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def test_a_new_course_builds_and_has_each_kind_of_block(tmp_path, capsys):
    folder = tmp_path / 'trees-101: "决策树"'
    assert main(["new", str(folder)]) == 0
    assert main(["check", "-f", str(folder)]) == 0
    assert "Warning" not in "".join(capsys.readouterr())
    pages = Course(folder).render().pages.values()
    assert {block.widget.kind for page in pages for block in page.blocks.values()} == {*all_kinds()}
    home = (build_site(folder, tmp_path / "site", strict=True) / "index.html").read_text("utf-8")
    assert '<title>Trees 101: "决策树"</title>' in home
    assert "fonts.googleapis" not in home


@pytest.mark.slow
def test_the_whole_course(tmp_path):
    assert main(["new", "--full", str(tmp_path)]) == 0
    assert contents(tmp_path / "lessons") == contents(CHECKOUT / "lessons")
    assert {"mkdocs.yml", "docs/index.md", ".github/workflows/publish.yml"} <= {*contents(tmp_path)}
    assert main(["check", "-f", str(tmp_path)]) == 0


def test_getting_started_works_as_written_in_a_new_course(tmp_path, monkeypatch):
    manual = (CHECKOUT / "docs/manual/getting-started.md").read_text("utf-8")
    assert main(["new", str(tmp_path)]) == 0
    monkeypatch.chdir(tmp_path)
    assert main(re.search(r"^splitlab (fit .*)", manual, re.MULTILINE)[1].split()) == 0
    lesson = re.search(r"````markdown\n(.*?)````", manual, re.DOTALL)[1]
    (tmp_path / "lessons/03-my-data.md").write_text(lesson, "utf-8")
    page = Course(tmp_path).render().pages["lessons/03-my-data.md"]
    assert "asks first about distance, and has 3 leaves" in page.text


@pytest.mark.parametrize("taken", ["mkdocs.yml", "lessons/01-first-cut.md", "docs", ".github"])
def test_nothing_is_overwritten(tmp_path, capsys, taken):
    (tmp_path / taken).parent.mkdir(exist_ok=True)
    (tmp_path / taken).write_text("mine")
    assert main(["new", str(tmp_path)]) == 1
    assert contents(tmp_path) == {taken: b"mine"}
    assert f"{tmp_path / taken} already exists" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("platform", "folder", "typed"),
    [
        ("linux", "my course", "'my course'"),
        ("win32", "my course", '"my course"'),
        ("win32", "R&D", '"R&D"'),
        ("win32", r"courses\决策树", r"courses\决策树"),
    ],
)
def test_the_folder_is_quoted_for_the_shell(tmp_path, monkeypatch, capsys, platform, folder, typed):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("splitlab.commands.new.sys", SimpleNamespace(platform=platform))
    assert main(["new", folder]) == 0
    assert f"    cd {typed}\n" in capsys.readouterr().out


def test_a_fresh_repository_keeps_its_files(tmp_path):
    for name in ("README.md", ".gitignore"):
        (tmp_path / name).write_text("mine")
    assert main(["new", str(tmp_path)]) == 0
    assert contents(tmp_path)[".gitignore"] == contents(tmp_path)["README.md"] == b"mine"


def test_the_workflow_installs_the_same_commit(tmp_path, monkeypatch):
    origin = {"url": "https://example.org/s.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    monkeypatch.setattr(
        Distribution.from_name("splitlab").__class__, "read_text", lambda *_: json.dumps(origin)
    )
    assert main(["new", str(tmp_path)]) == 0
    assert (
        contents(tmp_path)["requirements.txt"] == b"splitlab @ git+https://example.org/s.git@abc\n"
    )


def test_splitlab_publishes_its_own_course_the_same_way():
    own = (CHECKOUT / ".github/workflows/publish.yml").read_text("utf-8")
    assert own == (STARTER / "publish.yml").read_text("utf-8").replace("-r requirements.txt", ".")
