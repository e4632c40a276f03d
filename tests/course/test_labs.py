"""A lab's page and the notebook that it offers, and what `splitlab check` finds in a kernel."""

import json
import re
import sys
from base64 import b64encode

import pytest

from splitlab.cli import main
from splitlab.course.course import Course
from splitlab.course.labs import proof
from splitlab.course.labs.markdown import plain_markdown
from tests.support.courses import GENERATORS, write_course
from tests.support.labs import FILES, LAB, PICTURE, SECRETS, lab_course, read_notebook, text_of

URI = "lessons/means.md"
UNTRANSLATED = {name: text for name, text in FILES.items() if "/zh/" not in name}


def notebook_text(course):
    cells = json.loads(course.render().pages[URI].notebook)["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells)


@pytest.mark.slow
@pytest.mark.parametrize("generator", GENERATORS)
def test_a_site_has_the_notebook_in_each_language_and_no_answer(generator, tmp_path, monkeypatch):
    for package in ("nbclient", "ipykernel", "jupyter_client"):
        monkeypatch.setitem(sys.modules, package, None)
    files = FILES | {"docs/index.md": "# Home\n\n```offline\nid: keep\n```\n"}
    text = LAB.replace("import csv", "import csv, no_such_package")
    site = GENERATORS[generator](lab_course(tmp_path, text, files, site_url="https://a.test/c/"))
    offline = [
        name for name, _, _ in json.loads((site / "splitlab-offline.json").read_text())["files"]
    ]
    for folder, message in (("", "Add them, then divide."), ("zh/", '先求和，再除以 "个数"。')):
        page = site / f"{folder}lessons/means/index.html"
        [link] = re.findall(r"<a [^>]*\bdownload\b[^>]*>", page.read_text("utf-8"))
        path = (page.parent / re.search('href="(.*?)"', link)[1]).resolve()
        assert path == site / f"{folder}lessons/means.ipynb"
        assert f"{folder}lessons/means.ipynb" in offline
        assert message in text_of(read_notebook(path))
        assert f"](https://a.test/c/{folder})" in text_of(read_notebook(path))
    texts = [
        path for path in site.rglob("*") if path.suffix in (".html", ".json", ".ipynb", ".txt")
    ]
    published = "".join(path.read_text("utf-8") for path in texts)
    assert [secret for secret in SECRETS if secret in published] == []


def test_the_notebook_holds_the_prose_and_the_pictures(tmp_path):
    text = notebook_text(Course(lab_course(tmp_path)))
    assert text.startswith("# Means\n\nThe mean is $\\bar x$, as the home page says. <img src=")
    assert b64encode(PICTURE.encode()).decode() in text
    assert "> **Mind**\n>\n> A tree has 2 leaves." in text
    assert text.count('<img src="data:image/svg+xml;base64,') == 2
    assert "Is $x^2$ negative?" in text
    assert "Always" in text
    assert "SQUARED" not in text
    assert "splitlab" not in text.lower()


def test_only_a_formula_stands_between_dollar_signs(tmp_path):
    code = '```python\nimport re\n\nre.sub(r"\\(a\\)", "$", "$x$")\n```'
    prose = f"Pay $5, \\$6 or {{{{ '$7' }}}} for \\(y\\) in `$HOME`. ![$8](dot.svg)\n\n{code}\n\n"
    text = LAB.replace("## The code", prose).replace("title: The mean", "title: From $1 to $2")
    text = text.replace("Use `sum`.", "Spend $3 or $4 on `$z` and $w$.")
    text = notebook_text(Course(lab_course(tmp_path, text, UNTRANSLATED)))
    text = text.replace("<span>&#36;</span>", "¤")
    assert "Pay ¤5, ¤6 or ¤7 for $y$ in `$HOME`." in text
    assert 'alt="$8"' in text
    assert code in text
    assert "From ¤1 to ¤2" in text
    assert "Spend ¤3 or ¤4 on <code>$z</code> and $w$." in text


@pytest.mark.parametrize("rows", [40, 41])
def test_a_blocks_long_table_is_folded(rows, tmp_path):
    table = "x,y\n" + "".join(f"{row},{'ab'[row > 9]}\n" for row in range(rows))
    text = LAB + "\n```explorer\nid: rows\ndata: rows.csv\ntarget: y\n```\n"
    text = notebook_text(
        Course(lab_course(tmp_path, text, UNTRANSLATED | {"lessons/rows.csv": table}))
    )
    assert ("</table></details><p><img" if rows > 40 else "</table><p><img") in text


def test_an_edit_of_the_data_or_of_a_picture_reaches_the_notebook(tmp_path):
    course = Course(lab_course(tmp_path))
    seen = {notebook_text(course)}
    for name in ("lessons/dot.svg", "lessons/身高 'cm'.csv"):
        (tmp_path / name).write_text(FILES[name].replace("9", "8").replace("3", "4"))
        seen.add(notebook_text(Course(course.settings, course.cache)))
    assert len(seen) == 3


def test_a_lab_counts_toward_no_progress(tmp_path):
    [outline] = Course(lab_course(tmp_path)).render().outline(URI)
    assert outline.tasks == ()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("lab: true", "lab: please", "`lab` is `true` or `false`."),
        ("lab: true", "lab: true\nhand_in: true", "handed in as its notebook"),
        ("lab: true", "lab: true\nvariants: 3", "one notebook for all"),
        ("  len(heights) - 2", "  ### BEGIN HIDDEN TESTS", "writes `BEGIN HIDDEN TESTS` itself"),
        ("  len(heights) - 2", "  check(mean([1]), 1)", "A notebook has no `check`"),
        ("id: guess", "id: guess\nmarks: 2", "practice, and earns nothing"),
        ("id: load", "id: load\nmarks: 2", "earned by passing `tests`"),
        ("files: 身高", "files: 身", "There is no file"),
    ],
)
def test_an_authors_mistake_is_told_at_its_line(old, new, message, tmp_path):
    text = LAB.replace(old, new)
    mistakes = Course(lab_course(tmp_path, text, UNTRANSLATED)).edition().mistakes
    [line] = {mistake.line for mistake in mistakes if message in mistake.message}
    assert text.split("\n")[line - 1].startswith(new.split("\n")[-1])


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        (
            '??? note "A <b> &#36;"\n\n    b\n\nc',
            "<details><summary>A &lt;b&gt; $</summary>\n\nb\n\n</details>\n\nc",
        ),
        ("!!! note\n    !!! tip\n        a", "> **Note**\n>\n> > **Tip**\n> >\n> > a\n"),
        ('=== "One"\n\n    ```\n    a\n    ```', "**One**\n\n```\na\n```\n"),
        ("```\n!!! note\n# a {#b}\n```", "```\n!!! note\n# a {#b}\n```"),
        ("![a](b){ width=3 } `f(a){ b=1 }`\n{ .no-slide }", "![a](b) `f(a){ b=1 }`"),
    ],
)
def test_the_sites_markdown_becomes_plain(written, plain):
    assert plain_markdown(written) == plain


