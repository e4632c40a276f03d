"""New rows are read as the training table was, and each gets its own answer."""

import pandas as pd
import pytest

import splitlab
from tests.api.test_from_sklearn import saved_predictions

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
Y = list("aaabbb")
TABLE = {"age": [1, 2, 3, 7, 8, 9], "size": [9, 1, 9, 1, 9, 1], "y": Y}
FLAGS = [[True] * 3 + [False] * 3, [1] * 3 + [0] * 3, [1.0] * 3 + [0.0] * 3]


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "rows.csv").write_text(text, "utf-8")
        return tmp_path / "rows.csv"

    return write


@pytest.mark.parametrize("learned", [*FLAGS, ["yes"] * 3 + ["no"] * 3])
@pytest.mark.parametrize("given", FLAGS)
def test_true_is_one(learned, given):
    assert splitlab.fit({"flag": learned, "y": Y}, "y").predict({"flag": given}) == Y


def test_rows_without_names_are_in_the_order_that_was_given():
    model = splitlab.fit(TABLE, "y", features=["Size", "age"])
    assert model.features == ["size", "age"]
    assert model.predict(list(zip(TABLE["size"], TABLE["age"]))) == Y


@pytest.mark.parametrize(
    "text",
    [
        "age,size\n1,9\n,\n9,\n,\n\n",
        "Title\n,\nage;size\n1;9\n;\n9;1\n?;?\n",
        "@relation r\n@attribute age real\n@attribute size real\n@data\n1,9\n?,?\n9,1\n?,?\n",
    ],
)
def test_a_row_of_gaps_gets_an_answer(file, text):
    model = splitlab.fit(TABLE, "y")
    [unknown] = model.predict({"age": [None], "size": [None]})
    assert model.predict(file(text)) == ["a", unknown, "b", unknown]


def test_a_line_that_gets_no_answer_is_named(file):
    with pytest.warns(UserWarning, match="Line 4 is not a row"):
        assert splitlab.fit(TABLE, "y").predict(file("age,size\n1,9\n9,1\nTotal,10\n")) == [
            "a",
            "b",
        ]


def test_a_file_to_predict_may_have_one_column(file):
    model = splitlab.fit(TABLE, "y", features="age")
    assert model.predict(file('age\n9\n""\n1.5\n')) == model.predict({"age": [9, None, 1.5]})


def test_a_number_must_be_in_the_unit_that_was_learned(file):
    model = splitlab.fit(file("w,y\n1 kg,light\n2 kg,light\n7 kg,heavy\n8 kg,heavy\n"), "y")
    assert model.predict(file("w,k\n9kg,1\n")) == model.predict({"w": [9]}) == ["heavy"]
    with pytest.raises(ValueError, match="“w” in kg, but “500 g” is in g"):
        model.predict(file("w,k\n500 g,1\n900 g,1\n"))
    with pytest.raises(ValueError, match="without a unit, but “12%” is in %"):
        splitlab.fit(TABLE, "y").predict(file("age,size\n12%,1\n"))


@pytest.mark.parametrize("options", [{}, {"algorithm": "c4.5", "pruning": None}])
def test_saved_code_takes_and_gives_the_values_of_the_frame(options, tmp_path):
    frame = pd.DataFrame(
        {
            "flag": [True, False] * 12,
            "size": [1.0, 1.0, 2.0, 2.0, None, 3.0] * 4,
            "word": ["u", "v", "v", None] * 6,
        }
    )
    frame["y"] = (frame["flag"] & (frame["size"] != 1)).astype(int) + 2 * (frame["word"] == "u")
    model = splitlab.fit(frame, "y", **options)
    assert saved_predictions(model, frame, tmp_path) == model.predict(frame)
    assert len(set(model.predict(frame))) > 2
