"""One block in another site's page; and blocks in a site that other plugins have worked on."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.course.support import MIX, quiz
from tests.support.browsers import RECORD_CHANGES, axe, chromium_path, ready
from tests.support.courses import on_both_generators
from tests.support.exercises import LOADING_MS, Desk
from tests.support.lessons import PLAYGROUND

QUOTES = """```exercise
id: greet
starter: |
  def greet():
      return  "<b> &amp; 'you'"  # two  spaces
solution: |
  def greet():
      return "hi"
tests: |
  assert greet() == "hi", 'Say "hi".'
```
"""
TWICE = """```exercise
id: twice
uses: greet
starter: x = ""
solution: x = greet() * 2
tests: assert x == "hihi"
```
"""
CHOICES = """```quiz
id: pick
question: Which is `a  &lt; "b"`, as in [the other lesson](../other.md)?
choices:
  - {text: '"This"', right: true, why: Yes.}
  - {text: That, why: No.}
```
"""
LESSONS = {
    "week-1/花": f"# Cuts\n\n{PLAYGROUND}\n{CHOICES}\n{QUOTES}\n{TWICE}\n{MIX}",
    "other": "# Other",
}
FIT = """<script>
addEventListener("message", ({data, source}) => {
  for (const frame of document.querySelectorAll("iframe"))
    if (frame.contentWindow === source && data.subject === "lti.frameResize")
      frame.height = data.height;
});
</script>"""


@pytest.fixture
def host_page(tmp_path, server):
    """The address of a page with this HTML, on another origin than any course."""

    def write(html):
        head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
        (tmp_path / "index.html").write_text(head + html, "utf-8")
        return server.mount(tmp_path, "/lms/")

    return write


def frame_of(page):
    frame = page.locator("iframe").element_handle().content_frame()
    frame.wait_for_selector("main > figure")
    ready(frame)
    return frame


def copied_iframe(page):
    page.locator("#six .sl-menu > summary").click()
    page.get_by_role("button", name="Embed in a page").click()
    expect(page.locator("#six .sl-toast")).to_contain_text("Copied.")
    return page.evaluate("navigator.clipboard.readText()")


def add_point(frame, x=40):
    count = frame.evaluate("changes.length")
    frame.locator("[data-part=plot]").click(position={"x": x, "y": 20})
    frame.wait_for_function("(count) => changes.length > count", arg=count)
    return len(frame.evaluate("changes.at(-1).points"))


@pytest.mark.parametrize("directories", [True, False])
@on_both_generators
def test_the_menu_gives_an_iframe_that_works_on_another_origin(
    publish, visit, host_page, directories
):
    site = publish(LESSONS) if directories else publish(LESSONS, use_directory_urls=False)
    address = site.url + "lessons/week-1/%E8%8A%B1" + ("/" if directories else ".html")
    code = copied_iframe(visit(address))
    site.server.log.clear()
    page = visit(host_page(code))
    frame = frame_of(page)
    assert frame.locator("splitlab-block").count() == 1
    assert not [path for path, _ in site.server.log if not re.search("splitlab/|embed", path)]
    assert add_point(frame) == 7
    assert frame.evaluate("document.body.offsetHeight <= innerHeight")
    assert frame.locator("footer a").evaluate("(link) => link.href") == address + "#six"
    page.reload()
    assert add_point(frame_of(page), 140) == 8


@pytest.mark.parametrize("dark", [False, True])
@on_both_generators
def test_a_quiz_keeps_its_links_and_tells_its_height(publish, visit, host_page, dark):
    site = publish(LESSONS)
    source = site.lesson("week-1/花") + "pick.embed.html"
    page = visit(host_page(f'{FIT}<iframe src="{source}"></iframe>'), dark=dark)
    frame = frame_of(page)
    frame.get_by_role("radio").first.check()
    frame.get_by_role("button", name="Check").click()
    expect(frame.locator("#pick")).to_contain_text("Yes.")
    frame.wait_for_function("() => Math.abs(document.body.offsetHeight - innerHeight) <= 1")
    assert axe(frame, "body") == []
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="the other lesson").click()
    expect(opened.value).to_have_url(site.lesson("other"))


def test_with_storage_blocked(publish, playwright, host_page, tmp_path_factory):
    profile = tmp_path_factory.mktemp("profile")
    (profile / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (profile / "Default/Preferences").write_text(json.dumps(blocked))
    lesson = publish(LESSONS).lesson("week-1/花")
    with playwright.chromium.launch_persistent_context(
        profile, executable_path=chromium_path()
    ) as reader:
        page = reader.new_page()
        page.add_init_script(RECORD_CHANGES)
        page.goto(host_page(f'<iframe src="{lesson}six.embed.html" width=900 height=700></iframe>'))
        frame = frame_of(page)
        assert frame.evaluate("try { localStorage } catch (e) { e.name }") == "SecurityError"
        assert add_point(frame) == 7
        expect(frame.locator(".sl-standing")).to_contain_text("The browser blocks storage")
        page.goto(host_page(f'<iframe src="{lesson}twice.embed.html" height=600></iframe>') + "?2")
        desk = Desk(frame_of(page), "twice")
        desk.page = page
        desk.attempt("x = greet() + greet()")  # from the exercise that is folded away above it
        expect(desk.root).to_have_attribute("data-result", "passed", timeout=LOADING_MS)


@pytest.mark.parametrize("first", [True, False], ids=["splitlab first", "splitlab last"])
def test_a_minifier_changes_no_block(publish, visit, first):
    plugins = ["splitlab", {"minify": {"minify_html": True}}]
    site = publish(LESSONS, plugins=plugins if first else plugins[::-1])
    assert "<html lang=en " in (site.folder / "index.html").read_text("utf-8")
    pages = [visit(each.lesson("week-1/花")) for each in (publish(LESSONS), site)]
    read = "(blocks) => blocks.map((block) => [JSON.parse(block.dataset.spec), block.innerText])"
    plain, minified = (page.locator("#pick, #mix").evaluate_all(read) for page in pages)
    assert minified == plain
    desk = Desk(pages[1], "greet")
    assert desk.spec() == Desk(pages[0], "greet").spec()
    assert "\"<b> &amp; 'you'\"  # two  spaces" in desk.code()
    if first:
        assert desk.attempt('greet = lambda: "hi"') == "passed"


def test_a_block_in_a_post_counts_as_progress(publish, visit):
    files = {
        "docs/blog/index.md": "# Blog\n",
        "docs/blog/posts/news.md": "---\ndate: 2026-03-04\n---\n# News\n\n" + quiz(),
        "docs/progress.md": "```progress\n```\n",
    }
    site = publish({"week-1/a": "# A\n\n" + quiz()}, files, plugins=["blog", "splitlab"])
    page = visit(site.url + "blog/")
    page.get_by_role("link", name="Open the page to try this.").click()
    for address in (site.url + "blog/2026/03/04/news/#sum", site.lesson("week-1/a")):
        page.goto(address)
        ready(page)
        page.locator("#sum input").fill("2")
        page.keyboard.press("Enter")
        expect(page.locator("#sum")).to_contain_text("Right.")
    page.goto(site.url + "progress/")
    expect(page.locator(".sl-progress-total")).to_contain_text("2 of 2")
