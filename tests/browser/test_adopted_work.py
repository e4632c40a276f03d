"""A student's passes outlast each step that the instructor of an adopted course can take."""

from playwright.sync_api import expect

from splitlab.cli import main
from tests.support.adopting import (
    FIRST_RELEASE,
    SECOND_RELEASE,
    UNNAMED_QUIZ,
    adopt,
    adopting,
    install,
)
from tests.support.browsers import ready
from tests.support.courses import Site, build_site
from tests.support.progress_page import FILES, answer, export, import_file


def test_through_an_upgrade_another_lesson_and_a_copy(tmp_path, monkeypatch, server, visit):
    folder = tmp_path / "course"
    server.do_the_least()  # or the browser would keep the earlier pages
    install(monkeypatch, tmp_path / "first", FIRST_RELEASE)
    adopt(folder, {"1-mine": adopting("cuts", UNNAMED_QUIZ)}, FILES)
    site = Site(server, build_site(folder, folder / "site", strict=True))
    page = visit(f"{site.url}zh/lessons/1-mine/")
    for name in ("one", "moves", "quiz-1"):
        answer(page, name, "2")

    def publish_and_see(done):
        build_site(folder, folder / "site", strict=True)
        page.goto(f"{site.url}progress/")
        ready(page)
        expect(page.locator(".sl-progress-total")).to_contain_text(done)

    publish_and_see("3 of 3 done")

    install(monkeypatch, tmp_path / "second", SECOND_RELEASE)
    publish_and_see("2 of 3 done")  # a block has gone to a lesson that was not taken
    file = export(page, "Ada").path()

    adopt(folder, {"2-more": adopting("depth")})
    publish_and_see("3 of 5 done")

    for name in ("1", "2"):
        assert main(["copy", name, "-f", str(folder)]) == 0
    publish_and_see("3 of 5 done")
    for lesson, names in (("1-mine", ["first", "quiz-1"]), ("2-more", ["moves"])):
        page.goto(site.lesson(lesson))
        for name in names:
            expect(page.locator(f"#{name} input")).to_have_value("2")

    elsewhere = visit(f"{site.url}progress/")
    import_file(elsewhere, file)
    expect(elsewhere.locator(".sl-progress-total")).to_contain_text("3 of 5 done")
