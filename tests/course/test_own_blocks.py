"""A course's own kinds of block, as its author meets them."""

import json
import random
import re
import shutil

import pytest
from mkdocs.exceptions import Abort

from splitlab import kit
from splitlab.cli import main
from splitlab.course.course import Course
from splitlab.course.own.block import Lesson
from splitlab.course.own.portability import WITHOUT_KEYWORDS
from splitlab.ui.widget import create, mark
from tests.support.courses import build_site, write_course
from tests.support.own_blocks import EXAMPLE, MANUAL, PAGE_HAS, page_members
from tests.support.runtimes import run_python

WIDGET, OPTIONS = "blocks/count/widget.py", "blocks/count/options.py"
COUNTER = """\
from splitlab.kit import Widget, button, slider
# HEAD
class Count(Widget):
    def start(self):
        return {"n": 0}

    def controls(self):
        return button("More", "add", 1) + slider("To", "set", self.state["n"], 0, 9)

    def draw(self):
        # DRAW
        return "<p>n is %d</p>" % self.state["n"]

    def do_add(self, value):
        self.state["n"] += int(value)

    def do_set(self, value):
        self.state["n"] = value

    def solved(self):
        return self.state["n"] >= self.options["goal"]
"""
GOAL = """\
from splitlab.kit import BlockError, Options, Text

class Counting(Options):
    goal: int = 2
    data: list[int] = []
    label: Text = ""

    def prepare(self, lesson):
        # PREPARE
        return {"twice": 2 * self.goal}
"""
LESSON = "# Count\n\n```count\nid: c\ntask: Count *up*.\n```\n\nTwice is {{ c.twice }}.\n"
URI = "lessons/lesson.md"


def head(line):
    return {WIDGET: COUNTER.replace("# HEAD", line)}


def draw(line):
    return {WIDGET: COUNTER.replace("# DRAW", line)}


def prepare(line):
    return {OPTIONS: GOAL.replace("# PREPARE", line)}


def course(folder, files=None, lesson=LESSON, cache=None):
    write_course(folder, lesson, {WIDGET: COUNTER, OPTIONS: GOAL, **(files or {})})
    return Course(folder, cache)


def block(made):
    return made.render().pages[URI].blocks["c"]


def test_the_manual_names_all_that_is_public_and_nothing_else():
    def rows(heading):
        section = MANUAL.partition(f"\n## {heading}\n")[2].partition("\n##")[0]
        return sorted(re.findall(r"^\| `(?:lesson\.)?(\w+)", section, re.M))

    def public(holder):
        names = {*vars(holder), *getattr(holder, "__annotations__", ())}
        return sorted(name for name in names if name[0] != "_")

    assert rows("What `splitlab.kit` holds") == kit.__all__
    assert all(getattr(kit, name) for name in kit.__all__)
    assert rows("The widget") == public(kit.Widget)
    assert rows("The options") == public(Lesson)
    assert len(EXAMPLE) == 4 and "".join(EXAMPLE.values()).count("\n") < 100


def test_the_kit_draws_alike_on_micropython():
    program = """
        from splitlab.kit import Widget, button, escape, fixed, say, slider, tag
        print(button("<", "a", 1), slider("s", "b", 1, 0, 2))
        print(tag("g", escape("&"), z=1, class_="k"))
        print(fixed(0.0625, 3), say("{a}!", a=1), Widget().start())
    """
    assert run_python(program, "micropython") == run_python(program, "cpython")


def test_check_knows_the_pages_own_python():
    assert json.loads(PAGE_HAS.read_text()) == page_members()
    calls = ["int('1', base=2)", "pow(2, exp=2)", "round(1, ndigits=1)", "sum([], start=0)"]
    calls.append("zip([], strict=True)")
    assert [call.partition("(")[0] for call in calls] == list(WITHOUT_KEYWORDS)
    program = f"for call in {calls}:\n try: eval(call)\n except TypeError: print('refused')"
    assert run_python(program, "micropython").split() == ["refused"] * len(calls)


