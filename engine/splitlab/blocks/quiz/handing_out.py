"""A quiz as a page to hand in holds it. Nothing here depends on what is right."""

from __future__ import annotations

from typing import Any

from splitlab.authoring.block import BlockError
from splitlab.blocks.quiz.blank_options import BlankOptions
from splitlab.blocks.quiz.blanks_options import each_blank
from splitlab.blocks.quiz.choice_options import arranged
from splitlab.blocks.quiz.options import QuizBlock

Json = dict[str, Any]
# Only what is listed is copied. The widget gets the other keys that it reads empty.
ASKED = {
    "choices": (),
    "typed": (),
    "blanks": ("columns", "rows", "keys"),
    "build": (
        *("columns", "targets", "weights", "settings", "classes", "names"),
        *("rules", "gains", "tolerance"),
    ),
    "essay": ("lines",),
}
EMPTY = {"predict": False, "why": "", "solution": ""}


def without_answer(spec: Json, quiz: QuizBlock, data: str) -> Json:
    """`data` names all that the variant has drawn."""
    if quiz.predict:
        raise BlockError("A prediction shows its answer, so it cannot be handed in.", "predict")
    keys = ("id", "form", "question", "marks", *ASKED[spec["form"]])
    public = {key: spec[key] for key in keys if key in spec} | EMPTY
    if data and not quiz.essay:
        public["data"] = data
    if quiz.choices:
        public |= _choices(spec, quiz)
    elif quiz.blanks:
        pairs = zip(spec["blanks"], each_blank(quiz.blanks))
        public["blanks"] = [_blank(blank, own, quiz.tolerance) for blank, own in pairs]
    elif spec["form"] == "typed":
        public |= _blank(spec, quiz, None)
    return public


def _choices(spec: Json, quiz: QuizBlock) -> Json:
    """Shuffled by their texts, as a shuffle by places could be undone, and authors tend to write
    the right choice first."""
    if spec["several"] and not quiz.several:
        message = "Tick boxes would tell that several choices are right. Write `several: true`."
        raise BlockError(message, "choices")
    places = order = spec["order"]
    if quiz.order == "shuffled":
        places = arranged(quiz.choices or [], spec["keys"].__getitem__)
    return {
        "choices": [
            {"text": spec["choices"][p]["text"], "right": False, "why": ""} for p in places
        ],
        "keys": [spec["keys"][place] for place in places],
        "order": sorted(order),
        "several": spec["several"],
        "by_text": quiz.order == "shuffled",
    }


def _blank(spec: Json, options: BlankOptions, tolerance: float | None) -> Json:
    """The default tolerance would tell whether the answer is whole, and how small it is."""
    public: Json = {key: spec[key] for key in ("label", "marks", "unit") if key in spec}
    public |= {"why": "", "mistakes": []}
    if "words" in spec:
        return public | {"words": [], "fold": {}}
    is_stated = options.tolerance is not None or tolerance is not None
    return public | {"answer": 0, "tolerance": spec["tolerance"] if is_stated else 0}
