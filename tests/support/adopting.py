"""A small stand-in for the installed course, in two releases, and courses that adopt from it."""

from splitlab.course.parsing import installed
from tests.course.support import quiz, write_files
from tests.support.courses import write_course

NUMBERED = {"plugins": ["search", {"splitlab": {"numbered": True}}]}
TABLE = "```explorer\nid: table\ndata: ../data/t.csv\ntarget: c\n```\n"


def chinese_quiz(name):
    return f"```quiz\nid: {name}\nquestion: 一加一？\nwhy: 数一数。\n```\n"


FIRST_RELEASE = {
    "lessons/data/t.csv": "a,c\n1,p\n2,q\n",
    "lessons/data/CREDITS.txt": "Made up.\n",
    "lessons/images/cap.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "lessons/1-cuts/01-cuts.md": "---\ndescription: Ours.\nformerly: 00-start\n---\n\n# Cuts\n\n"
    "![A cap](../images/cap.svg) It has {{ table.leaves }} leaves. See [how\n"
    f"deep](02-depth.md#limits).\n\n{TABLE}\n{quiz('one')}\n{quiz('moves')}",
    "lessons/zh/1-cuts/01-cuts.md": "# 切分\n\n"
    "![菌盖](../images/cap.svg)见[深度](02-depth.md)。\n\n"
    f"```explorer\nid: table\n```\n\n{chinese_quiz('one')}\n{chinese_quiz('moves')}",
    "lessons/1-cuts/02-depth.md": "---\nbuilds_on: [cuts]\n---\n\n# Depth\n\n## Limits\n\n"
    + quiz("two", "As in [Cuts](01-cuts.md), what is one and one?"),
    "docs/glossary.md": "# Glossary\n\n"
    "cut\n: A question. [Lesson 1](../lessons/1-cuts/01-cuts.md)\n\n"
    "depth\n: A count. [Lesson 2](../lessons/1-cuts/02-depth.md#limits)\n",
}
# Cuts is renamed and gains a quiz. One of its blocks gets another id, and one moves to Depth.
SECOND_RELEASE = {
    "lessons/data/t.csv": FIRST_RELEASE["lessons/data/t.csv"],
    "lessons/data/CREDITS.txt": "Made up.\n",
    "lessons/1-cuts/01-splits.md": "---\nformerly: [00-start, 1-cuts/01-cuts]\n---\n\n# Splits\n\n"
    f"{TABLE}\n{quiz('added')}\n" + quiz('first\nformerly: "#one"'),
    "lessons/1-cuts/02-depth.md": f"# Depth\n\nSee [it](01-splits.md).\n\n{quiz('two')}\n"
    + quiz("moves\nformerly: 1-cuts/01-cuts#moves"),
}
UNNAMED_QUIZ = quiz(question="My own?").replace("id: sum\n", "")


def install(monkeypatch, folder, files):
    monkeypatch.setattr(installed, "ROOT", write_files(folder, files))


def adopting(name, below="", front=""):
    return f"---\nfrom: splitlab/{name}\n{front}---\n{below}"


def adopt(folder, lessons, files=None, **config):
    return write_course(folder, lessons, files, **NUMBERED | config)
