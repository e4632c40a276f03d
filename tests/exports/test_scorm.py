"""What a SCORM package holds."""

import gzip
import json
import posixpath
import re
from contextlib import chdir
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from splitlab.cli import main
from splitlab.exports.scorm import plan
from splitlab.saved_work.lms_results import MAX_TASKS
from tests.support.courses import build_site, write_course
from tests.support.homework import homework, weather
from tests.support.lms import export

CP = "{http://www.imsproject.org/xsd/imscp_rootv1p1p2}"
ADL = "{http://www.adlnet.org/xsd/adlcp_rootv1p2}"


def quiz(name, why="So."):
    return f"```quiz\nid: {name}\nquestion: One?\nanswer: 1\nwhy: '{why}'\n```\n\n"


FIRST = (
    "# First\n\nSee [the second](02-second.md), [the draft](secret.md), [home](../docs/index.md) "
    "and [the third](<unit/第三 课.md>).\n\n![A leaf](../docs/leaf.svg)\n\n```offline\n```\n\n"
    + quiz("a", "As in [the second](02-second.md#b) and [the draft](secret.md).")
)
LESSONS = {
    "01-first": FIRST,
    "02-second": "# Second\n\n" + quiz("b"),
    "unit/第三 课": "# Third\n\n" + quiz("c"),
    "secret": "# Secret\n\n![A key](key.svg)\n\n" + quiz("d"),
    "zh/02-second": "# 第二\n\n```quiz\nid: b\nquestion: 一？\nwhy: 是。\n```\n",
}
SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>'
FILES = {
    "docs/leaf.svg": SVG,
    "lessons/key.svg": SVG,
    "docs/answers.pdf": "secret",
    "docs/video.mp4": "large",
    "docs/own.css": "body{background:url(fonts/dot.png)}",
    "docs/fonts/dot.png": "",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write_course(
        tmp_path_factory.mktemp("course"),
        LESSONS,
        FILES,
        features=["navigation.instant", "navigation.footer"],
        site_name="Trees & <leaves>",
        site_url="https://school.example/trees",
        draft_docs="secret.md\nkey.svg\nanswers.pdf",
        extra_css=["own.css"],
        plugins=["search", "splitlab", {"minify": {"minify_html": True}}],
    )


def unpacked(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def plan_in(files):
    return json.loads(re.search(r'id="plan">(.*?)</script>', files["index.html"].decode())[1])


@pytest.fixture(scope="module")
def files(course):
    return unpacked(export(course, "1", "unit"))


def test_the_manifest_launches_one_sco_and_lists_every_file(files):
    root = ElementTree.fromstring(files["imsmanifest.xml"])
    assert [part.tag for part in root] == [
        CP + n for n in ("metadata", "organizations", "resources")
    ]
    assert root.findtext(f"{CP}metadata/{CP}schemaversion") == "1.2"
    [organization], [resource] = root[1], root[2]
    [item] = organization.findall(f"{CP}item")
    assert root[1].get("default") == organization.get("identifier")
    assert item.findtext(f"{CP}title") == "Trees & <leaves>"
    assert item.get("identifierref") == resource.get("identifier")
    assert (resource.get(f"{ADL}scormtype"), resource.get("href")) == ("sco", "index.html")
    assert {unquote(file.get("href")) for file in resource} == set(files) - {"imsmanifest.xml"}


def test_every_address_is_a_file_of_the_package(files):
    pages = [name for name in files if name.endswith(".html")]
    assert sorted(pages) == ["index.html", "lessons/01-first.html", "lessons/unit/第三 课.html"]
    for name in pages:
        for address in re.findall(r' (?:href|src)="([^"#:]+)["#]', files[name].decode()):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(address)))
            assert path in files, (name, address)


