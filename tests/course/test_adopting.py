"""`from:`, and the commands around it, on a small stand-in for the installed course."""

import re
import zipfile

import pytest

from splitlab.cli import main
from splitlab.publishing.project import Project
from tests.course.support import article, built, nav_of, quiz
from tests.support.adopting import (
    FIRST_RELEASE,
    NUMBERED,
    SECOND_RELEASE,
    UNNAMED_QUIZ,
    adopt,
    adopting,
    install,
)

GLOSSARY = {"docs/terms.md": adopting("glossary")}
CUTS, DEPTH = adopting("cuts"), adopting("depth")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    install(monkeypatch, tmp_path / "first", FIRST_RELEASE)
    (tmp_path / "course").mkdir()
    monkeypatch.chdir(tmp_path / "course")
    return tmp_path / "course"


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    return lambda: install(monkeypatch, tmp_path / "second", SECOND_RELEASE)


@pytest.fixture
def said(capsys):
    def run(*words, status=0):
        found, printed = main(list(words)), capsys.readouterr()
        assert found == status, printed
        return printed.out + printed.err

    return run


def edition(folder, language=None):
    made = Project(folder / "mkdocs.yml").course.render(language)
    assert made.warnings == []
    return made


def tasks(folder):
    pages = edition(folder).outline("index.md")
    return {(p.key, t.id): (t.revision, t.formerly) for p in pages for t in p.tasks}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_lesson_comes_with_its_data_images_and_translation(folder):
    read = built(folder, {"2-week/07-mine": adopting("cuts", "\nBring paper.")}, **NUMBERED)
    english = article(read("lessons/2-week/07-mine/index.html"))
    assert re.search(
        r"7\. Cuts.*It has 2 leaves\. See how\ndeep\..*Bring paper", english, re.DOTALL
    )
    chinese = article(read("zh/lessons/2-week/07-mine/index.html"))
    assert re.search(
        r"7\. 切分.*见深度。.*一加一.*sl-untranslated.*Bring paper", chinese, re.DOTALL
    )
    for start, html in (("", english), ("zh/", chinese)):
        image = re.search(r'src="([^"]*cap.svg)"', html)[1]
        assert read(f"{start}lessons/2-week/07-mine/{image}").startswith("<svg")
    assert [path.name for path in (folder / "site/lessons").glob("0*")] == []


def test_links_and_the_glossary_follow(folder):
    adopt(folder, {"1-深 度": DEPTH, "9-last": CUTS}, GLOSSARY)
    pages = edition(folder).pages
    assert "deep](1-%E6%B7%B1%20%E5%BA%A6.md#limits)" in pages["lessons/9-last.md"].text
    assert "../9-last/" in pages["lessons/1-深 度.md"].figures["two"]
    assert "A question. [Lesson 9](lessons/9-last.md)" in pages["terms.md"].text

    (folder / "lessons/9-last.md").unlink()
    pages = edition(folder).pages
    assert "As in Cuts, what" in pages["lessons/1-深 度.md"].figures["two"]
    assert ": A question.\n" in pages["terms.md"].text

    adopt(folder, {}, plugins=["splitlab"])
    assert "A count. [Depth](" in edition(folder).pages["terms.md"].text


def test_a_draft_is_not_linked_to(folder, said):
    adopt(folder, {"1": CUTS, "2": DEPTH}, GLOSSARY, draft_docs="2.md")
    assert "1 draft" in said("check")


def test_the_adopters_front_matter_wins(folder):
    adopt(folder, {"a": CUTS, "b": adopting("cuts", front="description: >\n  Mine.\n")})
    assert [page.description.strip() for page in edition(folder).outline("index.md")] == [
        "Ours.",
        "Mine.",
    ]


def test_an_addition_can_use_our_data_and_facts(folder):
    table = "```explorer\nid: own\ndata: splitlab/data/t.csv\ntarget: c\n```\n"
    adopt(folder, {"a": adopting("cuts", table + "{{ own.n + table.n }} rows")})
    assert "4 rows" in edition(folder).pages["lessons/a.md"].text


