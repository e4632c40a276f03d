import re

from tests.support.courses import CHECKOUT


def code_of(page):
    return re.findall(r"```python\n(.*?)```", (CHECKOUT / page).read_text("utf-8"), re.DOTALL)


def test_the_code_runs_and_shows_what_the_course_promises(capsys):
    names = {}
    exec("\n".join(code_of("docs/scikit-learn.md")), names)
    assert "|--- petal" in capsys.readouterr().out
    assert names["search"].score(names["X_test"], names["y_test"]) > 0.9
    assert names["forest"].oob_score_ > 0.9
    assert names["errors"]["boosting"] < names["errors"]["one tree"]
