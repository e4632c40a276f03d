"""What starts with a sign, or holds one, reads as it was typed, wherever it is put."""

import csv
import html
import io
import json
import random
import re

import markdown
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from splitlab.course.prose.block_texts import as_html
from splitlab.course.prose.values import as_markdown
from splitlab.publishing.config import EXTENSIONS
from tests.course.support import built
from tests.exports.homework import export
from tests.exports.importers import read_moodle, read_qti

SIGNS = [">50K", "> 2.5", ">= 3", "+", "-", "*", "#", "# of rows", "+ and -", "- 1", "1.", "2) b"]
SIGNS += ["---", "***", "<=50K", "<NA>", "x<y and y>z", "[a]: b", "0.5*1 + 0.5*0", "2**3 - 2**2"]
SITE = markdown.Markdown(extensions=[*EXTENSIONS, "tables", "pymdownx.keys", "pymdownx.mark"])


def read(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def tags(markup):
    return re.findall(r"</?\w+", markup)


@pytest.mark.parametrize("text", [*SIGNS, "a*b*c", "p*log(p) + q*log(q)", "> 2.5\n", "    4"])
def test_a_text_of_one_line_keeps_its_signs(text):
    assert as_html(text) == html.escape(text.strip(), quote=False)


@settings(derandomize=True)
@given(
    st.lists(st.sampled_from([*"<>+-#=", "* ", "1.", "2)", "##", "---"]), min_size=1, max_size=3),
    st.sampled_from(["", " "]),
    st.sampled_from(["", "50K", "2.5", "yes", "是"]),
)
def test_any_signs_may_start_a_short_text(signs, gap, word):
    text = (gap.join(signs) + gap + word).strip()
    assert as_html(text) == html.escape(text, quote=False)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("`x > 1` is *not* **it**", "<code>x &gt; 1</code> is <em>not</em> <strong>it</strong>"),
        ("> *k*th, un*believ*able", "&gt; <em>k</em>th, un<em>believ</em>able"),
        ("x<sub>1</sub><br>[a](b)", 'x<sub>1</sub><br><a href="b">a</a>'),
        ("<pre>*a*</pre>", "<pre>*a*</pre>"),
        ("One\n\nTwo", "<p>One</p><p>Two</p>"),
        ("```\n> a\n```", "<pre><code>&gt; a</code></pre>"),
        ("## A\n> b\n\n1. c", "<h2>A</h2><blockquote><p>b</p></blockquote><ol><li>c</li></ol>"),
        ("- >50K\n- > 2.5\n- +", "<ul><li>&gt;50K</li><li>&gt; 2.5</li><li>+</li></ul>"),
        ("Which are\n>50K?", "Which are&gt;50K?"),
    ],
)
def test_real_markdown_still_works(text, expected):
    assert as_html(text).replace("\n", "") == expected


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.sampled_from([*SIGNS, *"\\`_{}|&$~!:=?/1a \t\r", "???", "    "]), max_size=3))
@pytest.mark.parametrize("convert", [as_html, lambda text: SITE.reset().convert(text)])
def test_a_value_changes_no_structure(convert, parts):
    value = "".join(parts) if "".join(parts).strip() else "1."
    places = "@\n\n## @\n\n- @\n- *b* @\n\n> @ b\n\nA\n@\n\n1. @\n\nB\n\n|@|b|\n|-|-|\n|@|@|\n"
    made, usual = convert(places.replace("@", as_markdown(value))), convert(places)
    assert tags(made) == tags(usual)
    assert read(made) == " ".join(read(usual).replace("@", value).split())


def test_signs_reach_the_site_and_every_export(tmp_path):
    labels = ["++a++", ">50K", "==b==", "1."]
    chance, table = random.Random(1), io.StringIO()
    rows = [[chance.choice("+-"), chance.choice(labels)] for _ in range(30)]
    csv.writer(table).writerows([["# kids", "class"], *rows])
    lesson = "# Signs\n\n```explorer\nid: t\ndata: t.csv\ntarget: class\n```\n\n"
    lesson += "- Working: {{ t.root.working }}\n\n"
    for texts in (SIGNS[:10], SIGNS[10:]):
        choices = [{"text": text, "right": text == texts[0], "why": text} for text in texts]
        quiz = {"question": "# of rows?", "order": "written", "choices": choices}
        lesson += f"```quiz\nid: q{len(lesson)}\n"
        lesson += "".join(f"{key}: {json.dumps(value)}\n" for key, value in quiz.items()) + "```\n"
    extensions = ["pymdownx.keys", "pymdownx.mark"]
    files = {"lessons/t.csv": table.getvalue()}
    page = built(tmp_path, {"signs": lesson}, files, markdown_extensions=extensions)
    page = page("lessons/signs/index.html")

    working = read(re.search(r"Working:.*?</li>", page, re.S)[0])
    assert all(label in working for label in [*labels, "# kids"])
    shown = re.findall(r'class="sl-quiz-choice".*?</label>', page, re.S)
    assert [read("<" + choice) for choice in shown] == SIGNS
    for bank in (read_moodle(export(tmp_path, "moodle")), read_qti(export(tmp_path, "qti"))):
        choices = [choice for [question] in bank.values() for choice in question.choices]
        assert [(read(text), read(why)) for text, _, why in choices] == list(zip(SIGNS, SIGNS))
    sheet = (export(tmp_path, "handout") / "worksheets/signs.html").read_text("utf-8")
    assert [read(choice) for choice in re.findall(r"<li><div>.*?</li>", sheet)] == SIGNS
