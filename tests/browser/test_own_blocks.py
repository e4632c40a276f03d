"""The manual's k-means, wherever a block can stand."""

import csv

from playwright.sync_api import expect

from splitlab.cli import main
from tests.support import lms, progress_page
from tests.support.browsers import Finger, axe, ready
from tests.support.courses import on_both_generators, write_course
from tests.support.own_blocks import EXAMPLE, place, solve
from tests.support.paper import printed_text

WIDGET, LESSON = "blocks/kmeans/widget.py", EXAMPLE["lessons/clusters.md"]
STEP = "Move each centre to its mean"
FILES = {
    **EXAMPLE,
    **progress_page.FILES,
    "docs/index.md": "# Home\n\n```offline\n```\n",
    "lessons/varied.md": "---\nvariants: 2\n---\n" + LESSON,
    "lessons/zh/clusters.md": "# 簇\n\n```kmeans\nid: stuck\ntask: 拖动一个中心。\n```\n",
    "locales/zh.po": f'msgid "{STEP}"\nmsgstr "移到均值"\n',
}


def caption(page):
    return page.locator("#stuck .sl-band").inner_text()


def test_a_pass_counts_in_progress_and_in_grades(publish, visit, tmp_path):
    site = publish({}, FILES)
    page = visit(site.lesson("clusters"))
    block, start = page.locator("#stuck"), caption(page)
    assert axe(page) == []
    for _ in range(4):
        block.get_by_role("button", name=STEP).click()
    expect(block.locator(".sl-verdict")).to_have_text("Not yet")  # as the lesson says, it is stuck
    block.get_by_role("button", name="Reset").click()
    assert caption(page) == start
    solve(page, block)
    end = caption(page)
    assert start in printed_text(page) and STEP not in printed_text(page)
    page.get_by_label("Print my answers and edits too").check()
    assert end in printed_text(page)

    page.goto(f"{site.url}progress/")
    ready(page)
    expect(page.locator("#all")).to_contain_text("These centres get stuck.")
    progress_page.export(page, "Ada").save_as(tmp_path / "ada.json")
    course, marks = site.folder.parent, tmp_path / "marks.csv"
    assert main(["grades", str(tmp_path / "ada.json"), "-f", str(course), "-o", str(marks)]) == 0
    [row] = csv.DictReader(marks.read_text("utf-8-sig").splitlines())
    assert next(row[name] for name in row if "clusters" in name) == "passed"


@on_both_generators
def test_work_carries_over_to_chinese_an_embed_and_a_dead_network(publish, server, visit):
    url = server.mount(publish({}, FILES).folder)
    page = visit(url)
    page.get_by_role("button", name="Save the course for offline use").click()
    expect(page.locator(".sl-offline")).to_contain_text("Saved on this device", timeout=60_000)
    server.down = True
    page.goto(f"{url}zh/lessons/clusters/")
    ready(page)
    solve(page, page.locator("#stuck"))
    expect(page.locator("#stuck")).to_contain_text("拖动一个中心。")
    expect(page.locator("[data-click=step]")).to_have_text("移到均值")
    server.down = False
    page.goto(f"{url}lessons/clusters/stuck.embed.html")
    ready(page)
    expect(page.locator(".sl-verdict")).to_have_text("Solved")
    expect(page.locator(".dots").first).to_have_css("stroke-width", "7px")


@on_both_generators
def test_a_variant_takes_a_finger_and_the_keyboard(publish, visit):
    page = visit(publish({}, FILES).lesson("varied"), phone=True)
    block = page.locator("#stuck[data-state=ready]")
    centre = block.get_by_role("button", name="Centre 1")
    centre.wait_for()
    Finger(page).drag(place(block, 60, 60), place(block, 300, 60))
    page.wait_for_function("() => document.querySelector('#stuck circle').cx.baseVal.value > 290")
    before = float(centre.get_attribute("cy"))
    for _ in range(2):
        centre.press("ArrowDown")
    assert round(float(centre.get_attribute("cy")) - before) == 40
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_work_outlasts_the_authors_edit_and_a_slider_saves(publish, server, visit):
    page = visit(server.mount(publish({}, FILES).folder) + "lessons/clusters/")
    solve(page, page.locator("#stuck"))
    edited = (
        EXAMPLE[WIDGET]
        .replace("import Widget,", "import Widget, slider,")
        .replace('return {"centres"', 'return {"size": 9, "centres"')
        .replace("r=9", 'r=self.state["size"]')
        .replace('"step")', '"step") + slider("Size", "size", self.state["size"], 5, 15)')
    ) + '\n    def do_size(self, value):\n        self.state["size"] = value\n'
    server.mount(publish({}, EXAMPLE | {WIDGET: edited}).folder)
    page.reload()
    ready(page)
    page.get_by_role("slider", name="Size").press("ArrowRight")
    page.reload()
    ready(page)
    expect(page.locator("#stuck circle").first).to_have_attribute("r", "10")
    expect(page.locator(".sl-verdict")).to_have_text("Solved")


def test_an_lms_gets_its_marks(tmp_path, visit):
    with lms.Lms(tmp_path / "lms") as server:
        server.upload(lms.export(write_course(tmp_path / "course", {}, EXAMPLE)))
        ada = lms.Visit(visit(server.player("ada"), wait=False))
        solve(ada.page, ada.lesson.locator("#stuck"))
        lms.saved(ada, 100)
        assert server.result("ada") == ("100", "completed")


def test_a_handout_has_its_picture(tmp_path, visit):
    write_course(tmp_path, {}, EXAMPLE)
    lesson, paper = tmp_path / "lessons/clusters.md", tmp_path / "paper"
    assert main(["export", "handout", str(lesson), "-f", str(tmp_path), "-o", str(paper)]) == 0
    page = visit((paper / "worksheets/clusters.html").as_uri())
    picture = page.locator("figure img")
    assert picture.evaluate("(image) => image.naturalWidth") == 480
    page.goto(picture.get_attribute("src"))
    expect(page.locator(".dots").first).to_have_css("stroke", "rgb(213, 94, 0)")
