"""Ordinary tables that a guess would spoil, and the answers to what the reader asks of them."""

import json
import random
import shlex
from pathlib import Path

import pytest
import yaml

from splitlab.authoring.table_source import Read
from splitlab.cli import main
from splitlab.features.files.draft import Draft
from splitlab.tables import jobs
from splitlab.tables.loading import load_table
from splitlab.tables.problems import TableError
from splitlab.tables.selection import Choice
from splitlab.tables.table import Reading
from splitlab.trees.export import as_json
from splitlab.trees.growth import Settings, grow
from tests.tables.test_reading import columns, load, notes, one_column, refusal

SAMPLES = Path(__file__).with_name("samples")


def sample(name):
    return (SAMPLES / name).read_bytes()


def values(chosen, name):
    return {field.name: field.values for field in chosen.sheet().fields}[name]


@pytest.mark.parametrize(
    ("file", "target", "column", "expected"),
    [
        (
            "school-grades.csv",
            "y",
            "grade",
            ["1", "1-", "2", "2-", "3", "3-", "4", "4-", "5", "5-", "6"],
        ),
        ("paren-target.csv", "answer", "answer", ["(1)", "(2)", "(3)", "(1)"]),
        ("paren-target.csv", "x", "answer", ["(1)", "(2)", "(3)", "(1)"]),
        ("section-target.csv", "section", "section", ["1.1", "1.10", "1.2", "1.1", "1.10"]),
        ("numbered-levels.csv", "commutes", "home", ["1. Town"] * 10 + ["2. Village", "3. Farm"]),
        ("total-company.csv", "profit", "revenue", [380, 240, 400, 263]),
        ("media-last.csv", "listed", "staff", [100, 50, 70, 20]),
        ("blank-between.csv", "y", "a", [1, 2, 1, 2, 5, 6, 9]),
        ("summary-max.csv", "y", "a", [1, 2, 3]),
        ("summary-total3.csv", "y", "a", [1, 2, 3]),
        ("pipe.csv", "liked", "liked", ["yes", "no", "yes", "no", "no", "yes"]),
        ("spaces.txt", "ripe", "sugar", [0.46, 0.38, 0.27, 0.1]),
        ("single-quotes.csv", "class", "grade", [3, 1, 1, 3]),
        ("single-quotes.csv", "class", "class", ["ill", "well", "well", "ill"]),
    ],
)
def test_what_needs_no_question(file, target, column, expected):
    assert values(load(sample(file), target), column) == expected


# The file, its target, what the question must name, and a column after the first answer.
QUESTIONS = [
    ("na-region.csv", "won", "“NA” on line 2", "region", {"NA", "EU", "AS"}),
    ("na-target.csv", "continent", "“NA” on line 2", "continent", {"NA", "EU", "AS"}),
    ("list-cell.csv", "y", "“1,2” on line 2", "answers", {1.2, 2.3, 1, 3, 1.3}),
    ("footnote.csv", "y", "line 2 has “12¹”", "v", {None, 13, 20, 25}),
    ("mostly-dash.csv", "promoted", "line 2 has “-”", "years", {None, *range(1, 11)}),
    ("no-header.csv", "column 4", "Line 1", "column 1", {"small", "large"}),
]


@pytest.mark.parametrize(("file", "target", "named", "column", "expected"), QUESTIONS)
def test_each_answer_gives_one_result_in_every_interface(
    file, target, named, column, expected, capsys
):
    with pytest.raises(TableError, match=named) as caught:
        load(sample(file), target)
    fixes = caught.value.note.fixes
    for at, fix in enumerate(fixes[: 1 if fixes[0].option == "header" else None]):
        read = Read.model_validate(yaml.safe_load(fix.as_yaml())["read"])
        chosen = load_table(sample(file), Choice(target), Reading(**read.model_dump()))
        assert at or set(values(chosen, column)) == expected

        words = ["fit", str(SAMPLES / file), "--target", target, "--format=json"]
        assert main(words + shlex.split(fix.as_flag())) == 0
        assert json.loads(capsys.readouterr().out) == as_json(grow(chosen.dataset, Settings()))

        draft = Draft(file, False, True, {}, {})
        draft.choices["target"] = target
        button = jobs.read(draft.request(False), sample(file))["problem"]["fixes"][at]
        draft.settle(button["option"], button["value"])
        assert jobs.read(draft.request(True), sample(file))["data"] == chosen.sheet().as_json()