FAULTY = """
    ---
    lab: true
    ---
    # Faults

    ```exercise
    id: data
    starter: values = [1, 2, 3]
    ```

    ```exercise
    id: sound
    timeout: 3
    starter: total = ...
    solution: total = sum(values)
    tests: assert total == 6
    mistakes:
      - code: values.clear(); total = 0
      - code: "while True: pass"
      - code: total = 6  # lenient
      - code: pass
    ```

    ```exercise
    id: done
    starter: most = 3  # done
    solution: most = max(values)
    tests: assert most == 3
    hidden_tests: |
      assert most
      assert most == 4, "Four."  # wrong
    ```

    ```exercise
    id: loud
    starter: ...
    solution: import sys
    tests: print("Hm", file=sys.stderr)  # loud
    ```

    ```exercise
    id: lacking
    starter: import no_such_package  # lacking
    ```
    """


def check(course, capsys):
    return main(["check", "-f", str(course)]), capsys.readouterr().out


@pytest.mark.slow
def test_check_runs_each_solution_starter_and_mistake(tmp_path, capsys):
    status, told = check(write_course(tmp_path, FAULTY), capsys)
    lines = (tmp_path / "lessons/lesson.md").read_text().split("\n")
    found = re.findall(r"(?m)^lessons/lesson.md:(\d+): (.*?)[.:](?: |$)", told)
    assert status == 1
    assert {lines[int(line) - 1].partition("# ")[2]: text for line, text in found} == {
        "lenient": "This mistake passes the tests",
        "done": "The starter already passes the tests",
        "wrong": "The solution fails this test (AssertionError",
        "loud": "These tests write to stderr, for which nbgrader gives no marks",
        "lacking": "This lab's code was not run from here on (ModuleNotFoundError",
    }
    assert "Found 4 mistakes." in told


@pytest.mark.slow
def test_check_outlives_a_kernel_that_dies(tmp_path, capsys):
    text = LAB.replace("setup: import csv", "setup: import os; os._exit(1)")
    status, told = check(lab_course(tmp_path, text), capsys)
    assert (status, "The kernel died" in told) == (1, True)


def test_check_says_so_where_there_is_no_kernel(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(proof, "find_spec", lambda name: name != "nbclient")
    status, told = check(lab_course(tmp_path), capsys)
    assert status == 0
    assert "was not run. Install a kernel for it: pip install nbclient" in told
    assert "ran in a kernel" not in told