def test_a_link_to_a_page_left_out_leads_to_the_site_or_is_plain_text(files):
    page = files["lessons/01-first.html"].decode()
    assert '<a href="https://school.example/trees/lessons/02-second/">the second' in page
    assert 'href=\\"https://school.example/trees/lessons/02-second/#b\\"' in page
    assert '<a href="https://school.example/trees/">home' in page
    assert "<a>the draft</a>" in page
    assert "secret" not in page
    assert "about:blank" not in page


def test_it_holds_only_what_the_lessons_use(files):
    own = {name for name in files if not name.startswith("assets/") and ".html" not in name}
    assert own == {"imsmanifest.xml", "leaf.svg", "own.css", "fonts/dot.png"}
    assert not [name for name in files if re.search("pyodide|numpy|worker|lunr|offline", name)]
    assert b'data-splitlab="offline"' not in files["lessons/01-first.html"]
    assert sum(map(len, files.values())) < 1_500_000


def test_the_same_lessons_give_the_same_package(course, files, capsys):
    assert unpacked(export(course, "1", "unit")) == files
    printed = capsys.readouterr()
    assert "2 lessons, 2 tasks, 2 marks" in printed.out
    assert "Pyodide" not in printed.out
    assert "keep the maximum grade at 100" in printed.out
    assert "`--complete-at 0`" in printed.out
    assert "`offline` block of lessons/01-first.md is left out" in printed.err


@pytest.mark.parametrize("text", ["101", "-1", "nan", "half", "62,5", ""])
def test_complete_at_must_be_a_percentage(text, capsys):
    with pytest.raises(SystemExit):
        main(["export", "scorm", f"--complete-at={text}", "-o", "package.zip"])
    assert "a percentage from 0 to 100" in capsys.readouterr().err


def test_an_ordinary_site_holds_nothing_of_it(files, tmp_path):
    def mentions(named):
        texts = (gzip.decompress(text) if n.endswith(".bin") else text for n, text in named.items())
        return sum(bool(re.search(rb"lms_store|splitlabLms|LMSCommit", text)) for text in texts)

    site = build_site(write_course(tmp_path, quiz("a")), tmp_path / "site")
    assert (
        mentions({str(path): path.read_bytes() for path in site.rglob("*") if path.is_file()}) == 0
    )
    assert mentions(files) > 0


def test_a_task_keeps_the_code_that_version_1_gave_it():
    assert plan._code("lessons/01-first", "a", "4b90a94dd3cb") == "kHGnC"


def test_a_draft_in_a_translation(course, capsys):
    files = unpacked(export(course, "2", "secret", "--language", "zh"))
    assert "一？" in files["lessons/02-second.html"].decode()
    assert "检查" in files["lessons/02-second.html"].decode()
    assert "成绩" in plan_in(files)["words"]["saved"]
    assert "lessons/key.svg" in files
    assert "answers.pdf" not in files
    warnings = capsys.readouterr().err
    assert "lessons/secret.md has no translation `zh`" in warnings
    assert "lessons/secret.md is a draft, but students can read its answers" in warnings


def test_a_seed_gives_other_variants(tmp_path):
    write_course(tmp_path, homework(3), {"lessons/weather.csv": weather()})
    usual, seeded = (plan_in(unpacked(export(tmp_path, *more))) for more in ([], ["--seed", "7"]))
    assert [len(each["lessons"][0]["variants"]) for each in (usual, seeded)] == [3, 3]
    assert usual["lessons"] != seeded["lessons"]
    assert usual["course"] != seeded["course"]


def test_more_tasks_than_an_lms_can_keep_are_refused(tmp_path, capsys):
    write_course(tmp_path, "# Many\n\n" + "".join(quiz(f"q{n}") for n in range(MAX_TASKS + 1)))
    with chdir(tmp_path):
        assert main(["export", "scorm", "-o", "many.zip"]) != 0
    assert f"results of {MAX_TASKS}. Export them as several packages" in capsys.readouterr().err
    assert not list(tmp_path.glob("*.zip*"))
