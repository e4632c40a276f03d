import pytest

from splitlab.authoring.block import Block
from splitlab.course.kinds import all_kinds
from splitlab.course.reference import Row, tables
from tests.support.courses import CHECKOUT


def test_a_table_comes_from_the_model():
    own, choices, *_ = tables("quiz")
    assert Row("question", "Markdown", "required", "What is asked.") in own.rows
    assert choices.inside == ["choices"]
    assert [(row.name, row.default) for row in choices.rows][1] == ("right", "`false`")


@pytest.mark.parametrize("kind", all_kinds())
def test_every_option_is_explained_in_the_manual(kind):
    found = tables(kind)
    assert [row.name for table in found for row in table.rows if not row.meaning] == []
    manual = "".join(page.read_text("utf-8") for page in CHECKOUT.glob("docs/manual/**/*.md"))
    assert len(found[0].rows) == len(Block.model_fields) or f'options("{kind}")' in manual
