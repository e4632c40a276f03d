import pytest

from splitlab.course.maths import render
from tests.course.support import mistakes_in, quiz, render_lesson


@pytest.mark.parametrize(
    ("text", "display"),
    [
        ("$a_1$", "inline"),
        ("\\(a_1\\)", "inline"),
        ("$$\na_1\n$$", "block"),
        ("\\[\na_1\n\\]", "block"),
    ],
)
def test_the_delimiters(tmp_path, text, display):
    markup = f'<math display="{display}"><mrow><msub><mi>a</mi><mn>1</mn></msub></mrow></math>'
    assert markup in render_lesson(tmp_path, text).text


def test_spacing_is_as_in_tex():
    markup = render(r"$H = -p \log_2 p$")
    assert '<mo form="prefix">−</mo><mi>p</mi><mspace' in markup
    assert markup.count("<mspace") == 2


def test_an_escaped_dollar_is_a_dollar(tmp_path):
    assert render_lesson(tmp_path, "\\$a\\$").text.strip() == "&#36;a&#36;"


def test_a_formula_holds_no_markup():
    markup = render("$a < b * c * \\text{<b>_x_}$")
    assert "<b>" not in markup
    assert not set("*_") & set(markup)


def test_maths_in_a_blocks_text(tmp_path):
    page = render_lesson(tmp_path, quiz(question="Is $a_1 < b_2$ *true*?"))
    question = page.blocks["sum"].built.spec["question"]
    assert "<mo>&lt;</mo>" in question
    assert question.endswith("</math></span> <em>true</em>?")


@pytest.mark.parametrize("formula", ["$\\frac{a}{b$", "$\\fracc{a}{b}$", "$x^$", "$\\left( a$"])
def test_a_bad_formula_is_a_mistake(tmp_path, formula):
    [mistake] = mistakes_in(tmp_path, f"# T\n\n{formula}")
    assert mistake.startswith("lessons/lesson.md:3: ")
    assert "ormula" in mistake
