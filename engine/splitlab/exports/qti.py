"""A QTI 1.2 package, in the dialect that Canvas writes and its qti_exporter plugin reads."""

from __future__ import annotations

import hashlib
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from splitlab.course.translation.catalogues import speaking
from splitlab.exports.addresses import Fragment
from splitlab.exports.bank import Assignment, Bank, Group, Question, exact, plain
from splitlab.exports.canvas_items import item_for, losses, showing
from splitlab.exports.canvas_length import MAX_LENGTH, fitted, length
from splitlab.exports.elements import DECLARATION, as_bytes, element
from splitlab.exports.forms import Number
from splitlab.exports.request import ExportError, Request

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
SETTINGS = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
FILES = "files/"
DECIMALS = 4


def write(request: Request) -> str:
    bank, resources = Bank(request, losses), []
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
        numbers = [q.form for q in group.questions if isinstance(q.form, Number)]
        if any(
            abs(round(exact(n.answer), DECIMALS) - exact(n.answer)) > exact(n.tolerance)
            for n in numbers
            if abs(n.answer) < 1e15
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
        def material(markup: str) -> Element:
            return self._material(question.fragment(markup))

        item = item_for(question.form, question.text, material)
        fields = _fields(question_type=f"{item.kind}_question", points_possible=plain(marks))
        general = item.feedback.get("general_fb", "") + question.feedback
        feedback = {name: t for name, t in (item.feedback | {"general_fb": general}).items() if t}
        first, last = (
            [showing(element("other"), name)] if name in feedback else []
            for name in ("general_fb", "general_incorrect_fb")
        )
        score = element("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
        return element(
            "item",
            element("itemmetadata", fields),
            element("presentation", self._material(_text(question, item.below)), *item.responses),
            element("resprocessing", element("outcomes", score), *first, *item.conditions, *last),
            *(
                element("itemfeedback", element("flow_mat", material(text)), ident=name)
                for name, text in feedback.items()
            ),
            ident=_identifier(self.id, question.name),
            title=question.name,
        )

    def _material(self, fragment: Fragment) -> Element:
        self.files |= fragment.files
        text = element(
            "mattext",
            fragment.inside("div").with_files_in(f"$IMS-CC-FILEBASE$/{FILES}"),
            texttype="text/html",
        )
        return element("material", text)


def _text(question: Question, below: str) -> Fragment:
    text = fitted(question.fragment(question.text + below))
    if length(text) > MAX_LENGTH:
        raise ExportError(
            f"The text of {question.name} has {length(text):,} characters of HTML, and Canvas "
            f"discards one with over {MAX_LENGTH:,}. Shorten its `question`, or move some of it "
            "into a file that the question links to. Nothing was written."
        )
    return text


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