@pytest.mark.parametrize(
    ("files", "place", "words"),
    [
        (head("import numpy as np"), f"{WIDGET}:2", "no `numpy`"),
        (head("from dataclasses import dataclass"), f"{WIDGET}:2", "no `dataclasses`"),
        (head("from typing import Any"), f"{WIDGET}:2", "TYPE_CHECKING"),
        (head("from itertools import product"), f"{WIDGET}:2", "no `itertools.product`"),
        (head("from splitlab.kit import Options"), f"{WIDGET}:2", "options.py"),
        (head("from splitlab.trees import core"), f"{WIDGET}:2", "not public"),
        (head("from .absent import x"), f"{WIDGET}:2", "'blocks.count.absent'"),
        (head("from . import options"), f"{OPTIONS}:1", "`splitlab.kit.Options`"),
        (head("x = 1 / 0"), f"{WIDGET}:2", "ZeroDivisionError"),
        (head("raise SystemExit"), f"{WIDGET}:2", "SystemExit"),
        (head("def f(:"), f"{WIDGET}:2", "not Python"),
        (head("from splitlab.kit import say; A = say('a')"), f"{WIDGET}:2", "one language"),
        (draw("x = [*'ab', 1]"), f"{WIDGET}:11", "cannot read this line"),
        (draw("match 1:\n          case 1: pass"), f"{WIDGET}:11", "cannot read this line"),
        (draw("import math as m; m.dist([0], [1])"), f"{WIDGET}:11", "no `math.dist`"),
        (draw("'1'.zfill(2)"), f"{WIDGET}:11", "no `.zfill()`"),
        (draw("format(1.5, '.1f')"), f"{WIDGET}:11", "no `format`"),
        (draw("zip([], [], strict=True)"), f"{WIDGET}:11", "no `strict=`"),
        (draw("self.data['nothing']"), f"{WIDGET}:11", "KeyError: 'nothing'"),
        (draw("return None"), f"{WIDGET}:10", "must return a string"),
        (draw("return button('Go', 'go')"), f"{WIDGET}:10", "`do_go(self, value)`"),
        ({WIDGET: COUNTER.replace('"n": 0', '"n": 0, 1: 2')}, f"{WIDGET}:4", "`start` must"),
        ({WIDGET: COUNTER.replace("def solved", "def done")}, f"{URI}:5", "method `solved`"),
        ({WIDGET: COUNTER.replace("def draw", "def paint")}, f"{WIDGET}:3", "no method `draw`"),
        ({WIDGET: COUNTER.replace("int(value)", "value")}, f"{WIDGET}:15", "TypeError"),
        ({WIDGET: COUNTER.replace("+= int(value)", "= {1}")}, f"{WIDGET}:14", "JSON"),
        ({WIDGET: COUNTER.replace("set(self, value", "set(self")}, f"{WIDGET}:17", "self, value"),
        ({OPTIONS: GOAL.replace("self, lesson", "self")}, f"{OPTIONS}:8", "(self, lesson)"),
        ({WIDGET: "x = 1"}, f"{WIDGET}:1", "`splitlab.kit.Widget`"),
        ({WIDGET: b"\n# caf\xe9"}, f"{WIDGET}:2", "not UTF-8"),
        (
            head("from ..all import x") | {"blocks/all.py": "\nimport csv"},
            "blocks/all.py:2",
            "`csv`",
        ),
        (prepare("int('x')"), f"{OPTIONS}:9", "ValueError"),
        (prepare("import numpy; return {'a': numpy.ones(2)}"), f"{OPTIONS}:8", "ndarray"),
        (prepare("raise BlockError('Too far.', 'task')"), f"{URI}:5", "Too far."),
        (prepare("lesson.file('absent.csv')"), f"{URI}:3", "absent.csv"),
        ({OPTIONS: GOAL.replace("goal: int = 2", "goal: int = 0")}, f"{URI}:5", "solved before"),
        ({OPTIONS: GOAL.replace("label:", "marks:")}, f"{OPTIONS}:3", "`marks`"),
        ({OPTIONS: GOAL.replace("label: Text", "label: 'Txt'")}, f"{OPTIONS}:3", "Txt"),
        ({OPTIONS: GOAL.replace("label: Text", "label")}, f"{OPTIONS}:3", "annotat"),
        ({URI: LESSON.replace("id: c", "id: c\ngoal: many")}, f"{URI}:5", "a whole number"),
        ({URI: LESSON.replace("```count", "```cuont")}, f"{URI}:3", "Did you mean `count`?"),
        ({"blocks/quiz/widget.py": COUNTER}, "blocks/quiz/widget.py:1", "another name"),
        ({"blocks/My Block/widget.py": COUNTER}, "blocks/My Block/widget.py:1", "small letters"),
        ({"blocks/unused/options.py": GOAL}, "blocks/unused/options.py:1", "Add a widget.py"),
    ],
)
def test_check_names_the_file_and_the_line(files, place, words, tmp_path, capsys):
    course(tmp_path, files)
    assert main(["check", "-f", str(tmp_path)]) == 1
    told = capsys.readouterr()
    assert any(row.startswith(f"{place}: ") and words in row for row in told.out.split("\n")), told
    assert "Traceback" not in told.out + told.err and "blocks_" not in told.out


