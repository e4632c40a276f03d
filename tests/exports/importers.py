"""Reads question banks back by the rules of their importers, and marks answers as they would.

Moodle: question/format/xml/format.php, match_grade_options in lib/questionlib.php, and the question
types multianswer and shortanswer.
Canvas: the interactions in gems/plugins/qti_exporter/lib/qti, and app/models/quizzes/quiz_question.
"""

import re
from base64 import b64decode
from dataclasses import dataclass, field
from decimal import Decimal
from html import unescape
from xml.etree import ElementTree
from zipfile import ZipFile

GRADES = {p / q for q in (2, 3, 4, 5, 6, 10) for p in range(q + 1)} | {1 / 7, 1 / 8, 1 / 9, 1 / 20}
# Releases differ in whether an `&` escapes the sign that ends an answer.
CLOZE_ESCAPES = (r"(?<!\\)", r"(?<!\\)(?<!&)(?<!&amp;)")


@dataclass
class Question:
    text: str
    marks: float
    feedback: str
    files: dict
    several: bool = False
    choices: list = field(default_factory=list)  # of (text, share, feedback)
    numbers: list = field(default_factory=list)  # of (low, high, share, feedback)

    kind: str = ""
    words: list = field(default_factory=list)  # of (pattern, share, feedback)
    blanks: list = field(default_factory=list)  # of questions, whose marks are their weights
    for_grader: str = ""

    def judge(self, typed):
        """The share and the feedback of the first answer that fits."""
        for pattern, share, feedback in self.words:
            if re.fullmatch(pattern, str(typed).strip(), re.IGNORECASE):
                return share, feedback
        for low, high, share, feedback in self.numbers:
            if low <= Decimal(str(typed)) <= high:
                return share, feedback
        return 0, ""

    def share_for(self, *typed):
        if not self.blanks:
            return self.judge(*typed)[0]
        earned = [b.marks * b.share_for(t) for b, t in zip(self.blanks, typed, strict=True)]
        return sum(earned) / sum(blank.marks for blank in self.blanks)

    def right_choices(self):
        return [text for text, share, _ in self.choices if share > 0]


def open_to_filters(markup):
    """The words that Moodle's filters work on. They skip from a `nolink` to the next `</span>`."""
    return re.sub(r'<span class="nolink">.*?</span>|<(?!img)[^>]*>', " ", markup, flags=re.S)


def read_moodle(path, as_written=False):
    """The questions by (lesson, quiz). Unless `as_written`, without the spans for the filters."""
    groups, root = {}, ElementTree.parse(path).getroot()
    blanks = {}
    for node in root.iterfind("question[@type='cloze']"):
        text = node.find("questiontext/text")
        first, second = (_cloze(text.text, escapes) for escapes in CLOZE_ESCAPES)
        assert first == second
        text.text, blanks[node] = first
    for text in root.iterfind(".//*[@format='html']/text"):
        assert not re.search(r"[^\s\d.-]", open_to_filters(text.text or ""))
        if not as_written:
            text.text = re.sub(r'(?s)<span class="nolink">(.*?)</span>', r"\1", text.text or "")
    for node in root.findall("question"):
        if node.get("type") == "category":
            names = re.split("(?<!/)/(?!/)", node.findtext("category/text"))
            assert names[:2] == ["$course$", "top"] and max(map(len, names)) <= 255
            place = tuple(name.replace("//", "/") for name in names[2:])
            assert place not in groups
            group = groups[place] = []
            continue
        assert node.findtext("name/text")
        for text in node.iterfind(".//*[@format='html']"):
            named = set(re.findall(r'@@PLUGINFILE@@/([^"]+)', text.findtext("text")))
            assert named == {file.get("name") for file in text.findall("file")}
        question = Question(
            node.findtext("questiontext/text"),
            float(node.findtext("defaultgrade")),
            node.findtext("generalfeedback/text"),
            {file.get("name"): b64decode(file.text) for file in node.iter("file")},
            node.findtext("single") == "false",
            kind=node.get("type"),
            blanks=blanks.get(node, []),
            for_grader=node.findtext("graderinfo/text", ""),
        )
        for answer in node.findall("answer"):
            share, feedback = float(answer.get("fraction")) / 100, answer.findtext("feedback/text")
            assert min(abs(abs(share) - grade) for grade in GRADES) < 0.00001
            if node.get("type") == "numerical":
                value, margin = (Decimal(answer.findtext(tag)) for tag in ("text", "tolerance"))
                question.numbers.append((value - margin, value + margin, share, feedback))
            elif node.get("type") == "shortanswer":
                assert node.findtext("usecase") == "0"
                question.words.append((_wildcards(answer.findtext("text")), share, feedback))
            else:
                assert node.get("type") == "multichoice"
                question.choices.append((answer.findtext("text"), share, feedback))
        if question.choices:
            assert round(sum(max(share, 0) for _, share, _ in question.choices), 2) == 1
        group.append(question)
    return groups