def test_only_an_addition_is_left_to_translate(folder, said):
    adopt(folder, {"a": adopting("cuts", f"\n## Mine\n\n{UNNAMED_QUIZ}"), "b": CUTS})
    assert "lessons/b.md comes with its translation" in said("translate", "zh", "lessons")
    draft = folder / "lessons/zh/a.md"
    assert "Cuts" not in draft.read_text("utf-8")
    draft.write_text(draft.read_text("utf-8").replace("My own?", "我的？"), "utf-8")
    page = edition(folder, "zh").pages["lessons/a.md"]
    assert ("切分" in page.text, "sl-untranslated" in page.text) == (True, False)
    assert "我的？" in page.figures["quiz-1"]
    said("check")

    adopt(folder, {"a": adopting("cuts", f"\n## Ours\n\n{UNNAMED_QUIZ}")})
    assert re.search(r"zh/a.md:3: .* reworded .*“Ours” \(line 5\)", said("check", status=1))
    said("translate", "zh", "--record", "lessons/a.md")
    said("check")


def test_a_language_that_we_lack_is_translated_whole(folder, said):
    adopt(folder, {"a": adopting("cuts", UNNAMED_QUIZ), "b": DEPTH})
    said("translate", "fr")
    draft = folder / "lessons/fr/a.md"
    draft.write_text(draft.read_text("utf-8").replace("# Cuts", "# Coupes"), "utf-8")
    said("check")
    assert edition(folder, "fr").pages["lessons/a.md"].text.count("It has 2 leaves") == 1
    said("copy", "a")
    said("check")
    assert edition(folder, "fr").pages["lessons/a.md"].title == "Coupes"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (adopting("cutz"), ":2: Splitlab has no lesson `cutz`. Did you mean `splitlab/cuts`?"),
        (adopting("k-means"), ":2: Splitlab has no lesson `k-means`. `splitlab lessons` lists"),
        ("---\nfrom: cuts\n---\n", ":2: Write `from: splitlab/cuts`."),
        ("---\ntitle: A\nform: splitlab/cuts\n---\n", ":3: Write `from: splitlab/cuts`."),
        ("---\nfrom: Splitlab/Cuts\n---\n", ":2: Write `from: splitlab/cuts`."),
        ("---\nfrom:splitlab/cuts\n---\n", ":2: This line is not `name: value`."),
        ("from: splitlab/cuts\n", ":1: `from:` belongs in the front matter."),
        (adopting("cuts", "\n\n{{ tabel.n }}"), ":6: In `{{ tabel.n }}`, no block"),
        (adopting("cuts", "\n[a](gone.md)"), ":5: There is no file `gone.md`."),
        (adopting("cuts", "\n![a](splitlab/images/cup.svg)"), "`splitlab/images/cap.svg`?"),
        (
            adopting("cuts", quiz("one")),
            ":5: The id `one` is already used by the block at splitlab/",
        ),
        (adopting("cuts", front="variants: many\n"), ":3: `variants` is a whole number"),
    ],
)
def test_a_mistake_is_told_once_at_the_adopters_own_line(folder, said, text, expected):
    adopt(folder, {"a": text})
    mistake, count = said("check", status=1).splitlines()[-2:]
    assert (mistake.startswith("lessons/a.md:"), count) == (True, "Found 1 mistake.")
    assert expected in mistake


def test_a_mistake_of_ours_stands_at_the_from(folder, said, monkeypatch, tmp_path):
    install(monkeypatch, tmp_path / "bad", {"lessons/1-cuts.md": "# Cuts\n\n{{ gone.n }}\n"})
    adopt(folder, {"a": CUTS})
    assert re.match(r"lessons/a.md:2: .*\(In splitlab/cuts, line 3\.\)", said("check", status=1))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CUTS.replace("\n", "\r\n"),
        CUTS.strip(),
        '\n---\nfrom:  "splitlab/01-cuts.md" \n---',
    ],
)
def test_a_file_as_people_save_it(folder, text):
    adopt(folder, {}, {"lessons/a.md": text})
    assert edition(folder).pages["lessons/a.md"].title == "Cuts"


