"""Every exercise that Splitlab ships, read from its lesson and graded as the page would."""

import re
from functools import cache

import yaml

from splitlab.grading.grader import grade
from tests.support.courses import CHECKOUT
from tests.support.own_course import slug_of

PATTERNS = [
    "lessons/[0-9]*/*.md",
    "docs/*.md",
    "docs/manual/**/*.md",
    "engine/splitlab/starter/lessons/*.md",
]
FENCE = re.compile(r"^```exercise\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@cache
def exercises():
    """{"slug:id": options}, in the course's order."""
    found = {}
    for path in [path for pattern in PATTERNS for path in sorted(CHECKOUT.glob(pattern))]:
        page = slug_of(path)
        for text in FENCE.findall(path.read_text("utf-8")):
            options = yaml.load(text, yaml.CSafeLoader)
            if "starter" in options:
                found[f"{page}:{options['id']}"] = options | {"folder": path.parent}
    return found


def listed(value):
    return [value] if isinstance(value, str) else value


def used_by(name):
    page = name.partition(":")[0]
    uses = listed(exercises()[name].get("uses", []))
    direct = [used.replace("#", ":") if "#" in used else f"{page}:{used}" for used in uses]
    wanted = {*direct, *(further for used in direct for further in used_by(used))}
    return [other for other in exercises() if other in wanted]


def check(name, code, own=None, advised=True):
    """The report, with the author's `advice`. `own` holds the student's earlier code by name."""
    options, used = exercises()[name], {other: exercises()[other] for other in used_by(name)}
    every = [*used.values(), options]
    files = [each["folder"] / file for each in every for file in listed(each.get("files", []))]
    mistakes = [(c, m["advice"]) for m in options.get("mistakes", []) for c in listed(m["code"])]
    request = {
        "code": code,
        "tests": options.get("tests", ""),
        "solution": options.get("solution", ""),
        "setups": [each.get("setup", "") for each in every],
        "earlier": [
            {"title": n, "code": (own or {}).get(n, e["solution"]), "solution": e["solution"]}
            | {"is_borrowed": n.partition(":")[0] != name.partition(":")[0]}
            for n, e in used.items()
            if "tests" in e
        ],
        "files": {path.name: path.read_text("utf-8") for path in files},
        "mistakes": [code for code, _ in mistakes if advised],
        "diagnose": advised,
    }
    report = grade(request)
    return report | {"advice": "" if report["mistake"] is None else mistakes[report["mistake"]][1]}