def test_what_runs_in_the_page_is_let_through(tmp_path):
    widget = head(
        "import math\nfrom typing import TYPE_CHECKING\nfrom .more.sums import title\n"
        "if TYPE_CHECKING:\n    import numpy\n"
        "def format(x: numpy.ndarray if 0 else int): return title(math.sqrt(x))"
    )
    files = {
        WIDGET: b"\xef\xbb\xbf" + widget[WIDGET].replace("\n", "\r\n").encode(),
        "blocks/count/more/sums.py": "def title(x): return x",
        "blocks/count/.#widget.py": "not Python",
        "blocks/snippets/note.md": "Any other folder is no kind.",
        "blocks/regexp/widget.py": COUNTER,
        "blocks/k-means/widget.py": COUNTER,
        "blocks/pythons/widget.py": COUNTER,
    }
    lesson = LESSON + "\n```python\nx = 1\n```\n\n```k-means\n```\n"
    page = course(tmp_path, files, lesson).render().pages[URI]
    assert list(page.blocks) == ["c", "k-means-1"] and "Twice is 4." in page.text
    assert not list(tmp_path.rglob("__pycache__"))


def test_two_courses_keep_their_own_and_an_edit_is_followed(tmp_path):
    one, two = course(tmp_path / "1"), course(tmp_path / "2", draw("return 'two'"))
    first, second = block(one), block(two)
    assert "n is 0" in create("count", first.widget.spec).parts()["picture"]
    assert create("count", second.widget.spec).parts()["picture"] == "two"
    assert not Course(write_course(tmp_path / "3", "```count\n```\n")).render().pages[URI].blocks

    edits = draw("return 'new'") | {"blocks/count/style.css": ".count { top: 7px }"}
    edited = course(tmp_path / "1", edits, cache=one.cache)
    assert ">new<" in block(edited).markup and block(edited).revision == first.revision
    assets = edited.render().assets
    assert b".count{top:7px}" in assets.files()[assets.stylesheet]


def test_a_copy_of_a_course_reads_its_own_files(tmp_path):
    files = prepare("return {'twice': open(__file__.replace('options.py', 'n.txt')).read()}")
    course(tmp_path / "1", files | {"blocks/count/n.txt": "nine"}).render()
    shutil.move(tmp_path / "1", tmp_path / "2")
    assert "Twice is nine." in Course(tmp_path / "2").render().pages[URI].text


