"""`variants:` makes a page several times, from draws that keep the author's claims."""

import math
from collections import Counter

import pytest

from splitlab.authoring.mistakes import CourseError
from splitlab.course.course import Course
from splitlab.tables.sheet import sheet_from_json
from tests.course.support import mistakes_in, render_lesson
from tests.support.homework import URI, homework, homework_course, weather

FILES = {"weather.csv": weather()}


def rows_of(page, block="t"):
    sheet = sheet_from_json(page.blocks[block].built.spec["state"]["table"])
    return [sheet.row(row) for row in range(sheet.size)]


def tables(course, **options):
    return [rows_of(page) for page in course.variants(URI, **options)]


def entropy(rows):
    shares = [n / len(rows) for n in Counter(row[-1] for row in rows).values()]
    return -sum(share * math.log2(share) for share in shares)


def gain(rows, column):
    sides = [[row for row in rows if row[column] == word] for word in {r[column] for r in rows}]
    return entropy(rows) - sum(len(side) * entropy(side) for side in sides) / len(rows)


def test_each_variant_has_its_own_table_and_the_prose_and_the_answer_follow(tmp_path):
    pages = homework_course(tmp_path, homework(12)).render().pages[URI].variants
    assert [page.variant for page in pages] == list(range(1, 13))
    assert len({repr(rows_of(page)) for page in pages}) == 12
    for page in pages:
        rows = rows_of(page)
        assert len(rows) == 8
        assert f"has {sum(row[-1] == 'yes' for row in rows)} days" in page.text
        best = max(gain(rows, column) for column in range(3))
        assert page.blocks["gain"].built.spec["answer"] == pytest.approx(best)
        assert page.reads == {"t": [], "gain": ["t"]}
        assert page.blocks["gain"].marks == 3


def test_more_variants_keep_the_earlier_ones_and_another_seed_gives_others(tmp_path):
    fair = "expect: {gain: {min: 0.3}}"
    few = homework_course(tmp_path / "few", homework(3, fair))
    many = homework_course(tmp_path / "many", homework(6, fair))
    assert tables(many)[:3] == tables(few) == list(map(rows_of, few.render().pages[URI].variants))
    assert not any(table in tables(many) for table in tables(few, seed=0))


def test_a_translation_has_the_same_draws_whichever_is_built_first(tmp_path):
    text = homework(3, "expect: {gain: {min: 0.3}}")
    chinese = (
        "# 作业\n\n```explorer\nid: t\n```\n\n```quiz\nid: gain\nquestion: 增益？\nwhy: 减。\n```\n"
    )
    course = homework_course(tmp_path, text, {"zh/lesson.md": chinese})
    pages = list(course.variants(URI, "zh"))
    assert [page.blocks["gain"].built.spec["question"] for page in pages] == ["增益？"] * 3
    assert list(map(rows_of, pages)) == tables(Course(tmp_path)) == tables(course)


def test_points_and_sets_differ_but_blocks_with_one_seed_stay_alike(tmp_path):
    block = "```playground\nid: %s\ngenerate: {shape: blobs, n: 12, seed: %d}\n%s\n```\n"
    held = "test_share: 0.5"
    text = "---\nvariants: 3\n---\n" + block % ("a", 1, held) + block % ("b", 1, held)
    pages = render_lesson(tmp_path, text + block % ("c", 2, "")).variants
    states = [[page.blocks[name].built.spec["state"] for name in "abc"] for page in pages]
    assert all(a == b and a["points"] != c["points"] for a, b, c in states)
    assert len({repr(a["points"]) for a, _, _ in states}) == 3
    assert len({repr(a["roles"]) for a, _, _ in states}) == 3
    assert len({page.blocks["a"].revision for page in pages}) == 3


def test_expect_chooses_among_draws(tmp_path):
    course = homework_course(tmp_path, homework(6, "expect: {root: wind, gain: {min: 0.3}}"))
    for rows in tables(course):
        assert gain(rows, 1) >= max(0.3, gain(rows, 0), gain(rows, 2))


def test_the_claim_that_too_few_draws_keep_is_blamed(tmp_path, monkeypatch):
    monkeypatch.setattr("splitlab.course.variants.MAX_DRAWS", 20)
    text = homework(2, "expect:\n  root: wind\n  gain: {min: 2}")
    [mistake] = mistakes_in(tmp_path, text, FILES)
    assert mistake.startswith("lessons/lesson.md:15: Too few draws fit: none of 20 made variant 1")
    assert "20 of them failed here" in mistake
    assert "`gain: {min: 2}`" in mistake


