"""Workbooks and ARFF files give the table that their CSV gives, or a message."""

import datetime
import io
import random
import zipfile

import openpyxl
import pytest

from splitlab.tables import jobs, limits
from splitlab.tables.problems import TableError
from tests.support.workbooks import workbook
from tests.tables.test_reading import COLUMNS, columns, load, notes, refusal

ROWS = [["size", "colour", "class"], *zip(*COLUMNS.values(), "abab")]
ODS = """<?xml version="1.0"?><office:document-content xmlns:office="o" xmlns:table="t"
xmlns:text="x"><office:body><office:spreadsheet><table:table table:name="S">%s</table:table>
</office:spreadsheet></office:body></office:document-content>"""
ARFF = """% A comment, with 'quotes
@RELATION fruit bowl
@attribute\t'size in cm'\tinteger [0, 9]
@attribute 'kind' {'a b', NA, 1, 'Yes', yes }
@attribute picked date "yyyy-MM-dd"
@attribute class {0,1}

@data
1.5, 'a b', 2024-01-05, 0
% another
?,NA,?,1
{1 yes, 2 2024-02-01}
"""


def zipped(parts):
    result = io.BytesIO()
    with zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return result.getvalue()


def ods(*rows):
    """Each row is how often it repeats, and its cells with how often they do."""
    cell = '<table:table-cell table:number-columns-repeated="%d"%s</table:table-cell>'
    text = ' office:value-type="string"><text:p>%s</text:p>'
    xml = "".join(
        f'<table:table-row table:number-rows-repeated="{times}">'
        + "".join(cell % (n, text % word if word else ">") for word, n in cells)
        + "</table:table-row>"
        for times, cells in rows
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": ODS % xml})


def test_a_sheet_is_read_as_its_csv_would_be():
    rows = [["Fruit"], [], *ROWS, ["Total", None, 4]]
    data = workbook(Fruit=[[None, *row] for row in rows], Empty=[])
    assert columns(data) == COLUMNS
    assert "starts at line 3" in notes(data)
    assert "Line 8 is not a row" in notes(data)


def test_a_sheets_cells_keep_their_values():
    day = datetime.date(2024, 1, 5)
    rows = [
        ["a", "b", "c", "d", "class"],
        [1.234, "0,05", True, day, 1],
        [2, "1,5", "#N/A", day, 2],
    ]
    expected = {"a": [1.234, 2], "b": [0.05, 1.5], "c": ["TRUE", None], "d": ["2024-01-05"] * 2}
    assert columns(workbook(S=rows)) == expected
    assert load(workbook(S=rows)).dataset.classes == ["1", "2"]
    assert "line 6 has “#DIV/0!”" in refusal(workbook(S=[*ROWS, ["#DIV/0!", "green", "a"]]))


def test_the_sheet_is_the_one_with_the_target_or_is_asked_for():
    other = [["x", "y"], [1, 2]]
    assert "Only the sheet “Fruit”" in notes(workbook(Notes=other, Fruit=ROWS))
    both = workbook(Train=ROWS, **{"Test set": ROWS[:3]})
    assert '--sheet Train\n  Read “Test set”: --sheet "Test set"' in refusal(both)
    assert [load(both, sheet=name).dataset.size for name in ("train", "2")] == [4, 2]
    assert "The sheets are “Train”, “Test set”" in refusal(both, sheet="3")
    answer = jobs.read({"shape": "sheet", "reading": {}, "choices": {}}, both)
    assert (answer["sheets"], answer["problem"]["fixes"][1]["value"]) == (
        ["Train", "Test set"],
        "Test set",
    )


def test_an_open_document_sheet_may_end_in_a_million_empty_rows():
    data = ods((1, [("x", 1), ("class", 1), ("", 16000)]), (3, [("a", 2)]), (10**6, [("", 1024)]))
    assert columns(data) == {"x": ["a"] * 3}


def test_a_merged_cell_holds_for_every_row_and_column_that_it_covers():
    rows = [["group", "x", "y", "class"], ["A", 0, 1, "fail"], [None, 1], [None, 2, None, "pass"]]
    rows += [["B", 3, 4], [None, 5, 6]]
    rows = [["Results"], *[[None, *row] for row in rows], [], ["Source: a survey"]]
    merged = ["B3:B5", "B6:B7", "E3:E4", "E5:E7", "C4:D4", "A1:E1", "A9:D10"]
    data = workbook(*merged, S=rows)
    assert columns(data) == {
        "group": list("AAABB"),
        "x": [0, 1, 2, 3, 5],
        "y": [1, 1, None, 4, 6],
    }
    assert load(data).dataset.targets == ["fail", "fail", "pass", "pass", "pass"]
    assert "starts at line 2" in notes(data)
    assert "Line 9 is not a row" in notes(data)


def test_a_heading_that_is_merged_across_the_table_is_no_class():
    data = workbook("A4:C4", S=[*ROWS[:3], ["Second term"], *ROWS[3:]])
    assert (columns(data), load(data).dataset.classes) == (COLUMNS, ["a", "b"])


def test_a_header_of_two_merged_rows_gives_each_column_one_name():
    rows = [["site", "petal", None, "class"], [None, "length", "width"], ["u", 1, 2, "a"]]
    data = workbook("A1:A2", "B1:C1", "D1:D2", S=[*rows, ["v", 3, 4, "b"]])
    assert columns(data) == {"site": ["u", "v"], "petal length": [1, 3], "petal width": [2, 4]}
    assert list(columns(data, header=2)) == ["site", "length", "width"]


def test_merged_cells_in_an_open_document_sheet():
    data = ods((1, [("x", 1), ("class", 1)]), (1, [("u", 1), ("a", 1)]), (2, [("v", 1), ("", 1)]))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    cell = b' office:value-type="string"><text:p>a<'
    spans = b' table:number-columns-spanned="1" table:number-rows-spanned="2"'
    parts["content.xml"] = parts["content.xml"].replace(cell, spans + cell)
    assert load(zipped(parts)).dataset.targets == ["a", "a"]


def test_a_workbook_that_unpacks_past_the_limits_is_refused_unread(monkeypatch):
    def with_cell(place):
        book, result = openpyxl.Workbook(), io.BytesIO()
        book.active["A1"] = book.active[place] = 1
        book.save(result)
        return result.getvalue()

    far, wide = with_cell("CV900000"), with_cell("ALL90000")
    copies = zipped({
        "xl/sharedStrings.xml": f"<sst><si><t>{'a' * 30_000}</t></si></sst>",
        "xl/worksheets/sheet1.xml": '<c t="s"><v>0</v></c>' * 10_000,
    })  # fmt: skip
    monkeypatch.delattr("python_calamine.CalamineWorkbook")
    assert "500,000 rows" in refusal(far)
    assert "5,000,000 cells" in refusal(wide)
    assert "5,000,000 cells" in refusal(ods((90_000, [("a", 1000)])))
    assert "250 MB" in refusal(ods((90_000, [("a" * 9000, 2)])))
    assert "250 MB" in refusal(copies)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2_000_000)
    assert "2 MB" in refusal(zipped({"xl/workbook.xml": " " * 3_000_000}))


