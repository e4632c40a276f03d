"""A QTI 1.2 package, in the dialect that Canvas writes and its qti_exporter plugin reads.

Canvas takes every number that a condition names as a right answer, whatever it scores. So likely
mistakes are never conditions: their advice is the feedback on any wrong answer.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from splitlab.course.translation.catalogues import speaking
from splitlab.exports.addresses import Fragment
from splitlab.exports.bank import Assignment, Bank, Choice, Group, Question, plain
from splitlab.exports.canvas_length import MAX_LENGTH, fitted, length
from splitlab.exports.elements import DECLARATION, as_bytes, element
from splitlab.exports.request import ExportError, Request

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
SETTINGS = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
FILES = "files/"
DECIMALS = 4
RESPONSE = "response1"


def write(request: Request) -> str:
    bank, resources = Bank(request), []
    scope = f"{request.course.settings.name} {request.language}"
    with request.output_file() as file, ZipFile(file, "w") as package:

        def add(name: str, content: bytes) -> None:
            package.writestr(ZipInfo(name), content, ZIP_DEFLATED)

        packed: set[str] = set()
        for assignment in bank.assignments():
            _warn_of_rounding(request, assignment)
            quiz = _Quiz(assignment, scope)
            with speaking(bank.lessons.catalogue):
                add(quiz.path, DECLARATION + as_bytes(quiz.assessment()))
            add(quiz.settings_path, DECLARATION + as_bytes(quiz.settings()))
            resources += quiz.resources()
            for name in sorted(quiz.files.keys() - packed):
                add(FILES + name, quiz.files[name])
                resources.append(_resource(_identifier(name), "webcontent", FILES + name))
            packed |= quiz.files.keys()
        about = element(
            "metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3")
        )
        content = [about, element("organizations"), element("resources", *resources)]
        manifest = element("manifest", *content, identifier=_identifier(scope), xmlns=MANIFEST)
        add("imsmanifest.xml", DECLARATION + as_bytes(manifest))
    return bank.summary()


def _warn_of_rounding(request: Request, assignment: Assignment) -> None:
    for group in assignment.groups:
        if any(
            abs(round(q.answer, DECIMALS) - q.answer) > q.tolerance
            for q in group.questions
            if abs(q.answer) < 1e15
        ):
            request.tell(
                f"Warning: Canvas rounds what students type to {DECIMALS} decimals, which cannot "
                f"meet {assignment.name}#{group.name}. Raise its `tolerance`, or scale it."
            )


class _Quiz:
    """One lesson: a quiz that picks one question from each group."""

    def __init__(self, assignment: Assignment, scope: str) -> None:
        self.assignment = assignment
        self.title = assignment.title + f" ({assignment.code})" * bool(assignment.code)
        # Canvas replaces what it has imported under the same identifier, so each set has its own.
        self.id = _identifier(f"{scope} {assignment.code or None}", assignment.name)
        self.path = f"{self.id}/{self.id}.xml"
        self.settings_path = f"{self.id}/assessment_meta.xml"
        self.files: dict[str, bytes] = {}

    def resources(self) -> list[Element]:
        settings = _identifier(self.id, "settings")
        quiz = _resource(self.id, "imsqti_xmlv1p2", self.path)
        quiz.append(element("dependency", identifierref=settings))
        return [quiz, _resource(settings, SETTINGS, self.settings_path)]

    def settings(self) -> Element:
        return element(
            "quiz",
            element("title", self.title),
            element("shuffle_answers", "false"),
            element("quiz_type", "assignment"),
            element("points_possible", plain(sum(g.marks for g in self.assignment.groups))),
            element("allowed_attempts", "1"),
            element("available", "false"),
            identifier=self.id,
            xmlns=CANVAS,
        )

    def assessment(self) -> Element:
        root = element("section", *map(self._group, self.assignment.groups), ident="root_section")
        fields = _fields(cc_maxattempts="1")
        quiz = element("assessment", fields, root, ident=self.id, title=self.title)
        return element("questestinterop", quiz, xmlns=QTI)

    def _group(self, group: Group) -> Element:
        points = element("selection_extension", element("points_per_item", plain(group.marks)))
        pick = element("selection", element("selection_number", "1"), points)
        return element(
            "section",
            element("selection_ordering", pick),
            *(self._item(question, group.marks) for question in group.questions),
            ident=_identifier(self.id, group.name),
            title=group.name,
        )

    def _item(self, question: Question, marks: float) -> Element:
        kind = "multiple_answers" if question.several else "multiple_choice"
        kind = kind if question.choices else "numerical"
        fields = _fields(question_type=f"{kind}_question", points_possible=plain(marks))
        feedback = {"general_fb": question.feedback, "general_incorrect_fb": question.all_mistakes}
        feedback |= {f"{label}_fb": choice.feedback for label, choice in _labelled(question)}
        score = element("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
        return element(
            "item",
            element("itemmetadata", fields),
            element("presentation", self._material(_text(question)), self._response(question)),
            element("resprocessing", element("outcomes", score), *_conditions(question)),
            *(
                element("itemfeedback", element("flow_mat", self._material(text)), ident=name)
                for name, text in feedback.items()
                if text.html
            ),
            ident=_identifier(self.id, question.name),
            title=question.name,
        )

    def _response(self, question: Question) -> Element:
        if not question.choices:
            field = element(
                "render_fib", element("response_label", ident="answer1"), fibtype="Decimal"
            )
            return element("response_str", field, ident=RESPONSE, rcardinality="Single")
        labels = [
            element("response_label", self._material(choice.text), ident=label)
            for label, choice in _labelled(question)
        ]
        count = "Multiple" if question.several else "Single"
        choices = element("render_choice", *labels)
        return element("response_lid", choices, ident=RESPONSE, rcardinality=count)

    def _material(self, fragment: Fragment) -> Element:
        self.files |= fragment.files
        text = element(
            "mattext",
            fragment.inside("div").with_files_in(f"$IMS-CC-FILEBASE$/{FILES}"),
            texttype="text/html",
        )
        return element("material", text)


def _text(question: Question) -> Fragment:
    text = fitted(question.text)
    if length(text) > MAX_LENGTH:
        raise ExportError(
            f"The text of {question.name} has {length(text):,} characters of HTML, and Canvas "
            f"discards one with over {MAX_LENGTH:,}. Shorten its `question`, or move some of it "
            "into a file that the question links to. Nothing was written."
        )
    return text


def _labelled(question: Question) -> list[tuple[str, Choice]]:
    """Numbers: Canvas looks for words such as "all" in the names of their feedback."""
    return [(str(1001 + place), choice) for place, choice in enumerate(question.choices)]


def _conditions(question: Question) -> Iterator[Element]:
    """In the order in which they apply."""
    if question.feedback.html:
        yield _showing(element("other"), "general_fb")
    for label, _ in _labelled(question):
        yield _showing(_test("varequal", label), f"{label}_fb")
    full_marks = element("setvar", "100", action="Set", varname="SCORE")
    right = element("conditionvar", _right(question))
    yield element("respcondition", right, full_marks, continue_="No")
    if question.all_mistakes.html:
        yield _showing(element("other"), "general_incorrect_fb")


def _right(question: Question) -> Element:
    if not question.choices:
        answer, tolerance = question.answer, question.tolerance
        low, high = (
            _test("vargte", plain(answer - tolerance)),
            _test("varlte", plain(answer + tolerance)),
        )
        return element("or", _test("varequal", plain(answer)), element("and", low, high))
    ticks = [(_test("varequal", label), choice.right) for label, choice in _labelled(question)]
    if question.several:
        return element("and", *(tick if right else element("not", tick) for tick, right in ticks))
    return next(tick for tick, right in ticks if right)


def _test(name: str, value: str) -> Element:
    return element(name, value, respident=RESPONSE)


def _showing(condition: Element, feedback: str) -> Element:
    show = element("displayfeedback", feedbacktype="Response", linkrefid=feedback)
    return element("respcondition", element("conditionvar", condition), show, continue_="Yes")


def _fields(**values: str) -> Element:
    fields = [
        element("qtimetadatafield", element("fieldlabel", name), element("fieldentry", value))
        for name, value in values.items()
    ]
    return element("qtimetadata", *fields)


def _resource(identifier: str, kind: str, path: str) -> Element:
    return element(
        "resource", element("file", href=path), identifier=identifier, type=kind, href=path
    )


def _identifier(*parts: str) -> str:
    return "i" + hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
