"""A quiz in a lab. An essay is written in the notebook; any other is practice, in the page."""

from __future__ import annotations

from dataclasses import replace

from splitlab.authoring.block import Built, Context
from splitlab.blocks.quiz.options import QuizBlock
from splitlab.drawing.markup import escape, tag
from splitlab.ui.marks import marks_text
from splitlab.words import say


class LabQuiz(QuizBlock):
    def build(self, context: Context) -> Built:
        built = replace(super().build(context), counted=False)
        if self.essay:
            return replace(built, still=self._still())
        if "marks" in context.origin().written:
            remedy = "Remove `marks`, or make it an essay or an exercise."
            context.report(f"In a lab this quiz is practice, and earns nothing. {remedy}", "marks")
        return built

    def heading(self) -> str:
        return self.title or say("Question")

    def _still(self) -> str:
        marks = tag("span", escape(marks_text(self.marks) if self.marks else ""))
        heading = tag("div", tag("b", escape(self.heading())) + marks, class_="sl-heading")
        where = tag("p", escape(say("Write your answer in the notebook.")), class_="sl-lab-note")
        question = tag("div", tag("div", self.question) + where, class_="sl-lab-question")
        return tag("div", heading + question, class_="sl-lab-cell")
