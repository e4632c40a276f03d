"""Nothing that is published of a page to hand in holds an answer, or depends on one."""

from zipfile import ZipFile

import pytest

from splitlab.course.course import Course
from splitlab.ui import embedding
from splitlab.ui.widget import mark
from tests.course.support import mistakes_in, render_lesson
from tests.saved_work.classroom import Browser
from tests.support.courses import build_site, write_course
from tests.support.homework import URI, weather
from tests.support.lms import export

FILES = {"weather.csv": weather()}
LESSON = """\
---
hand_in: true
variants: 2
---
# Homework

```explorer
id: t
data: weather.csv
target: play
sample: 8
show_only: data
```

```quiz
id: choice
question: Which?
choices:
  - {text: first, right: true, why: SECRET}
  - {text: second, why: SECRET}
  - {text: third, why: SECRET}
solution: "![SECRET](SECRET.svg)"
```

```quiz
id: number
question: How much?
answer: "{{ t.impurity + 0.25 }}"
why: SECRET
mistakes: [{answer: 77, why: SECRET}]
```

```quiz
id: word
question: What?
word: Élagage
why: SECRET
```

```quiz
id: blanks
question: Fill in.
blanks:
  - {label: One, id: a, answer: 41, why: SECRET}
  - {label: Two, answer: 82, follows: 2 * a}
```

```quiz
id: tree
question: Grow it.
build: t
why: SECRET
```

```quiz
id: essay
question: Why?
essay: true
rubric: SECRET
```

```exercise
id: code
starter: "def f(): return 0"
solution: "def f(): return 1 # SECRET"
tests: assert f() == 1
mistakes: [{code: "def f(): return 2 # SECRET", advice: SECRET}]
```

```playground
id: challenge
points: {red: [[5, 22]], blue: [[19, 8]]}
controls: [depth]
task: Make one leaf.
goal: {leaves: 1}
solution: {set: {max_depth: 0}}
```
"""
OTHER_ANSWERS = {
    "  - {text: first, right: true, why: SECRET}\n  - {text: second, why: SECRET}\n": (
        "  - {text: second, right: true, why: SECRET}\n  - {text: first, why: SECRET}\n"
    ),
    '"{{ t.impurity + 0.25 }}"': "77",
    "answer: 77, why": "answer: 3, why",
    "Élagage": "pruning",
    "answer: 82, follows: 2 * a": "answer: 0.5",
    "return 1 #": "return 3 - 2 #",
    "max_depth: 0}}": "max_depth: 0, min_samples_leaf: 1}}",
    "SECRET": "HIDDEN",
}


PLAIN = """\
---
hand_in: true
---
# Plain

```quiz
id: number
question: How much?
answer: 41
why: SECRET
```
"""
TRANSLATION = "# 作业\n\n```quiz\nid: number\nquestion: 多少？\nwhy: SECRET 理由\n```\n"


def published(folder, text):
    """The site, with its search, embeds and translations, and a SCORM package of the lessons."""
    secret, answer = ("SECRET", "41") if "SECRET" in text else ("HIDDEN", "0.5")
    files = {"lessons/weather.csv": weather(), f"lessons/{secret}.svg": "<svg/>"}
    files["lessons/zh/plain.md"] = TRANSLATION.replace("SECRET", secret)
    plain = PLAIN.replace("SECRET", secret).replace("41", answer)
    course = write_course(folder, {"lesson": text, "plain": plain}, files)
    site = build_site(course, folder / "site")
    paths = (path for path in site.rglob("*") if path.is_file() and "sitemap" not in path.name)
    found = {path.relative_to(site).as_posix(): path.read_bytes() for path in paths}
    with ZipFile(export(course)) as package:
        return found | {f"scorm/{name}": package.read(name) for name in package.namelist()}


def test_the_site_is_the_same_whatever_the_answers_are(tmp_path):
    other = LESSON
    for old, new in OTHER_ANSWERS.items():
        assert old in other
        other = other.replace(old, new)
    one, two = published(tmp_path / "one", LESSON), published(tmp_path / "two", other)
    assert one.keys() == two.keys()
    assert [name for name in one if one[name] != two[name]] == []
    pages = b"".join(content for name, content in one.items() if name.endswith((".html", ".json")))
    assert b"Grow it." in pages
    assert "多少？".encode() in one["zh/lessons/plain/index.html"]
    assert {"search/search_index.json", "scorm/lessons/plain.html"} <= one.keys()
    embeds = [name for name in one if name.endswith(embedding.ENDING)]
    assert {name.split("/")[-2] for name in embeds} == {"plain"}  # a variant's would show its data
    assert not any(text in pages for text in (b"SECRET", b"Show a solution", b" gains 0."))


def first_variant(folder, text):
    return render_lesson(folder, text, FILES | {"SECRET.svg": "<svg/>"}).variants[0]


def test_the_page_only_saves_and_the_answers_are_in_place_once_it_is_practice(tmp_path):
    page, browser = first_variant(tmp_path, LESSON), Browser()
    assert [each.tasks for each in Course(tmp_path).render().outline(URI)] == [()]
    texts = [choice["text"] for choice in page.handed_out["choice"].widget.spec["choices"]]
    entries = {
        "choice": f"{texts.index('first')}:on",
        "number": str(page.blocks["number"].widget.spec["answer"]),
        "word": "élagage",
        "blanks": "0:41",
        "tree": "r node:leaf 000",
        "essay": "Because.",
    }
    for name, entry in entries.items():
        tab = browser.open(page.handed_out[name])
        tab.act("enter", entry)
        tab.act("key", "Enter")
        assert ("Saved" in tab.markup(), "<button" in tab.markup()) == (True, False)
        assert tab.record().scores == {}

    later = LESSON.replace("hand_in: true\n", "").replace("text: first", "text: the first")
    practice, shares = first_variant(tmp_path, later), {}
    for name in entries:
        tab = browser.open(practice.blocks[name])
        assert (tab.keeper.situation(), tab.state()) == (None, "started")
        shares[name] = mark("quiz", tab.widget.spec, tab.widget.snapshot()).share
    assert shares == {"choice": 1, "number": 1, "word": 1, "blanks": 0.5, "tree": 0, "essay": None}

    redrawn = first_variant(tmp_path, LESSON.replace("sample: 8", "sample: 8\nsample_seed: 1"))
    assert browser.open(redrawn.handed_out["number"]).widget.answer.given == ""


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hand_in: true", "hand_in: soon", ":2: `hand_in` is `true` or `false`."),
        ("t.impurity", "challenge.gain", "The answer reads `challenge`, which shows it"),
        ("word: Élagage", "word: Élagage\npredict: true", "A prediction shows its answer"),
        ("second, why", "second, right: true, why", "Write `several: true`."),
        (
            "assert f() == 1",
            "'compare(f, lambda rng, size: (), count=1)'",
            "Move it to `hidden_tests`.",
        ),
    ],
)
def test_what_would_give_an_answer_away_is_a_mistake(tmp_path, old, new, message):
    found = mistakes_in(tmp_path, LESSON.replace(old, new), FILES | {"SECRET.svg": "<svg/>"})
    assert any(message in mistake for mistake in found), found
