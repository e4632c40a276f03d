"""Every answer of every variant is worked out again, from the table that the student sees."""

import csv
import re
from collections import Counter
from html import unescape
from itertools import product
from math import log, log2

import pytest

from splitlab.cli import main
from splitlab.course.course import Course
from splitlab.course.giveaways import quiz_specs
from splitlab.saved_work.student_numbers import variant_for
from tests.exports.homework import tables_in
from tests.marking.support import file_of, typed
from tests.support.courses import CHECKOUT, write_course

NAMES = ["1-entropy-and-gain", "2-id3-and-gain-ratio", "3-pruning-and-confusion", "4-ensembles"]
PLANS = ("hike", "stay")


@pytest.fixture(scope="module")
def course():
    return Course(CHECKOUT)


def variants(course, name, language="en"):
    pages = list(course.variants(f"lessons/assignments/{name}.md", language))
    assert len(pages) == 30
    return pages


def table(page, block="days"):
    rows = re.findall(r"<tr>(.*?)</tr>", page.blocks[block].markup)
    head, *body = [re.findall(r"<t[hd][^>]*>(.*?)</t", row) for row in rows]
    return [dict(zip(head, row, strict=True)) for row in body]


def answers(page):
    """A number, a word or the text of the one right choice. Blanks are numbered from 0."""

    def right(spec):
        if "choices" in spec:
            return "".join(choice["text"] * choice["right"] for choice in spec["choices"])
        return spec["words"][0] if "words" in spec else spec["answer"]

    found = {}
    for name, spec in quiz_specs([page]).items():
        if spec[0]["form"] == "blanks":
            found |= {f"{name} {at}": right(blank) for at, blank in enumerate(spec[0]["blanks"])}
        elif spec[0]["form"] in ("choices", "typed"):
            found[name] = right(spec[0])
    return found


def entropy(rows, column="plan"):
    counts = Counter(row[column] for row in rows).values()
    return -sum(n / len(rows) * log2(n / len(rows)) for n in counts)


def sides(rows, column):
    return [[row for row in rows if row[column] == word] for word in {r[column] for r in rows}]


def gain(rows, column):
    return entropy(rows) - sum(len(side) * entropy(side) for side in sides(rows, column)) / len(
        rows
    )


def clear_winner(scores):
    (best, high), (_, second) = Counter(scores).most_common(2)
    assert high - second > 0.0199
    return best


def test_entropy_and_gain(course):
    for page in variants(course, NAMES[0]):
        rows = table(page)
        gains = {column: gain(rows, column) for column in ("wind", "temperature", "company")}
        assert len(rows) == 12
        assert answers(page) == pytest.approx(
            {
                "entropy": entropy(rows),
                "left 0": entropy([row for row in rows if row["wind"] == "calm"]),
                "left 1": entropy([row for row in rows if row["wind"] == "windy"]),
                "left 2": entropy(rows) - gains["wind"],
                "temperature": gains["temperature"],
                "company": gains["company"],
                "first": clear_winner(gains),
            }
        )


def test_id3_and_gain_ratio(course):
    chosen_otherwise = 0
    for page in variants(course, NAMES[1]):
        rows = table(page)
        gains = {column: gain(rows, column) for column in ("day", "outlook", "wind", "company")}
        ratios = {column: gains[column] / entropy(rows, column) for column in gains}
        root = clear_winner(gains)
        chosen_otherwise += root != clear_winner(ratios)
        assert answers(page) == pytest.approx(
            {
                "outlook": gains["outlook"],
                **{f"first {at}": gains[c] for at, c in enumerate(("day", "wind", "company"))},
                "first 3": root,
                "unfinished": sum(len(side) for side in sides(rows, root) if entropy(side) > 0),
                "day 0": entropy(rows, "day"),
                "day 1": ratios["day"],
                "best": clear_winner(ratios),
            }
        )
    assert 10 <= chosen_otherwise <= 20


def test_pruning_and_confusion(course):
    def predicted(rules, row):
        return next(plan for tests, plan in rules if all(row[c] == word for c, word in tests))

    def errors(rules, rows):
        return sum(predicted(rules, row) != row["plan"] for row in rows)

    for page in variants(course, NAMES[2]):
        rows, spoken = table(page), re.findall(r"<li>(.*?) → (\w+)", page.blocks["days"].markup)
        rules = [(re.findall(r"(\w+) = (\w+)", way), plan) for way, plan in spoken]
        # In a question bank each of the two stands alone, so each has the training rows' counts.
        given = [tables_in(page.blocks[q].built.spec["question"]) for q in ("training", "accuracy")]
        assert given[0] == given[1]
        counts = list(zip(*given[0][0]))[1:]
        assert all(hike != stay for _, hike, stay in counts)
        majority = {
            node: "hike" if int(hike) > int(stay) else "stay" for node, hike, stay in counts
        }
        leaves = re.findall(
            r"<li>outlook = (\w+)[^<]*? → \w+ (?:\(mixed (\d+)/(\d+)%\) )?\((\d+)\)",
            page.blocks["days"].markup,
        )
        assert len(leaves) == len(rules)
        wrong = Counter()  # training rows, as the diagram tells them
        for word, one, other, n in leaves:
            wrong[word] += round(int(n) * min(int(one or 0), int(other or 0)) / 100)
        minority = {node: min(int(hike), int(stay)) for node, hike, stay in counts}
        pruned, training = [], 0
        for word in ("cloudy", "rainy", "sunny"):
            subtree = [rule for rule in rules if rule[0][0] == ("outlook", word)]
            leaf = [([("outlook", word)], majority[word])]
            here = [row for row in rows if row["outlook"] == word]
            is_kept = errors(subtree, here) < errors(leaf, here)
            pruned += subtree if is_kept else leaf
            training += wrong[word] if is_kept else minority[word]
        assert errors(pruned, rows) < errors([([], majority["at the root"])], rows)
        said = [row for row in rows if predicted(rules, row) == "hike"]
        hits = sum(row["plan"] == "hike" for row in said)
        cells = Counter((row["plan"], predicted(rules, row)) for row in rows)
        false_alarms, misses = cells["stay", "hike"], cells["hike", "stay"]
        assert false_alarms != misses  # or precision would equal recall
        assert answers(page) == pytest.approx(
            {
                **{f"errors {at}": cells[cell] for at, cell in enumerate(product(PLANS, PLANS))},
                "higher": "It misses a hike"
                if misses > false_alarms
                else "It predicts a hike on a day at home",
                "precision": hits / len(said),
                "recall": hits / sum(row["plan"] == "hike" for row in rows),
                "training": training,
                "accuracy": 1 - errors(pruned, rows) / len(rows),
            }
        )