def test_only_another_problem_is_another_revision(tmp_path):
    def revision(options, table="1"):
        files = prepare("lesson.file('t.csv')") | {"lessons/t.csv": table}
        return block(course(tmp_path, files, f"```count\nid: c\n{options}\n```\n")).revision

    usual = revision("task: Count.")
    assert revision("task: Count on.\nlabel: Hello\nmarks: 3") == usual
    assert len({usual, revision("goal: 3"), revision("data: [1]"), revision("", "2")}) == 4


def test_each_variant_has_other_data(tmp_path):
    lesson = "---\nvariants: 3\n---\n" + EXAMPLE["lessons/clusters.md"]
    lesson += '```quiz\nid: q\nquestion: X?\nanswer: "{{ stuck.points[0][0] }}"\nwhy: So.\n```\n'
    pages = list(Course(write_course(tmp_path, lesson, EXAMPLE)).variants(URI))
    assert len({page.blocks["q"].origin.data for page in pages}) == 3
    blocks = [page.blocks["stuck"] for page in pages]
    assert len({each.markup for each in blocks}) == len({each.revision for each in blocks}) == 3


def test_a_pass_takes_a_finished_edit_of_ones_own(tmp_path):
    spec = block(course(tmp_path)).widget.spec
    widget = create("count", spec)
    widget.restore({"state": {"n": 5}})
    widget.act("add", "1")
    assert widget.is_right() and not widget.score.passed()
    for _ in range(2):  # Reset, and Undo reset
        widget.act("block:reset")
    assert widget.snapshot() == {"state": {"n": 6}} and not widget.score.passed()
    widget.act("block:reset")
    for step in "1231":
        widget.act("sliding:set", step)
    widget.act("sliding:", "1")
    assert (widget.result(), widget.score.attempts) == (None, 1)
    widget.act("add", "1")
    assert widget.result() == "passed"
    assert [mark("count", spec, {"state": {"n": n}}).share for n in (1, 2)] == [0, 1]


def test_any_work_comes_back_and_unfit_work_changes_nothing(tmp_path):
    spec, chance = block(course(tmp_path)).widget.spec, random.Random(1)
    widget = create("count", spec)
    for _ in range(60):
        widget.act(*chance.choice([("add", "1"), ("add", "-1"), ("block:reset", "")]))
        work, twin = widget.snapshot(), create("count", spec)
        twin.restore(json.loads(json.dumps(work or {})))
        with pytest.raises(ValueError):
            twin.restore(chance.choice([{"state": {"n": "x"}}, {"state": []}, {"other": 1}]))
        assert (twin.snapshot(), twin.parts()["picture"]) == (work, widget.parts()["picture"])
    widget.restore({"state": {"from an older widget": 1}})
    assert widget.snapshot() == {"state": {"n": 0, "from an older widget": 1}}


def test_the_commands_know_its_words_and_its_options(tmp_path, capsys):
    write_course(tmp_path, {}, EXAMPLE)
    assert main(["strings", "fr", "-f", str(tmp_path)]) == 0
    entry = '#: blocks/kmeans/widget.py\nmsgid "Move each centre to its mean"'
    assert entry in (tmp_path / "locales/fr.po").read_text()
    assert main(["options", "kmeans", "-f", str(tmp_path)]) == 0
    assert "Where the centres start." in capsys.readouterr().out
    (tmp_path / "blocks/kmeans/widget.py").write_text("say(")
    assert main(["strings", "fr", "-f", str(tmp_path)]) != 0
    assert "blocks/kmeans/widget.py:1: This is not Python" in capsys.readouterr().err


def test_a_block_that_a_hook_adds_is_not_published_as_source(tmp_path, caplog):
    hook = "def on_page_markdown(text, **_):\n    return text + '\\n```kmeans\\nseed: 2\\n```'"
    write_course(tmp_path, {}, EXAMPLE | {"hook.py": hook}, hooks=["hook.py"])
    with pytest.raises(Abort):
        build_site(tmp_path, tmp_path / "site")
    assert "a `kmeans` block that Splitlab could not read" in caplog.text
