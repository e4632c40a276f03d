import re

import pytest
from mkdocs.exceptions import Abort

from splitlab.cli import main
from tests.course.support import MIX, quiz, render_lesson
from tests.support.courses import build_site, write_course

EVERYTHING = """\
---
title: All wrong
---
```playgound
id: a
points: {red: [[1, 1]], blue: [[9, 9]]}
expect: {leaves: 3}
```
{{ a.leafs }}
```explorer
id: a
data: table.csv
target: clas
```
```explorer
data: lost.csv
target: class
```
```exercise
starter: x = 0
solution: x = 1
tests: assert x == 2
```
```entropy
count: {red: many, blue: 1}
```
```quiz
"""


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    def run():
        monkeypatch.chdir(tmp_path)
        status = main(["check"])
        return status, "".join(capsys.readouterr())

    return run


def test_a_sound_course(tmp_path, check):
    write_course(tmp_path, {"a": MIX + quiz(), "b": "# B"}, {"lessons/zh/b.md": "# 乙"})
    assert check() == (
        0,
        "No mistakes in 2 lessons and 2 blocks.\n"
        "Not yet translated into zh: index.md, lessons/a.md.\n",
    )


def test_every_mistake_at_once_and_the_same_from_the_build(tmp_path, check, caplog):
    write_course(tmp_path, EVERYTHING, {"lessons/table.csv": "x,class\n1,a\n2,b\n"})
    status, output = check()
    *mistakes, total = output.splitlines()
    assert (status, total) == (1, "Found 10 mistakes.")
    lines = [int(re.match(r"lessons/lesson\.md:(\d+): ", mistake)[1]) for mistake in mistakes]
    assert lines[:6] + lines[7:] == [4, 7, 9, 11, 13, 16, 25, 25, 27]
    assert lines[6] in (21, 22)
    with pytest.raises(Abort):
        build_site(tmp_path, tmp_path / "site")
    assert "\n".join(mistakes) in caplog.text


def test_a_broken_link_fails_the_check_but_not_a_plain_build(tmp_path, check):
    write_course(tmp_path, {"one": "\n# T\n[Next](twoo.md)", "two": "# Two"})
    assert check()[1].startswith(
        "lessons/one.md:2: There is no file `twoo.md`. Did you mean `two.md`?"
    )
    assert (build_site(tmp_path, tmp_path / "site") / "lessons/one/index.html").exists()


@pytest.mark.parametrize(
    ("config", "start"),
    [
        ("site_name: A\ntheme: material\n", "mkdocs.yml:1: No lesson would be built."),
        (
            "site_name: A\nplugins: [splitlab]\nnav:\n  - indx.md\n",
            "mkdocs.yml:4: There is no page",
        ),
        ("site_name: A\ntheme: materal\n", "mkdocs.yml:2: Config value 'theme'"),
        ("site_name: A\ntheme: a: b\n", "mkdocs.yml:2: This text holds `: `"),
        (
            "site_name: A\nplugins:\n  - splitlab:\n    numbered: true\n",
            "mkdocs.yml:2: Config value 'plugins': Invalid Plugins configuration. Indent a",
        ),
        (
            "site_name: A\nplugins:\n  - splitlab:\n      numbered: maybe\n",
            "mkdocs.yml:4: Config value 'plugins': Plugin 'splitlab' option 'numbered': Expected",
        ),
        (
            "site_name: A\ntheme: material\nplugins:\n  - splitlab:\n      numberd: true\n",
            "mkdocs.yml:5: MkDocs says: Config value 'plugins': Plugin 'splitlab' option 'numberd'",
        ),
        (
            "site_name: A\ntheme: material\nplugins: [splitlab]\nnumbered: true\n",
            "mkdocs.yml:4: MkDocs says: Config value 'numbered': Unrecognised configuration name: "
            "numbered. Put it under `- splitlab:`",
        ),
    ],
)
def test_a_mistake_in_the_configuration(tmp_path, check, config, start):
    write_course(tmp_path, "# T", {"mkdocs.yml": config})
    status, output = check()
    assert (status, output[: len(start)]) == (1, start)


