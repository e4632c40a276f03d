"""The file that is handed in, and the variant that follows from a student number."""

import json
from collections import Counter

import pytest

from splitlab.saved_work.hand_in_file import MAX_BYTES, answer_in, read_hand_in_file
from splitlab.saved_work.progress_file import ProgressError
from splitlab.saved_work.student_numbers import variant_for
from splitlab.ui.widget import mark
from tests.course.support import course_with
from tests.support.handing_in import EVERY_FORM, SAMPLE
from tests.support.runtimes import run_python

VERSION_1 = """\
{"format":"splitlab-hand-in","version":1,"course":"Trees","page":"lessons/homework",\
"language":"zh","student":{"name":"李华","number":"2027 01","id":"1-2"},"variant":7,\
"saved":1799000000000,"answers":{
"code":{"code":"def f():\\n    return 1"},
"gain":{"given":"0.25","checked":false,"revealed":false}
}}
"""
CLASS = [str(20270000 + n) for n in range(1500)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_is_read_and_written_back(encoding):
    file = read_hand_in_file(VERSION_1.encode(encoding))
    assert (file.student.label(), file.variant) == ("李华 (2027 01)", 7)
    assert json.loads(file.text()) == json.loads(VERSION_1)


def test_a_file_that_a_browser_saved_at_version_1_earns_what_it_did(tmp_path):
    file = read_hand_in_file((SAMPLE / "answers.json").read_bytes())
    assert file.variant == variant_for(file.student.number, 2)
    page = [*course_with(tmp_path, EVERY_FORM).variants(f"{file.page}.md")][file.variant - 1]
    wanted = {"gain": 1, "choice": 1, "word": 1, "blanks": 0.5, "tree": 1, "essay": None}
    specs = {name: page.blocks[name].widget.spec for name in wanted}
    assert {name: mark("quiz", specs[name], file.answers[name]).share for name in wanted} == wanted
    assert file.answers["half"] == {"code": "def half(x):\n    return x / 2"}
    assert file.answers["challenge"] == {"state": {"max_depth": 0}}


def test_only_the_answer_is_taken_from_a_snapshot():
    code = {"code": "x", "passed_code": "y", "before_reset": "z", "verdict": "passed", "hints": 1}
    assert answer_in("exercise", code) == {"code": "x"}
    assert answer_in("exercise", {"hints": 1}) is None
    assert answer_in("quiz", {"given": "1", "checked": True})["checked"] is False


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"version":1', '"version":2', "newer version"),
        ('"version":1', '"version":true', "damaged"),
        ("hand-in", "progress", "damaged"),
        ('"variant":7', '"variant":-1', "damaged"),
        ('"number":"2027 01"', '"number":202701', "damaged"),
        ('"student":{', '"student":3,"x":{', "damaged"),
        ('"gain":', '"gain":null,"x":', "damaged"),
        ('"0.25"', "[" * 50 + "]" * 50, "damaged"),
        pytest.param('"0.25"', "[" * 99_999, "damaged", id="endless"),
        pytest.param("\n}}", " " * MAX_BYTES + "}}", "over 20 MB", id="oversized"),
    ],
)
def test_a_bad_file_is_refused_in_words(old, new, reason):
    with pytest.raises(ProgressError, match=reason):
        read_hand_in_file(VERSION_1.replace(old, new).encode())


def test_a_file_that_is_cut_short_is_refused():
    for length in range(len(VERSION_1.encode()) - 1):
        with pytest.raises(ProgressError, match="damaged"):
            read_hand_in_file(VERSION_1.encode()[:length])


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_the_variant_is_fixed_for_good_however_the_number_is_typed(runtime):
    numbers = ["20270001", " 2027\u30000001", "２０２７０００１", "020270001", "٢٠٢٧٠٠٠١"]
    numbers += ["s1234567", "Ｓ1234567\u200b", "AB-99", "Б7", "б7"]
    source = f"""
        from splitlab.saved_work.hand_in_file import read_hand_in_file
        from splitlab.saved_work.student_numbers import variant_for
        print([variant_for(number, 30) for number in {numbers!r}])
        print(read_hand_in_file({VERSION_1!r}).text())
    """
    variants, text = run_python(source, runtime).split("\n", 1)
    assert json.loads(variants) == [2, 2, 2, 2, 2, 24, 24, 21, 16, 16]
    assert json.loads(text) == json.loads(VERSION_1)


def test_variants_are_shared_evenly_and_more_of_them_move_students_only_to_the_new_ones():
    before, after = ([variant_for(number, count) for number in CLASS] for count in (10, 12))
    assert all(114 < size < 186 for size in Counter(before).values())  # 3 standard deviations
    assert set(after) == set(range(1, 13))
    assert all(new == old or new > 10 for old, new in zip(before, after))
    assert variant_for("1", 0) == 0
