"""Quizzes to answer, and the progress page that carries them."""

QUIZ = """
```quiz
id: %s
question: What is %s, in <&"> 花瓣?
answer: 1
why: Because.
```
"""
FILES = {"docs/progress.md": "# Progress\n\n```progress\nid: all\n```\n"}


def answer(page, name, typed):
    page.locator(f"#{name} input").fill(typed)
    page.locator(f"#{name} input").press("Enter")


def give_name(page, name, number=""):
    """Over work that has none, which the student then calls their own."""
    page.get_by_label("Your name").fill(name)
    if number:
        page.get_by_label("Student number").fill(number)
    page.get_by_role("button", name="Yes, it is mine").click()


def export(page, name=None):
    if name is not None:
        give_name(page, name)
    with page.expect_download() as waiting:
        page.get_by_role("button", name="Export my work").click()
    return waiting.value


def import_file(page, path):
    with page.expect_file_chooser() as waiting:
        page.get_by_role("button", name="Import a file").press("Enter")
    waiting.value.set_files(path)
    return page.locator("[data-slot=message]")