def test_a_lesson_that_was_moved_into_a_folder_is_told_its_new_paths(tmp_path, check):
    moved = "# T\n[Home](../docs/index.md)\n\n```explorer\ndata: data/t.csv\ntarget: y\n```\n"
    files = {"lessons/1-part/moved.md": moved, "lessons/data/t.csv": "x,y\n1,a\n2,b\n"}
    write_course(tmp_path, "# T", files)
    output = check()[1]
    assert "Did you mean `../../docs/index.md`?" in output
    assert "Did you mean `../data/t.csv`?" in output


def test_outside_a_course(check):
    status, output = check()
    assert status == 1
    assert "`splitlab new DIR`" in output


def test_anchors_are_checked_as_the_strict_build_does(tmp_path, check):
    two = "---\ndescription: D\n---\n# Two\n## 熵 & gain\n## Own {#mine}\n" + MIX
    good = "# One\n[a](two.md#熵--gain) [b](two.md#mine) [c](two.md#mix) [d](#one)\n"
    write_course(tmp_path, {"one": good, "two": two}, validation={"anchors": "warn"})
    assert check()[0] == 0
    build_site(tmp_path, tmp_path / "site", strict=True)
    write_course(tmp_path, {"one": good + "[e](two.md#mien)\n[f](#nope)", "two": two})
    assert check()[1].splitlines() == [
        "lessons/one.md:3: The page `lessons/two.md` has no anchor `#mien`. Did you mean `mine`?",
        "lessons/one.md:4: The page `lessons/one.md` has no anchor `#nope`. Choose from `one`.",
        "Found 2 mistakes.",
    ]


def test_a_note_on_the_data_is_told_once_and_fails_nothing(tmp_path, check, caplog):
    block = "```explorer\nid: %s\ndata: t.csv\ntarget: class\n```\n"
    translation = "```explorer\nid: a\n```\n```explorer\nid: b\n```\n"
    files = {"lessons/t.csv": "x,class\n1,a\n2,\n3,b\n", "lessons/zh/lesson.md": translation}
    write_course(tmp_path, block % "a" + block % "b", files)
    note = "lessons/lesson.md:3: Note: t.csv: 1 row has no “class”, and is left out (line 3)."
    status, output = check()
    assert (status, output.splitlines()[0], output.count("Note:")) == (0, note, 1)
    with caplog.at_level("INFO", "mkdocs.plugins.splitlab"):
        build_site(tmp_path, tmp_path / "site", strict=True)
    assert [text for text in caplog.messages if "t.csv:" in text] == [note]


def test_a_draft_is_checked_though_the_site_leaves_it_out(tmp_path, check):
    lessons = {"a": "# A\n", "hw": "# Homework\n\n[A](a.md#lost)\n\n" + quiz(answer="{{ mx.n }}")}
    write_course(tmp_path, lessons, draft_docs="lessons/hw.md")
    status, told = check()
    assert status == 1 and "lessons/hw.md:8:" in told
    lessons["hw"] = lessons["hw"].replace("{{ mx.n }}", "2")
    write_course(tmp_path, lessons, draft_docs="lessons/hw.md")
    assert "lessons/hw.md:3:" in check()[1]
    lessons["hw"] = lessons["hw"].replace("#lost", "")
    write_course(tmp_path, lessons, draft_docs="lessons/hw.md")
    status, told = check()
    assert status == 0 and "2 lessons" in told and "1 draft" in told
    write_course(tmp_path, lessons | {"a": "# A\n\n[Next](hw.md)\n"}, draft_docs="lessons/hw.md")
    assert "lessons/a.md:3:" in check()[1]


def test_noted_ends_a_files_notes_and_keeps_the_revision(tmp_path):
    lesson = "```explorer\nid: t\ndata: t.csv\ntarget: c\n%s```"
    files = {"t.csv": "a,c\n1,p\n2,q\n2,\n1,p\n"}
    before, after = (
        render_lesson(tmp_path, lesson % more, files) for more in ("", "noted: true\n")
    )
    assert before.notes
    assert not after.notes
    assert before.blocks["t"].revision == after.blocks["t"].revision