def best_stump(rows, weights):
    """Its column, its error, and which rows it gets wrong. No other comes near it."""
    stumps = {}
    for column in ("wind", "temperature", "company"):
        words = sorted({row[column] for row in rows})
        for plans in product(PLANS, repeat=len(words)):
            wrong = tuple(plans[words.index(row[column])] != row["plan"] for row in rows)
            stumps[column, wrong] = sum(weight * bad for weight, bad in zip(weights, wrong))
    ((column, wrong), error), (_, second) = sorted(stumps.items(), key=lambda item: item[1])[:2]
    assert second - error > 0.01
    return column, error, wrong


def test_ensembles(course):
    for page in variants(course, NAMES[3]):
        rows, weights, wanted = table(page), [0.1] * 10, {}
        for at in range(2):
            column, error, wrong = best_stump(rows, weights)
            own = column, error, log((1 - error) / error) / 2
            wanted |= {f"rounds {2 * line + at}": value for line, value in enumerate(own)}
            weights = [w / (2 * (error if bad else 1 - error)) for w, bad in zip(weights, wrong)]
        [(_, *votes)] = tables_in(page.blocks["votes"].built.spec["question"])
        heard = [[vote for vote in row[1:] if "(" not in vote] for row in votes]
        judged = [
            max(PLANS, key=own.count) == row["plan"]
            for own, row in zip(heard, table(page, "bags"), strict=True)
            if own
        ]
        assert answers(page) == pytest.approx(wanted | {"votes": sum(judged) / len(judged)})


@pytest.mark.parametrize("name", NAMES)
def test_the_chinese_variants_are_the_same_problems_with_no_english_left(course, name):
    for ours, theirs in zip(variants(course, name), variants(course, name, "zh")):
        assert (theirs.translated, theirs.warnings) == (True, [])
        assert theirs.notes == []
        assert all(ours.blocks[q].revision == theirs.blocks[q].revision for q in ours.blocks)
        texts = [result for result in theirs.blocks.values() if result.widget.kind != "exercise"]
        shown = unescape(re.sub(r"<[^>]*>", " ", "".join(r.markup for r in texts)))
        assert set(re.findall(r"[A-Za-z]{3,}", shown)) <= {"log"}


def right_answer(spec, public):
    """As the page to hand in saves it."""

    def entry(blank):
        return blank["words"][0] if "words" in blank else f"{blank['answer']:.3f}"

    if "starter" in spec:
        return {"code": spec["solution"]}
    if spec["form"] == "choices":
        right = [each["text"] for each in spec["choices"] if each["right"]]
        given = [at for at, each in enumerate(public["choices"]) if each["text"] in right]
    else:
        given = list(map(entry, spec["blanks"])) if "blanks" in spec else entry(spec)
    return typed(given) | {key: public[key] for key in ("data", "keys", "by_text") if key in public}


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_each_can_be_set_to_hand_in_and_right_answers_earn_their_marks(tmp_path, name):
    write_course(tmp_path, f"---\nfrom: splitlab/{name[2:]}\nhand_in: true\nvariants: 2\n---\n")
    number = "20270001"
    variant = variant_for(number, 2)
    for language in ("zh", "en"):
        page = list(Course(tmp_path).variants("lessons/lesson.md", language))[variant - 1]
        assert page.handed_out
    tasks = {task: block for task, block in page.blocks.items() if block.built.task is not None}
    given = {
        task: right_answer(block.widget.spec, page.handed_out[task].widget.spec)
        for task, block in tasks.items()
        if block.widget.spec.get("form") not in ("build", "essay")
    }
    file, out = tmp_path / "ada.json", tmp_path / "out"
    file.write_bytes(file_of("Ada", number, variant=variant, **given))
    assert main(["mark", "lesson", str(file), "-o", str(out), "-f", str(tmp_path)]) == 0
    (row,) = csv.DictReader((out / "marks.csv").read_text("utf-8-sig").splitlines())
    assert {task: float(row[task]) for task in given} == {t: tasks[t].marks for t in given}
    assert (row["unmarked"], row["notes"]) == ("", "")
