"""A lesson to hand in, its class's files, and the command's results."""

import csv
import io
import json
import zipfile
from pathlib import Path

from splitlab.saved_work.hand_in_file import HandInFile
from splitlab.saved_work.student import Student

QUIZZES = """\
---
hand_in: true
---
# Homework 1

```quiz
id: sum
question: What is one and one?
answer: 2
marks: 2
mistakes:
  - {answer: 11, why: That writes them side by side.}
why: Count them.
solution: One, and then two.
```

```quiz
id: end
question: What ends a branch?
word: leaf
why: Nothing grows from it.
```
"""
ESSAY = """
```quiz
id: why
question: Why does a tree stop growing?
essay: true
marks: 3
rubric: |
  - Its leaves are pure.
  - No question is left.
```
"""
ZH = """\
# 作业一

```quiz
id: sum
question: 一加一等于几？
mistakes:
  - why: 这是把它们并排写了。
why: 数一数。
solution: 先一，后二。
```

```quiz
id: end
question: 树枝的末端是什么？
word: 叶子
why: 它不再生长。
```
"""


def typed(given):
    return (
        given if isinstance(given, dict) else {"given": given, "checked": False, "revealed": False}
    )


def file_of(name, number, saved=1, variant=0, language="en", page="lessons/lesson", **answers):
    answers = {block: typed(given) for block, given in answers.items()}
    student = Student(name, number, f"browser of {name}")
    return HandInFile("Test", page, language, student, variant, saved, answers).text().encode()


def hand_in(path, name, number, **rest):
    path = Path("in", path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(file_of(name, number, **rest))
    return path


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def rows_in(name):
    with Path("out", name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def column(name):
    return {row["student"]: row[name] for row in rows_in("marks.csv")}


def feedback_of(student):
    return Path("out", column("feedback")[student]).read_text("utf-8")


def save_rows(name, rows, encoding="utf-8-sig", **dialect):
    with Path("out", name).open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)


def all_results():
    return {str(path): path.read_bytes() for path in Path("out").rglob("*") if path.is_file()}


def edit(path, change):
    data = json.loads(Path(path).read_bytes())
    change(data)
    Path(path).write_text(json.dumps(data))
