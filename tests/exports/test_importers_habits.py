"""What Moodle and Canvas do to a bank once they have it."""

import csv
import html
import io
import json
import random
import re
from zipfile import ZipFile

import pytest

from tests.exports.homework import export, tables_in, write_homework
from tests.exports.importers import open_to_filters, read_moodle, read_qti
from tests.support.courses import write_course

TABLE = "```explorer\nid: t\ndata: t.csv\ntarget: label\nmax_depth: 1\n```\n"
QUIZ = '```quiz\nquestion: {}\nanswer: "{{{{ t.root.gain }}}}"\nwhy: {}\n```\n'


def test_no_two_sets_meet_in_a_category_or_an_identifier(tmp_path):
    course, categories, identifiers = write_homework(tmp_path, 2), [], []
    for seed in ([], ["--seed", "48219067"], ["--seed", "48219068"]):
        bank, package = export(course, "moodle", *seed), ZipFile(export(course, "qti", *seed))
        categories += {lesson for lesson, _ in read_moodle(bank)}
        written = b"".join(map(package.read, package.namelist())).decode()
        identifiers += set(re.findall(r'ident="(i\w{32})"', written))
        assert "4821906" not in bank.read_text("utf-8") + written
    assert len(set(categories)) == 3 and categories[0].endswith("(hw)")
    assert len(set(identifiers)) == len(identifiers) > 20


def test_canvas_replaces_a_set_that_was_only_reworded(tmp_path):
    lesson = write_homework(tmp_path, 2) / "lessons/hw.md"
    before = list(read_qti(export(tmp_path, "qti", "--seed", "5")))
    lesson.write_text(lesson.read_text().replace("What does the best cut", "What may a cut"))
    assert list(read_qti(export(tmp_path, "qti", "--seed", "5"))) == before


def test_moodles_filters_find_nothing_to_change(tmp_path):
    question = "Is `entropy(y)` *f(n)* :-) $H(y)$ or {`a`}? ![f(y)](a.png)\n\n```\nf(h)\n```"
    lesson = TABLE + QUIZ.format(json.dumps(question), "See www.example.org (y).")
    files = {"lessons/t.csv": "price(n),label\n$$,(y)\n$$$,8-)\n", "lessons/a.png": b"png"}
    ((question,),) = read_moodle(
        export(write_course(tmp_path, lesson, files), "moodle"), as_written=True
    ).values()
    assert open_to_filters(question.text + question.feedback).split() == ["1", "2"]
    assert "$$" not in question.text and "{" not in question.text
    assert r'<span class="nolink">\(H(y)\)</span>' in question.text
    shown = html.unescape(re.sub("<[^>]*>", "", question.text))
    assert r"Is entropy(y) f(n) :-) \(H(y)\) or {a}?" in shown and "$$$8-)" in shown


def wide_table(rows, columns):
    chance = random.Random(rows)
    words = ["sunny", "a, b", "<5", "阴"]
    table = [[f"c{n}" for n in range(columns)] + ["label"]]
    for _ in range(rows):
        cells = [chance.choice(words if n % 2 else ["-1.5", "20"]) for n in range(columns)]
        table.append([*cells, chance.choice(["yes", "no"])])
    return table


@pytest.mark.parametrize(
    ("rows", "columns", "form"),
    [(100, 4, "<table"), (100, 12, "<pre"), (100, 30, "<a"), (1000, 4, "<a")],
)
def test_a_long_table_reaches_canvas_whole(tmp_path, rows, columns, form):
    table, file = wide_table(rows, columns), io.StringIO()
    csv.writer(file).writerows(table)
    lesson = TABLE + QUIZ.format("What is the gain?", "So.")
    course = write_course(tmp_path, lesson, {"lessons/t.csv": file.getvalue()})
    ((question,),) = read_qti(export(course, "qti")).values()
    assert re.search("<table|<pre|<a", question.text)[0] == form
    assert "What is the gain?" in question.text
    copies = tables_in(question.text)
    for content in question.files.values():
        copies.append(list(csv.reader(content.decode("utf-8-sig").splitlines())))
    for text in re.findall("<pre[^>]*>(.*?)</pre>", question.text, re.S):
        copies.append([re.split("  +", line) for line in html.unescape(text).splitlines()])
    assert [[row[1:] for row in copy] for copy in copies] == [table] * (1 + (form == "<pre"))


def test_a_text_that_canvas_would_discard_is_refused(tmp_path, capsys):
    lesson = f"```quiz\nid: long\nquestion: {'word ' * 3300}\nanswer: 1\nwhy: So.\n```\n"
    assert not export(write_course(tmp_path, lesson), "qti", status=1).exists()
    assert re.search("lesson#long has 16,5.*Shorten", capsys.readouterr().err)