def test_equal_choices_are_drawn_again(tmp_path):
    more = """
```quiz
id: count
question: How many?
choices:
  - {text: "{{ t.root.counts.yes }}", right: true, why: Yes.}
  - {text: "{{ t.root.counts.no }}", why: No.}
```"""
    course = homework_course(tmp_path, homework(15, "expect: {baseline: {max: 0.9}}", more))
    assert 4 not in {sum(row[-1] == "yes" for row in rows) for rows in tables(course)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (homework("many"), ":2: `variants` is a whole number from 1 to 1000"),
        (homework(0), ":2: `variants` is a whole number"),
        (homework(1001), ":2: `variants` is a whole number"),
        (homework("true"), ":2: `variants` is a whole number"),
        (homework().replace("sample: 8", ""), ":2: Nothing on this page differs"),
        (homework().replace("sample: 8", "sample: 40"), ":2: The draws give only 1 different"),
        (homework().replace("sample: 8", "sample: 41"), ":12: The table has only 40 rows."),
        (homework(table="expect: {gian: 1}"), ":13: There is no fact `gian`."),
        (homework(table="marks: 2"), ":13: Only a task has `marks`."),
        (homework(more="```progress\n```"), ":2: A page with variants cannot hold a `progress`"),
        (homework(more="{{ t.nope }}"), ":24: In `{{ t.nope }}`"),
    ],
    ids=lambda value: value[:40] if value.startswith(":") else "",
)
def test_mistakes_are_told_once_at_their_line(tmp_path, text, message):
    [mistake] = mistakes_in(tmp_path, text, FILES)
    assert message in mistake


def test_a_mistake_of_one_variant_names_it(tmp_path):
    text = homework(30, more="{{ 1 / (t.root.counts.yes - 2) }}")
    with pytest.raises(CourseError, match=r":24: In variant \d+: .* An `expect` can rule out"):
        tables(homework_course(tmp_path, text))


def test_variants_come_one_at_a_time_and_a_second_build_repeats_none(tmp_path):
    course = homework_course(tmp_path, homework(6, "expect: {gain: {min: 0}}"))
    next(course.variants(URI))
    assert course.cache.builds == 2
    course.render()
    builds = course.cache.builds
    Course(tmp_path, course.cache).render()
    assert course.cache.builds == builds


def test_a_server_draws_anew_when_the_data_changes(tmp_path):
    course = homework_course(tmp_path, homework(3, "expect: {root: wind}"))
    course.render()
    (tmp_path / "lessons/weather.csv").write_text(weather(60))
    assert tables(Course(tmp_path, course.cache)) == tables(Course(tmp_path))


def test_the_variants_are_the_same_everywhere(tmp_path):
    """Students' marks rest on these draws, so no release may change them."""
    more = "```playground\nid: p\ngenerate: {shape: moons, n: 6, noise: 1}\ntest_share: 0.5\n```"
    page = list(
        homework_course(tmp_path, homework(2, "expect: {lead: {min: 0.1}}", more)).variants(URI)
    )[1]
    state = page.blocks["p"].built.spec["state"]
    found = (
        "".join(row[0][0] + row[-1][0] for row in rows_of(page)),
        state["points"][0],
        state["roles"],
    )
    assert found == ("syrnrysnsysyryrn", [19.05, 14.11, "red"], "tt.t..")


def test_the_progress_page_has_each_task_once_with_its_marks(tmp_path):
    more = "```quiz\nid: n\nquestion: Why {{ t.gain }}?\nanswer: 1\nwhy: So.\n```"
    course = homework_course(
        tmp_path, homework(4, more=more), {"../docs/index.md": "```progress\n```\n"}
    )
    pages = course.render().pages
    [lesson] = pages["index.md"].blocks["progress-1"].built.spec["pages"]
    gain, other = lesson["tasks"]
    assert (gain["title"], gain["marks"]) == ("What does the best question gain?", 3)
    assert list(gain["variants"]) == [page.blocks["gain"].revision for page in pages[URI].variants]
    assert (other["title"], other["marks"]) == ("", 1)


def test_a_sites_own_page_may_mean_something_else_by_variants(tmp_path):
    files = {"../docs/index.md": "---\nvariants: [red, blue]\n---\n# Shop\n"}
    assert mistakes_in(tmp_path, "# Lesson\n", files) == []
