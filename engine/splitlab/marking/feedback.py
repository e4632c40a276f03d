"""One student's page. Of a hidden test it has only what `sandbox.findings` tells."""

from __future__ import annotations

from splitlab.blocks.exercise.listing import listing
from splitlab.blocks.quiz.forms.answer import question_id, reason
from splitlab.blocks.quiz.widget import Quiz
from splitlab.drawing.markup import escape, tag
from splitlab.marking.challenges import picture_of
from splitlab.marking.marker import Result, Script
from splitlab.marking.pages import bar, page, standing, text
from splitlab.marking.report import figure
from splitlab.ui.marking import Finding
from splitlab.words import say

MAX_HIGHLIGHTED = 10_000  # letters. On some texts, highlighting takes quadratic time


def feedback_page(script: Script) -> str:
    sections, shown = [], set()
    for number, result in enumerate(script.results, 1):
        sections += [tag("figure", each) for each in result.task.figures if each not in shown]
        shown.update(result.task.figures)
        sections.append(_section(number, result))
    title = f"{script.paper.title} · {script.candidate.name}"
    return page(script.candidate.submission.language, title, _header(script) + "".join(sections))


def _header(script: Script) -> str:
    candidate, out_of = script.candidate, script.paper.out_of()
    variant = candidate.submission.variant
    who = [candidate.name, candidate.number, say("Variant {n}", n=variant) if variant else ""]
    waiting = sum(result.task.marks for result in script.results if result.marks is None)
    total = text("strong", say("{earned} of {n} marks", earned=script.total(), n=out_of))
    if script.unmarked():
        total += text("span", say("Still to be marked: {n}", n=figure(waiting)), "sl-muted")
    links = [
        tag(
            "a",
            f"<b>{number}</b> {_fraction(result)}",
            href=f"#task-{number}",
            class_=standing(result.marks, figure(result.task.marks)),
        )
        for number, result in enumerate(script.results, 1)
    ]
    parts = [
        text("p", say("Feedback"), "kind"),
        text("h1", script.paper.title),
        text("p", " · ".join(filter(None, who)), "sl-muted"),
        tag("p", total, class_="total"),
        bar({"right": script.total() / (out_of or 1), "waiting": waiting / (out_of or 1)}),
        tag("nav", "".join(links)),
    ]
    return tag("header", "".join(parts))


def _fraction(result: Result) -> str:
    return f"{'?' if result.marks is None else result.marks} / {figure(result.task.marks)}"


def _section(number: int, result: Result) -> str:
    task = result.task
    body = {"quiz": _quiz, "exercise": _exercise}.get(task.kind, _challenge)(result)
    name = say("Question") if task.kind == "quiz" else say("Challenge")
    name = (task.title or say("Exercise")) if task.kind == "exercise" else name
    marks = text("span", _fraction(result), f"marks {standing(result.marks, figure(task.marks))}")
    heading = tag("h2", text("span", f"{number}. {name}") + marks)
    return tag("section", heading + body, id=f"task-{number}", data_splitlab=task.kind)


def _remarks(result: Result) -> str:
    """What a person has said, or why there is no verdict."""
    remark = ""
    if result.answer is None:
        remark = say("Not answered.")
    elif result.marks is None:
        remark = say("Your instructor has yet to mark this.")
    comment = text("div", say("Comment"), "kind") + text("div", result.comment, "typed")
    return (remark and text("p", remark, "remark")) + (
        result.comment and tag("div", comment, class_="comment")
    )


def _quiz(result: Result) -> str:
    spec = result.task.spec
    quiz, is_answered = Quiz(spec), result.answer is not None and result.fits
    if result.answer is not None and is_answered:
        quiz.restore(result.answer)
    if "rubric" in spec:  # a field would hide the end of a long essay
        essay = quiz.answer.given and text("blockquote", quiz.answer.given, "typed")
        body = essay + _remarks(result) + quiz.answer.key()
    elif is_answered:
        body = tag("fieldset", quiz.answer.markup(judged=True, revealed=True), disabled=True)
        if result.marking.is_incomplete():
            body += reason(escape(say("Ticked only some of the right choices.")), False)
    else:
        body = _remarks(result) + quiz.answer.key()
    question = tag("div", spec["question"], class_="sl-quiz-question", id=question_id(spec))
    return question + body + _solution(say("Worked solution"), spec.get("solution", ""))


def _exercise(result: Result) -> str:
    body = ""
    if result.answer and result.fits:
        code = result.answer["code"]
        shown = listing(code) if len(code) <= MAX_HIGHLIGHTED else text("pre", code)
        body = tag("div", shown, class_="code")
    if result.marking.share is not None:
        body += "".join(map(_check, result.marking.findings))
    solution = _solution(say("One solution"), result.task.spec["solution_markup"])
    return body + _remarks(result) + solution


def _check(finding: Finding) -> str:
    given = finding.given and escape(say("Your code gave:")) + " " + text("code", finding.given)
    lines = [tag("div", line) for line in (finding.label, given, finding.advice) if line]
    return reason("".join(lines), finding.share == 1)


def _challenge(result: Result) -> str:
    task, is_met = result.task, result.marking.is_right()
    body = text("div", task.title, "sl-quiz-question")
    if result.answer is not None and result.fits:
        verdict = say("Your work meets the goal.") if is_met else say("Your work misses the goal.")
        body += picture_of(task, result.answer) + reason(escape(verdict), is_met)
    body += _remarks(result)
    if "goal" in task.spec and not is_met:
        solved = picture_of(task, {"state": task.spec["goal"]["solution"]})
        body += _solution(say("One solution"), solved)
    return body


def _solution(heading: str, markup: str) -> str:
    return markup and tag("div", text("div", heading, "kind") + markup, class_="sl-quiz-solution")
