"""Real files through the page: the button, a drop, the worker's reader, and export."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browsers import axe, changes, ready
from tests.support.workbooks import workbook

IRIS = (Path(__file__).parents[2] / "lessons/data/iris.csv").read_bytes()
LESSON = """
    # Your data

    ```playground
    id: plot
    points: {red: [[5, 22]], blue: [[19, 8]]}
    ```

    ```explorer
    id: table
    columns: [x, class]
    rows: [[1, a], [2, b]]
    ```
"""
DROP = """(block, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.csv"));
  for (const kind of ["dragover", "drop"]) {
    block.dispatchEvent(new DragEvent(kind, { dataTransfer, bubbles: true, cancelable: true }));
  }
}"""


class Block:
    def __init__(self, page, name):
        self.page, self.name, self.root = page, name, page.locator(f"#{name}")
        self.form = self.root.locator(".sl-import")

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def menu(self, name):
        self.root.locator("summary").click()
        self.press(name)

    def pick(self, content, name="data.csv"):
        with self.page.expect_file_chooser() as chooser:
            self.menu("Import CSV")
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})
        expect(self.form).to_contain_text(name)
        self.wait()

    def wait(self):
        self.root.locator('.sl-import[aria-busy="false"]').wait_for(timeout=90_000)

    def choose(self, label, option):
        self.form.get_by_label(label, exact=True).select_option(option)
        self.wait()

    def after(self, button):
        count = len(changes(self.page))
        self.press(button)
        self.page.wait_for_function("(count) => changes.length > count", arg=count)
        return changes(self.page)[-1]

    def export(self):
        with self.page.expect_download() as download:
            self.menu("Export CSV")
        return Path(download.value.path()).read_bytes()


def test_files_into_an_explorer(open_lesson):
    page = open_lesson(LESSON)
    table, requests = Block(page, "table"), []
    assert not page.evaluate("performance.getEntries().some((e) => /pyodide/.test(e.name))")
    page.context.on("request", lambda request: requests.append(request))
    for encoding, mark, (name, low, high) in [
        ("gbk", ",", ("花瓣", "红", "蓝")),
        ("utf-16", "\t", ("花瓣", "小", "大🌸")),
        ("cp1252", ";", ("Größe", "très", "süß")),
        ("utf-8-sig", ",", ("<b>&", "=1+1", "no")),
    ]:
        text = f'My data\r\n\r\n{name}|class\r\n"1,5"|{low}\r\n|\r\n"2,5"| {high}\r\n'
        table.pick(text.replace("|", mark).encode(encoding), f"{encoding}.csv")
        if mark == ",":
            table.press("It means 1.5")
        tree = table.after("Import")["tree"]
        assert (tree["feature"], tree["threshold"]) == (name, 2)
        assert (tree["left"]["prediction"], tree["right"]["prediction"]) == (low, high)
    assert {request.method for request in requests} == {"GET"}
    assert not [
        request.url for request in requests if re.search("numpy|calamine|arff", request.url)
    ]

    exported = table.export()
    assert exported.decode() == "\ufeff<b>&,class\r\n1.5,'=1+1\r\n2.5,no\r\n"
    assert table.after("Undo")["tree"]["feature"] == "Größe"
    table.pick(exported)
    assert table.after("Import")["tree"] == tree

    table.pick("x,class\n1,はい\n2,いいえ\n".encode("shift_jis"))
    table.press("File options")
    table.choose("Encoding", "Shift_JIS")
    assert table.after("Import")["tree"]["counts"] == {"はい": 1, "いいえ": 1}

    rows = "".join(f"{x},{x * 1.5},{x}\n" for x in range(12))
    table.root.evaluate(DROP, "x,price,copy\nlots,3,1\n" + rows)
    table.wait()
    table.choose("Predict", "price")
    table.press("Predict it as a number")
    expect(table.form).to_contain_text("“x” holds numbers, but line 2 has “lots”")
    assert axe(page) == []
    table.press("Read “lots” as a gap")
    table.form.get_by_label("copy").uncheck()
    expect(table.form).to_contain_text("13 rows")
    tree = table.after("Import")["tree"]
    assert (tree["feature"], "counts" in tree, "missing" in tree) == ("x", False, True)
    page.reload()
    ready(page)
    expect(table.root).to_contain_text("13 rows")


def test_files_into_a_playground(open_lesson):
    page = open_lesson(LESSON, phone=True, dark=True)
    plot = Block(page, "plot")
    plot.pick(IRIS)
    plot.choose("Across", "petal_length")
    assert plot.after("Import")["points"][0] == [1.4, 3.5, "setosa"]

    plot.pick(IRIS)
    plot.choose("Plot", "Principal components")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert axe(page) == []
    projected = plot.after("Import")
    assert projected["points"][0][:2] == pytest.approx([-2.264702808807588, 0.480026596520988])
    expect(plot.root).to_contain_text("PC1 (73%)")
    exported = plot.export()
    assert len(plot.after("Reset")["points"]) == 2
    plot.pick(exported)
    assert plot.after("Import") == projected

    numbers = [0.1 + 0.2, 1e9 + 1e-6, -1.2345678901234567e-7, 2 / 3]
    plot.pick(("x,y,c\n" + "".join(f"{n!r},{-n!r},a\n" for n in numbers)).encode())
    assert plot.after("Import")["points"] == [[n, -n, "a"] for n in numbers]

    for content, refusal in [
        ("x,y,c\n" + "1,2,a\n" * 5001, "limit of 5,000 rows"),
        ("x,y,c\n" + "".join(f"{i},{i},k{i}\n" for i in range(9)), "the limit is 8 classes"),
        ("a,b,t\n-1.7e308,1,x\n1.7e308,2,y\n", "no axis can hold"),
        ("", "The file is empty."),
        ("PK\3\4" + "\0" * 99, "Save the sheet as CSV"),
    ]:
        plot.pick(content.encode())
        expect(plot.form).to_contain_text(refusal)
        expect(plot.form.get_by_role("button", name="Import", exact=True)).to_be_disabled()
        page.keyboard.press("Escape")
        expect(plot.form).to_have_count(0)
    expect(plot.root).to_contain_text("4 points")


def test_a_reader_that_did_not_load_can_be_tried_again(open_lesson, visit):
    visit.allow("chardet")
    page = open_lesson(LESSON)
    table = Block(page, "table")
    page.route("**/*chardet*", lambda route: route.abort())
    table.pick("y,class\n1,a\n5,é\n".encode())
    expect(table.form).to_contain_text("The file reader did not load")
    page.unroute("**/*chardet*")
    table.press("Try again")
    table.wait()
    assert table.after("Import")["tree"]["threshold"] == 3


def test_a_table_pasted_from_a_spreadsheet(open_lesson):
    page = open_lesson(LESSON)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table = Block(page, "table")

    def paste(text):
        page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        page.keyboard.press("ControlOrMeta+v")

    cell = table.root.get_by_label("x, row 0")
    cell.select_text()
    paste("7")
    expect(cell).to_have_value("7")
    paste("ID\tsize\tripe\r\nA1\t1,5\tno\r\nA2\t2,5\tyes\r\n")
    expect(table.form).to_contain_text("Pasted table")
    table.wait()
    tree = table.after("Import")["tree"]
    assert (tree["feature"], tree["threshold"]) == ("size", 2)
    expect(table.root.get_by_role("rowheader")).to_contain_text(["A1", "A2"])

    table.menu("Paste a table")
    expect(table.form.locator("textarea")).to_be_focused()
    assert axe(page) == []
    paste("重量,好瓜\n1,否\n5,是")
    expect(table.form).to_contain_text("2 rows")
    assert table.after("Import")["tree"]["feature"] == "重量"


def test_a_workbook_and_an_arff_file_into_an_explorer(open_lesson):
    page = open_lesson(LESSON, phone=True)
    table = Block(page, "table")
    players = [["编号", "region", "kills", "won"], [1, "NA", 1, "y"], [2, "EU", 5, "n"]]
    players += [[3, "AS", 3, "n"], ["Total", None, 9]]
    table.pick(workbook(Notes=[["a", "b"], [1, 2]], Players=players), "games.xlsx")
    table.press("Read “Players”")
    expect(table.form).to_contain_text("“NA” on line 2 could be a gap")
    table.press("Read “NA” as a gap")
    expect(table.form).to_contain_text("1 cell with “NA” is read as a gap")
    table.press("Undo my answers")
    table.press("Keep “NA” in “region”")
    expect(table.form).to_contain_text("Line 5 is not a row of data")
    expect(table.form.get_by_label("Sheet", exact=True)).to_have_value("Players")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert axe(page) == []
    tree = table.after("Import")["tree"]
    assert (tree["feature"], tree["category"], tree["n"]) == ("region", "NA", 3)

    groups = [["group", "result"], ["A", "fail"], ["B"], ["C", "pass"], ["D"]]
    table.pick(workbook("B2:B3", "B4:B5", Players=players, Groups=groups), "two.xlsx")
    table.press("Read “Players”")
    expect(table.form).to_contain_text("could be a gap")
    table.form.get_by_label("Sheet", exact=True).select_option("Groups")
    expect(table.form.get_by_label("Predict", exact=True)).to_have_value("result")
    assert table.after("Import")["tree"]["counts"] == {"fail": 2, "pass": 2}

    table.pick(b"@relation r\n@attribute n {1,2}\n@attribute c {a,b}\n@data\n1,a\n2,b\n", "r.arff")
    assert table.after("Import")["tree"]["category"] == "1"
