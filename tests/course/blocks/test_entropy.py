import pytest

from tests.course.support import mistakes_in, render_lesson


def block(options):
    return f"# T\n```entropy\nid: mix\n{options}\n```\n"


NODE = "counts: {red: 7, blue: 3}\n"


@pytest.mark.parametrize(
    ("fact", "value"),
    [
        ("entropy", "0.881"), ("gini", "0.42"), ("misclassification", "0.3"), ("counts.blue", "3"),
        ("gain", "0.396"), ("gains.gini", "0.18"), ("gains.misclassification", "0.1"),
        ("remaining", "0.485"), ("yes.entropy", "0"), ("no.entropy", "0.971"), ("no.weight", "0.5"),
    ],
)  # fmt: skip
def test_cutting_five_red_off_seven_red_and_three_blue(tmp_path, fact, value):
    text = block(NODE + "split: {red: 5}\nexpect: {entropy: 0.881, gain: {min: 0.39}}")
    page = render_lesson(tmp_path, text + "It is {{ mix.%s | round(3) }} here." % fact)
    assert float(page.markdown.partition("It is ")[2].split()[0]) == float(value)


@pytest.mark.parametrize(
    ("options", "line", "message"),
    [
        ("counts: {red: 1}", 4, "exactly two classes, not 1"),
        ("counts: {red: 0, blue: 0}", 4, "is empty"),
        ("counts: {red: 1001, blue: 0}", 4, "1000"),
        (NODE + "split: {rde: 1}", 5, "Did you mean `red`?"),
        (NODE + "split: {blue: 4}", 5, "has 3 `blue`, so 4 cannot go"),
        (NODE + "expect: {entropy: 0.88}", 5, "it is `0.881291`"),
        (NODE + "expect: {gain: 0.4}", 5, "Add a `split`"),
        (NODE + "expect: {entrpy: 1}", 5, "Did you mean `entropy`?"),
    ],
)
def test_a_mistake_is_named_at_its_line(tmp_path, options, line, message):
    (mistake,) = mistakes_in(tmp_path, block(options))
    assert mistake.startswith(f"lessons/lesson.md:{line}: ")
    assert message in mistake