def _wildcards(answer):
    bits = re.split(r"(?<!\\)\*+", answer.strip())
    return ".*".join(re.escape(bit.replace(r"\*", "*")) for bit in bits)


def _cloze(text, escapes):
    """The text with an <input> for each field, and the fields."""

    def decoded(part):
        return unescape(part or "").replace(r"\}", "}").replace(r"\#", "#")

    option = rf"(=|%\d+%)?(.+?{escapes}(?=[~#}}]|$))(?:#(.*?(?<!\\)(?=[~}}]|$)))?"
    whole = re.compile(rf"\{{(\d*):([A-Z_]+):({option}(?:~{option})*)\}}", re.S)
    assert not re.search(r"\{#\d+\}", text)  # which stands for a field once it is imported
    fields = []
    while found := whole.search(text):
        blank = Question("", int(found[1] or 1), "", {}, kind=found[2])
        for mark, answer, feedback in re.findall(f"~?{option}", found[3], re.S):
            share = 1 if mark == "=" else int(mark.strip("%") or 0) / 100
            if blank.kind == "NUMERICAL":
                value, margin = map(Decimal, answer.split(":"))
                blank.numbers.append((value - margin, value + margin, share, decoded(feedback)))
            else:
                blank.words.append((_wildcards(decoded(answer)), share, decoded(feedback)))
        fields.append(blank)
        text = text.replace(found[0], "<input>", 1)
    assert fields
    return text, fields


def read_qti(path):
    def tree(name):
        return ElementTree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", package.read(name)))

    groups, package = {}, ZipFile(path)
    manifest = tree("imsmanifest.xml")
    listed = [file.get("href") for file in manifest.iter("file")]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(package.namelist())
    identifiers = []
    for resource in manifest.iterfind(".//resource[@type='imsqti_xmlv1p2']"):
        quiz = tree(resource.find("file").get("href")).find("assessment")
        needed = resource.find("dependency").get("identifierref")
        settings = tree(manifest.find(f".//resource[@identifier='{needed}']").get("href"))
        assert settings.get("identifier") == quiz.get("ident")
        total = 0
        for section in quiz.iterfind("section/section"):
            pick = section.find("selection_ordering/selection")
            assert pick.findtext("selection_number") == "1"
            marks = float(pick.findtext("selection_extension/points_per_item"))
            items = section.findall("item")
            identifiers += [node.get("ident") for node in (section, *items)]
            groups[quiz.get("ident"), section.get("title")] = [
                _item(i, marks, package) for i in items
            ]
            total += marks
        assert float(settings.findtext("points_possible")) == total
    assert len(set(identifiers)) == len(identifiers)
    return groups


def _item(item, marks, package):
    fields = {
        f.findtext("fieldlabel"): f.findtext("fieldentry") for f in item.iter("qtimetadatafield")
    }
    assert float(fields["points_possible"]) == marks
    feedback = {
        node.get("ident"): node.findtext(".//mattext") for node in item.iter("itemfeedback")
    }
    assert {node.get("linkrefid") for node in item.iter("displayfeedback")} == set(feedback)
    names = re.findall(r'\$IMS-CC-FILEBASE\$/([^"]+)', "".join(item.itertext()))
    question = Question(
        item.findtext("presentation/material/mattext"),
        marks,
        "".join(text for name, text in feedback.items() if name.startswith("general")),
        {name.rpartition("/")[2]: package.read(name) for name in names},
        fields["question_type"] == "multiple_answers_question",
        kind=fields["question_type"].removesuffix("_question"),
    )
    assert len(question.text) <= 16 * 1024  # or prep_for_import discards it
    if fields["question_type"] == "numerical_question":
        for bounds in item.iterfind(".//conditionvar/or/and"):  # right, whatever it scores
            low, high = (Decimal(bounds.findtext(tag)) for tag in ("vargte", "varlte"))
            question.numbers.append((low, high, 1, ""))
        return question
    if question.kind in ("short_answer", "essay"):  # any word in a condition is right
        question.words = [(re.escape(test.text.strip()), 1, "") for test in item.iter("varequal")]
        assert bool(question.words) == (question.kind == "short_answer")
        return question
    if question.kind == "fill_in_multiple_blanks":
        labels = [label.get("ident") for label in item.iter("response_label")]
        assert len(set(labels)) == len(labels)
        for response in item.iter("response_lid"):
            name = f"[{response.get('ident').removeprefix('response_')}]"
            assert question.text.count(name) == 1
            question.text = question.text.replace(name, "<input>")
            texts = response.iterfind("render_choice//mattext")
            words = [(re.escape(text.text.strip()), 1, "") for text in texts]
            question.blanks.append(Question("", 1, "", {}, words=words))
        return question
    scoring = item.find(".//respcondition[setvar]/conditionvar")
    right = [
        test.text for test in scoring.findall("and/varequal" if question.several else "varequal")
    ]
    for label in item.iter("response_label"):
        name = label.get("ident")
        share = (name in right) / len(right)
        question.choices.append((label.findtext(".//mattext"), share, feedback[f"{name}_fb"]))
    return question