def test_a_file_in_another_encoding_is_named(folder, said):
    adopt(folder, {}, {"lessons/a.md": adopting("cuts", "\n请带纸。").encode("gbk")})
    assert said("check", status=1).splitlines() == [
        "lessons/a.md:5: This file is not UTF-8. Save it again, choosing that encoding.",
        "Found 1 mistake.",
    ]


def test_a_site_may_mean_something_else_by_from(folder, said):
    letter = "---\nfrom: the dean\n---\n# Letter\n"
    adopt(folder, {"a": letter}, {"docs/letter.md": letter.replace("the dean", "depth")})
    said("check")


def test_check_notes_what_a_lesson_builds_on(folder, said):
    adopt(folder, {"2-b": DEPTH})
    assert "2-b.md:2: Note: This lesson builds on `cuts`, which this course lacks" in said("check")
    adopt(folder, {"3-c": CUTS})
    assert "which comes later, as lessons/3-c.md" in said("check")
    adopt(folder, {}, nav=["index.md", "lessons/3-c.md", "lessons/2-b.md"])
    assert "Note" not in said("check")
    adopt(folder, {"2-b": adopting("depth", front="builds_on: []\n")})
    assert "Note" not in said("check")
    assert re.search(r"depth +Depth\n +Builds on: cuts\n", said("lessons"))


def test_an_upgrade_moves_work_only_among_the_pages_that_were_taken(folder, upgrade, said):
    lessons = {"a": adopting("cuts", UNNAMED_QUIZ), "b": DEPTH, "1-cuts/01-cuts": quiz("moves")}
    adopt(folder, lessons)
    before = tasks(folder)
    upgrade()
    after = tasks(folder)
    assert {spot: former for spot, (_, former) in after.items() if former} == {
        ("lessons/a", "first"): (("lessons/a", "one"),),
        ("lessons/b", "moves"): (("lessons/a", "moves"),),
    }
    found = {each: revision for spot, (revision, old) in after.items() for each in (spot, *old)}
    assert {spot: found[spot] for spot in before} == {s: r for s, (r, _) in before.items()}
    assert edition(folder).redirects() == {}

    said("copy", "b")
    said("copy", "cuts")
    assert tasks(folder) == after
    said("check")


def test_the_adopters_own_former_names_hold_too(folder, upgrade):
    adopt(folder, {"new": adopting("cuts", front="formerly: old\n"), "b": DEPTH})
    upgrade()
    assert tasks(folder)["lessons/b", "moves"][1] == (
        ("lessons/new", "moves"),
        ("lessons/old", "moves"),
    )
    assert "lessons/old/index.html" in edition(folder).redirects()


def test_a_copy_reads_the_same_and_no_upgrade_changes_it(folder, upgrade, said):
    below = "\n!!! note\n\n" + "".join(f"    {line}\n" for line in UNNAMED_QUIZ.splitlines())
    theirs = {"lessons/data/t.csv": "another,table\n", **GLOSSARY}
    adopt(folder, {"1-w/3-a": adopting("cuts", below), "4-b": DEPTH}, theirs)

    def as_read():
        pages = [page for code in ("en", "zh") for page in edition(folder, code).pages.values()]
        texts = [re.sub(r"(?s)^---.*?---\n|\S*cap.svg", "", page.text).split() for page in pages]
        return texts, [page.figures for page in pages], tasks(folder)

    before = as_read()
    assert "Wrote lessons/zh/1-w/3-a.md." in said("copy", "3")
    assert as_read() == before
    assert (folder / "lessons/data/t.csv").read_text() == "another,table\n"
    assert (folder / "lessons/copied-1/data/CREDITS.txt").exists()
    assert "Note" not in said("check")
    assert "already your own" in said("copy", "cuts", status=1)

    (folder / "docs/terms.md").unlink()
    upgrade()
    assert edition(folder).pages["lessons/1-w/3-a.md"].title == "3. Cuts"
    assert "[it](1-w/3-a.md)" in edition(folder).pages["lessons/4-b.md"].text
    assert tasks(folder)["lessons/4-b", "moves"][1] == ()  # the copy still has that block


