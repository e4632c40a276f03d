"""The usual slips get advice that no author wrote. The wrong numbers are worked out by hand."""

from math import log, log10

import pytest

from splitlab.course.course import Course
from tests.course.support import render_lesson
from tests.lessons.test_assignments import NAMES
from tests.saved_work.classroom import Browser
from tests.support.courses import CHECKOUT

FILES = {"weather.csv": (CHECKOUT / "lessons/data/weather.csv").read_bytes()}
TABLE = "data: weather.csv\ntarget: play\nfeatures: [outlook, humidity, wind]\nmax_depth: 1\n"
BLOCKS = f"""
```explorer
id: the-days
{TABLE}algorithm: id3
controls: [confusion]
what_if:
  ratio: {{criterion: gain_ratio}}
  damp: {{set: {{branches: binary}}, cuts: {{root: humidity = high}}}}
```

```explorer
id: ada
{TABLE}boosting: {{method: adaboost, rounds: 1}}
```

```entropy
id: node
counts: {{red: 7, blue: 3}}
```
"""
PRECISION = "the-days.damp.confusion.yes.yes / (the-days.damp.confusion.yes.yes + the-days.damp.confusion.no.yes)"  # noqa: E501


@pytest.mark.parametrize(
    ("asked", "typed", "advice"),
    [
        ("the-days.impurity", -sum(p * log(p) for p in (9 / 14, 5 / 14)), "natural logarithm"),
        ("the-days.impurity", -sum(p * log10(p) for p in (9 / 14, 5 / 14)), "base 10"),
        ("the-days.impurity", -0.940, "A sign is lost"),
        ("the-days.gain", 0.694, "That is what is left"),
        ("the-days.gain", 0.940 - (0.971 + 0 + 0.971) / 3, "Weigh each branch"),
        ("the-days.root.best_gain('wind')", 0.940 - (0.811 + 1), "Weigh each branch"),
        ("the-days.impurity - the-days.root.best_gain('wind')", 0.048, "That is how far it fell"),
        ("the-days.ratio.root.best_gain_ratio('outlook')", 0.247, "That is the gain."),
        (PRECISION, 6 / 9, "That is the recall."),
        (f"100 * {PRECISION}", 100 * 6 / 9, "That is the recall."),
        ("node.gini", 0.58, "Now take that from 1."),
        ("node.entropy", 0.42, "That is the Gini impurity"),
        ("ada.alpha", log(9 / 5), "The ½ is missing."),
        ("the-days.leaves", -3, None),
    ],
)
def test_a_slip_is_named(tmp_path, asked, typed, advice):
    quiz = f'```quiz\nid: q\nquestion: What?\nanswer: "{{{{ {asked} }}}}"\nwhy: So.\n```\n'
    tab = Browser().open(render_lesson(tmp_path, BLOCKS + quiz, FILES).blocks["q"])
    tab.act("enter", f"{typed:.3f}")
    tab.act("check")
    [finding] = tab.widget.marking().findings
    assert finding.share == 0
    assert advice in finding.advice if advice else not finding.advice


def test_no_slip_is_ever_the_answer_or_another_slip():
    course, seen = Course(CHECKOUT), 0
    for page in (p for name in NAMES for p in course.variants(f"lessons/assignments/{name}.md")):
        specs = [result.widget.spec for result in page.blocks.values()]
        for blank in (b for spec in specs for b in spec.get("blanks", [spec]) if "answer" in b):
            numbers = sorted(each["answer"] for each in (blank, *blank["mistakes"]))
            assert all(b - a > 2 * blank["tolerance"] for a, b in zip(numbers, numbers[1:]))
            seen += len(blank["mistakes"])
    assert seen > 1000