def test_a_damaged_workbook_gets_a_message():
    data = workbook(S=ROWS)
    for broken in (
        data[:-300],
        zipped({"word/document.xml": "<w/>"}),
        b"\xd0\xcf\x11\xe0" + bytes(600),
    ):
        assert "no workbook, or a damaged one" in refusal(broken)
    assert "no sheet with a table" in refusal(workbook(S=[]))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_arff_has_its_declared_types(ending):
    text = ARFF.replace("\n", ending)
    assert columns(text) == {
        "size in cm": [1.5, None, 0],
        "kind": ["a b", "NA", "yes"],
        "picked": ["2024-01-05", None, "2024-02-01"],
    }
    assert load(text).dataset.targets == ["0", "1", "0"]
    assert columns(text, target="kind", features=["class"]) == {"class": ["0", "1", "0"]}


def test_arff_may_have_tabs_comments_and_weights_wherever_weka_allows():
    lines = [
        "@relation\tr % one",
        "@attribute\tx\tnumeric % it's",
        "@attribute class {a\tb, 'c % d'}%",
    ]
    lines += ["@data % rows", "1\ta", "2 b% it's", "3,a,{2}", "4,'c % d' {1.0} % {9}", "5,a,{0}"]
    lines += ["{0 6, 1 b}, {3}", "{0\t7 1 b}", "{}", "8,,a,"]
    text = "\n".join(lines)
    assert columns(text) == {"x": [1, 2, 3, 3, 4, 6, 6, 6, 7, 0, 8]}
    assert load(text).dataset.targets == [*"abaa", "c % d", *"bbbbaa"]
    assert "repeated that many times" in notes(text)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("?,NA", "?,EU", "Line 11 has a value that its @attribute does not list"),
        ("?,NA", "big,NA", "line 11 has “big”"),
        ("?,NA,", "", "Line 11 is not valid ARFF"),
        ("{0,1}", "{" + "a," * 60 + "b 'c}", "@attribute on line 6"),
        ("{0,1}", "relational", "@attribute on line 6"),
        ("picked", "kind", "Line 5 declares “kind” again"),
        ("?,1\n", "?,1,{0.5}\n", "Line 11 has the weight “0.5”"),
        ("?,1\n", "?,1,{-1}\n", "Line 11 has the weight “-1”"),
        ("?,1\n", "?,1,{1e99}\n", "past the limit"),
        ("@data", "", "not valid ARFF"),
    ],
)
def test_a_fault_in_arff_is_named_with_its_line(old, new, cause):
    assert cause in refusal(ARFF.replace(old, new))


@pytest.mark.parametrize("seed", range(10))
def test_a_spoilt_file_gives_a_table_or_a_message(seed):
    chance = random.Random(seed)
    for whole in [ARFF.encode(), workbook(S=ROWS)] * 15:
        data = bytearray(whole)
        for _ in range(3):
            data[chance.randrange(len(data))] = chance.choice(b"{}',\\ \n@?9")
        try:
            assert load(bytes(data)).dataset.size
        except TableError as error:
            assert error.explain("page")