def test_a_link_outlasts_the_heading_of_a_copy(folder, said):
    adopt(folder, {"1-b": DEPTH}, GLOSSARY)
    said("copy", "lessons/1-b.md")
    assert "1-b.md#limits" in edition(folder).pages["terms.md"].text
    copy = folder / "lessons/1-b.md"
    copy.write_text(copy.read_text().replace("## Limits", "## Bounds"))
    said("check")
    assert "[Lesson 1](lessons/1-b.md)" in edition(folder).pages["terms.md"].text


def test_a_copy_that_would_lose_work_is_not_made(folder, said):
    extensions = [{"pymdownx.snippets": {"base_path": [str(folder)]}}]
    lessons = {"a": adopting("cuts", '--8<-- "part.txt"\n')}
    adopt(folder, lessons, {"part.txt": UNNAMED_QUIZ}, markdown_extensions=extensions)
    before = contents(folder)
    assert "would lose students' work" in said("copy", "a", status=1)
    assert "Did you mean" not in said("copy", "zebra", status=1)
    assert contents(folder) == before


@pytest.mark.parametrize("pattern", ["zh/", "/zh/"])
def test_the_chinese_can_be_left_out(folder, pattern):
    files = {"lessons/zh/own.md": "# 自己\n", "docs/zh/index.md": "# 家\n"}
    read = built(folder, {"a": CUTS, "own": "# Own"}, files, exclude_docs=pattern)
    assert not list((folder / "site").rglob("zh"))
    assert "中文" not in read("index.html")


def test_the_syllabus_follows_the_nav(folder):
    nav = [
        "index.md",
        {"Week 1": [{"Start here": "lessons/x/4-d.md"}, "lessons/1-a.md"]},
        {"Week 2": ["lessons/3-c.md"]},
    ]
    lessons = {name: f"# {name[-1].upper()}" for name in ("1-a", "2-b", "3-c", "x/4-d", "y/5-e")}
    read = built(folder, lessons, nav=nav)
    outline = edition(folder).outline("index.md")
    assert [(page.part, page.title) for page in outline] == [
        ("Week 1", "Start here"),
        ("Week 1", "A"),
        ("Week 2", "C"),
        ("Week 2", "B"),
        ("Y", "E"),
    ]
    titles = [page.title for page in outline]
    assert [title for title in nav_of(read("index.html")) if title in titles] == titles


def test_exports_hold_an_adopted_lesson(folder, said, tmp_path):
    adopt(folder, {"1-a": CUTS, "2-b": DEPTH}, site_url="https://example.org/c/")
    said("export", "moodle", "2", "-o", str(tmp_path / "bank.xml"))
    assert "https://example.org/c/lessons/1-a/" in (tmp_path / "bank.xml").read_text("utf-8")
    said("export", "scorm", "1", "--language", "zh", "-o", str(tmp_path / "a.zip"))
    with zipfile.ZipFile(tmp_path / "a.zip") as package:
        page = package.read("lessons/1-a.html").decode()
        assert "lessons/splitlab/images/cap.svg" in package.namelist()
    assert '见<a href="https://example.org/c/lessons/2-b/">深度' in page


@pytest.mark.parametrize(
    ("names", "expected"), [(["cutz"], "Did you mean `cuts`?"), (["cuts", "start"], "named twice")]
)
def test_a_new_course_needs_the_right_names(folder, said, names, expected):
    assert expected in said("new", "new", "--lessons", *names, status=1)
    assert contents(folder) == {}
