"""How a lab's page differs from a lesson's."""

from __future__ import annotations

from splitlab.authoring.block import Block
from splitlab.course.parsing.script import Script
from splitlab.drawing.markup import escape, tag
from splitlab.words import say

RIVALS = {
    "hand_in": "A lab is handed in as its notebook. Remove `hand_in`.",
    "variants": "A lab has one notebook for all students. Remove `variants`.",
}


def is_lab(script: Script, is_lesson: bool) -> bool:
    if not script.switch("lab", is_lesson):
        return False
    for name, message in RIVALS.items():
        if script.head and script.meta.get(name):
            script.report(script.head.line_of((name,)), message)
    return True


def class_in_lab(kind: str) -> type[Block] | None:
    """For the kinds whose tasks move to the notebook."""
    from splitlab.blocks.exercise.in_lab import LabExercise
    from splitlab.blocks.quiz.in_lab import LabQuiz

    classes: dict[str, type[Block]] = {"exercise": LabExercise, "quiz": LabQuiz}
    return classes.get(kind)


def notebook_uri(uri: str) -> str:
    """Beside the page. nbgrader knows a notebook by this name."""
    return uri.removesuffix(".md") + ".ipynb"


def offer(address: str) -> str:
    link = tag("a", escape(say("Download the notebook")), href=address, download=True)
    about = say("One file, with its data. It opens in JupyterLab, VS Code or Colab.")
    content = link + " " + tag("span", escape(about))
    return tag("p", content, class_="sl-lab-offer no-slide", data_search_exclude=True)