def test_an_answer_applies_to_the_column_that_was_asked_about():
    text, options = sample("two-cases.csv"), {"target": "answer"}
    assert "--typos answer=merge" in refusal(text, **options)
    assert "--typos blood=keep" in refusal(text, typos=["answer=merge"], **options)
    chosen = load(text, typos=["answer=merge", "Blood=keep"], **options)
    assert (len(chosen.dataset.classes), len(set(values(chosen, "blood")))) == (2, 3)
    assert (
        load(text, typos=["blood=keep", "merge"], **options).sheet().as_json()
        == chosen.sheet().as_json()
    )
    text = "n,sign,class\n1,+,a\n-,-,b\n3,-,a\n"
    assert columns(text, gaps=["n=-"]) == {"n": [1, None, 3], "sign": ["+", "-", "-"]}
    assert "Did you mean “sign”?" in refusal(text, gaps=["sing=-"])
    assert "takes “merge”, “keep”" in refusal(text, typos=["sign=yes"])
    assert columns("a=b,class\n1,a\n2,a\n>=3,b\n", gaps=["a=b=>=3"]) == {"a=b": [1, 2, None]}


def test_gaps_are_counted_and_can_be_kept():
    text = "x,gene,class\n1,null,a\nNA,wild,b\n,null,null\n"
    assert "1 cell with “NA” is read as a gap, in “x”." in notes(text)
    assert "--keep gene=null" in notes(text) and "--keep x=" not in notes(text)
    assert "--keep class=null" in notes(text)
    assert columns(text, keep="null") == {"x": [1, None, None], "gene": ["null", "wild", "null"]}
    assert columns(text, keep="x=NA")["x"] == ["1", "NA"]
    assert columns(one_column(1, -999, 2), gaps="-999") == {"x": [1, None, 2]}


def test_what_is_left_out_can_be_kept_and_the_other_way_round():
    assert "--keep-lines 5,6,7" in notes(sample("summary-max.csv"), target="y")
    assert load(sample("summary-max.csv"), "y", keep_lines=["5,7"]).dataset.size == 5
    assert "--skip-lines 5" in notes(sample("total-company.csv"), target="profit")
    assert load(sample("total-company.csv"), "profit", skip_lines=[5]).dataset.size == 3


def test_a_comma_in_a_file_of_commas_is_a_decimal_mark_once_a_column_proves_it():
    assert columns('x,y,class\n"1,2","0,05",a\n"2,3","1,5",b\n')["x"] == [1.2, 2.3]
    assert columns("x;class\n1,2;a\n2,3;b\n")["x"] == [1.2, 2.3]


def test_labels_that_are_one_number_are_asked_about():
    assert "--typos class=merge" in refusal("x,class\n1,1\n2,1.0\n3,0\n")


def test_a_class_may_be_called_like_its_column():
    assert load("words,spam\n3,spam\n40,ham\n", "spam").dataset.classes == ["ham", "spam"]


def test_the_page_proposes_a_full_column_and_knows_an_empty_file():
    request = Draft("", False, True, {}, {}).request(False)
    answer = jobs.read(request, sample("last-column.csv"))
    assert (answer["choices"]["target"], answer["rows"]) == ("passed", 20)
    assert jobs.read(request, None)["problem"]["message"] == "The file is empty."


@pytest.mark.parametrize("name", ["编号", "ID", "id", "PassengerId", "student_id", "No.", "", "#"])
def test_a_row_id_names_the_rows_only_if_its_values_all_differ(name):
    assert load(f"{name},x,class\n7,1,a\n8,1,b\n").row_names.values == ["7", "8"]
    assert len(columns(f"{name},x,class\n7,1,a\n7,2,b\n")) == 2


@pytest.mark.parametrize("name", ["week", "dose", "paid", "humid", "price index", "Day"])
def test_a_column_that_happens_to_count_up_is_data(name):
    assert name in columns(f"{name},x,class\n" + "".join(f"{i},1,a\n" for i in range(1, 13)))


def test_columns_from_a_program_give_the_files_table():
    given = {"id": [1, 2, 3], "x": [0.5, float("nan"), 2], "z": ["NA", None, "7"], "y": [0, 1, 1]}
    text = "id,x,z,y\n1,0.5,'NA,0\n2,,,1\n3,2,'7,1\n"
    assert load_table(given, Choice("y")).sheet().as_json() == load(text, "y").sheet().as_json()


@pytest.mark.parametrize("seed", range(100))
def test_no_row_is_lost_and_no_label_changes(seed):
    chance = random.Random(seed)
    names = chance.sample(["Total", "Media", "Max", "Sum Inc", "Average Joe", "Al", "Bo"], 5)
    labels = chance.choices(["4-", "(1)", "1.1", "1.10", "12¹", "007", "7", "1e3", "5%"], k=5)
    rows = [
        f"{n},{chance.randint(100, 999)}.{at + 1}7,{c}"
        for at, (n, c) in enumerate(zip(names, labels))
    ]
    text = "name,x,class\n" + "".join(row + chance.choice(["\n", "\n\n"]) for row in rows)
    assert load(text).dataset.targets == labels
