"""A small lab that uses every part of one, and needs nothing but a kernel."""

import nbformat

from tests.support.courses import write_course

SECRETS = ("SOLVED", "HIDDEN_", "RUBRIC", "MISTAKEN")
STARTER = "def mean(values):\n    ...\n\n\nanswer = ...\nprint(answer + 1)"
SOLUTION = "def mean(values):  # SOLVED\n    return sum(values) / len(values)"
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
LAB = """\
---
lab: true
---

# Means {#top}

The mean is $\\bar x$, as [the home page](../docs/index.md) says. ![A dot](dot.svg)

!!! tip "Mind"

    A tree has {{ tree.leaves }} leaves.

```playground
id: tree
points: {a: [[1, 1], [2, 2]], b: [[8, 8], [9, 9]]}
```

```quiz
id: guess
question: Is $x^2$ negative?
choices:
  - {text: Never, right: true, why: SQUARED}
  - {text: Always, why: Try one.}
```

## The code

```exercise
id: load
files: 身高 'cm'.csv
setup: import csv
starter: |
  heights = [float(row[0]) for row in csv.reader(open("身高 'cm'.csv"))]
```

```exercise
id: mean
title: The mean
marks: 3
starter: |
  def mean(values):
      ...


  answer = ...
  print(answer + 1)
solution: |
  def mean(values):  # SOLVED
      return sum(values) / len(values)
tests: |
  import warnings; warnings.warn("as libraries do")
  assert mean(heights) == 2, "Add them, then divide."
  len(heights) - 2
hidden_tests: |
  HIDDEN_VALUES = [1, 2, 9]
  assert mean(HIDDEN_VALUES) == 4
hints: Use `sum`.
mistakes:
  - code: "def mean(values): return sorted(values)[1]  # MISTAKEN"
    advice: That is the MISTAKEN median.
```

```quiz
id: 为什么
essay: true
marks: 2
question: Why divide?
rubric: RUBRIC, as in [the key](key.txt).
```
"""
TRANSLATION = """\
# 均值 {#top}

见[首页](../docs/index.md)。

```playground
id: tree
```

```quiz
id: guess
question: $x^2$ 是负数吗？
choices: [{text: 不是, why: 平方。}, {text: 是, why: 试一试。}]
```

```exercise
id: load
```

```exercise
id: mean
title: 均值
hints: 用 `sum`。
messages: {"Add them, then divide.": 先求和，再除以 "个数"。}
mistakes: [{advice: 那是中位数。}]
```

```quiz
id: 为什么
question: 为什么要除？
rubric: 评分标准。
```
"""
FILES = {
    "lessons/身高 'cm'.csv": "1\r\n2\r\n3\r\n",
    "lessons/dot.svg": PICTURE,
    "lessons/key.txt": "RUBRIC",
    "lessons/zh/means.md": TRANSLATION,
}


def lab_course(folder, text=LAB, files=FILES, **config):
    return write_course(folder, {"means": text}, files, **config)


def read_notebook(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return notebook


def cell_of(notebook, grade_id):
    ids = [cell.metadata.get("nbgrader", {}).get("grade_id") for cell in notebook.cells]
    return notebook.cells[ids.index(grade_id)]


def text_of(notebook):
    return "\n".join(cell.source for cell in notebook.cells)
