"""A term of homework at random: two browsers, their files, and an author who keeps editing.

The model is a list of what the student answered. Nothing may lower a mark but a real change of the
problem, and no answer may show under other data or beside another choice.
"""

import random
from pathlib import Path

import pytest

from splitlab.commands.gradebook import Gradebook, every_task, versions_in
from splitlab.commands.hand_ins import HandIn
from splitlab.course.building import BuildCache
from splitlab.course.course import Course
from splitlab.saved_work.joining import move
from splitlab.saved_work.progress import all_work
from splitlab.saved_work.progress_file import ProgressFile, read_progress
from splitlab.saved_work.standing import Standing
from splitlab.saved_work.student import Student
from splitlab.saved_work.variants import DEALT, deal_of, dealt, variant_page
from splitlab.ui.outline import tasks_in
from tests.course.support import write_files
from tests.course.test_variants import rows_of
from tests.saved_work.classroom import Browser
from tests.support.homework import weather

MARKS = {"gain": 3, "root": 2, "unit": 1}
LESSON = """\
---
variants: {count}
formerly: {former}
---
# Homework

```explorer
id: t
data: weather.csv
target: play
sample: 8
sample_seed: {seed}
show_only: data
expect: {{baseline: {{max: 0.9}}}}
```

```quiz
id: gain
question: What is gained{wording}?
answer: "{{{{ t.gain }}}}"
tolerance: {tolerance}
why: Subtract.
mistakes: {mistakes}
marks: 3
```

```quiz
id: root
question: Which column{wording}?
marks: 2
choices: [{root}]
```

```quiz
id: unit
question: Which unit{wording}?
choices: [{unit}]
```
"""


class Author:
    """A choice is known by its first word. One choice of each quiz gets reworded: if two swapped
    choices both were, nobody could tell that from a change of the right answer."""

    def __init__(self, folder, chance):
        self.folder, self.chance, self.cache = folder, chance, BuildCache()
        self.choices = {"root": ["sky", "wind", "heat"], "unit": ["bits", "rows", "metres"]}
        self.reworded = [chance.choice(names) for names in self.choices.values()]
        self.right, self.names = "bits", ["homework"]
        self.values = {"count": 4, "seed": 0, "wording": "", "tolerance": 0.001, "mistakes": []}
        self.publish()

    def edit(self):
        chance, values = self.chance, self.values
        kind = chance.choice(
            ["mistake", "tolerance", "words", "swap", "swap", "count", "name", "real"]
        )
        if kind == "mistake":
            values["mistakes"].append({"answer": round(chance.random() / 2, 2), "why": "No."})
        elif kind == "tolerance":
            values["tolerance"] *= 3
        elif kind == "words":
            values["wording"] += " here"
        elif kind == "swap":
            chance.shuffle(chance.choice(list(self.choices.values())))
        elif kind == "count":
            values["count"] = chance.randint(2, 5)
        elif kind == "name":
            Path(self.folder, f"{self.page}.md").unlink()
            self.names.append(f"homework-{len(self.names)}")
        elif chance.random() < 0.5:
            values["seed"] += 1
        else:
            self.right = chance.choice(self.choices["unit"])
        self.publish()

    def publish(self):
        def choice(quiz, name):
            text = name + self.values["wording"] * (name in self.reworded)
            right = name == self.right if quiz == "unit" else f"{{{{ t.root.column == '{name}' }}}}"
            return f'{{text: {text}, right: "{right}", why: So.}}'

        lists = {q: ", ".join(choice(q, name) for name in own) for q, own in self.choices.items()}
        self.page = f"lessons/{self.names[-1]}"
        text = LESSON.format(**self.values, **lists, former=self.names[:-1])
        write_files(self.folder, {f"{self.page}.md": text, "lessons/weather.csv": weather()})
        edition = Course(self.folder, self.cache).render()
        self.variants = edition.pages[f"{self.page}.md"].variants
        self.tasks = tasks_in([page.as_json() for page in edition.outline("index.md")])

    def problem(self, variant, quiz):
        """None in a variant that has gone."""
        if variant <= len(self.variants):
            return self.right if quiz == "unit" else rows_of(self.variants[variant - 1])
        return None


class Computer(Browser):
    def __init__(self):
        super().__init__()
        self.passes = []  # variant, quiz, problem
        self.answers = []  # variant, quiz, data, answer

    def own_variant(self, author, chance):
        """As `web/variants.js` does, also where a host names one."""
        pages, count = author.tasks[0].pages(), len(author.variants)
        own = [k for k in dealt(pages, [all_work(self.store)]) if k <= count]
        if own and chance.random() < 0.85:
            return chance.choice(own)
        variant = chance.randint(1, count)
        before = dealt(pages[:1], [all_work(self.store)])
        self.store.put(author.page, DEALT, deal_of([*before, variant]))
        return variant

    def work(self, author, chance):
        variant, quiz = self.own_variant(author, chance), chance.choice(list(MARKS))
        task = next(task for task in author.tasks if task.spot[1] == quiz).in_variant(variant)
        move(self.store, task.formerly, task.spot)
        page = author.variants[variant - 1]
        tab = self.open(page.blocks[quiz], variant_page(author.page, variant))
        data = None if quiz == "unit" else rows_of(page)
        for _ in range(2):
            if tab.widget.answer.given:
                assert (variant, quiz, data, given_in(tab)) in self.answers
            if chance.random() < 0.3 and tab.keeper.other():
                tab.keeper.switch()
        spec, right = tab.widget.spec, chance.random() < 0.7
        if "choices" in spec:
            places = [at for at, each in enumerate(spec["choices"]) if each["right"] == right]
            tab.act("enter", f"{chance.choice(places)}:on")
        else:
            tab.act("enter", f"{spec['answer']:.6f}" if right else "99")
        self.answers.append((variant, quiz, data, given_in(tab)))
        if chance.random() < 0.85:
            tab.act("check")
            self.passes += [(variant, quiz, author.problem(variant, quiz))] * right

    def file(self, author, chance):
        """By a clock that may be anywhere."""
        student, clock = Student("Ada", "1"), chance.randrange(10**12)
        return ProgressFile("Test", student, clock, author.tasks, all_work(self.store)).text()

    def marks(self, author):
        standing = Standing(self.store, author.tasks)
        standing.read()
        return sum(t.marks for t in author.tasks if standing.states[t.spot] == "passed")


def given_in(tab):
    given, spec = tab.widget.answer.given, tab.widget.spec
    return spec["choices"][given[0]]["text"].split()[0] if "choices" in spec else given


def best(passes):
    quizzes = [{quiz for own, quiz, _ in passes if own == variant} for variant in range(1, 6)]
    return max(sum(MARKS[quiz] for quiz in each) for each in quizzes)


def bounds(author, passes):
    """A real change may leave the same answer right, and the pass then stands too."""
    standing = [each for each in passes if author.problem(*each[:2]) in (None, each[2])]
    return best(standing), best(passes)


def graded(texts, tasks):
    hand_ins = [HandIn(Path("file"), read_progress(text)) for text in texts]
    book = Gradebook(tasks or every_task(versions_in(hand_ins)), bool(tasks))
    return dict(zip(book.header(), book.row(hand_ins), strict=True))["marks"]


@pytest.mark.parametrize("seed", range(12))
def test_nothing_lowers_a_mark_but_a_real_change(tmp_path, seed):
    chance = random.Random(seed)
    author, computers = Author(tmp_path, chance), [Computer(), Computer()]
    for _ in range(60):
        one, other = chance.sample(computers, 2)
        step = chance.random()
        if step < 0.2:
            author.edit()
        elif step < 0.3:
            one.import_file(other.file(author, chance))
            one.passes, one.answers = one.passes + other.passes, one.answers + other.answers
            one.passes, one.answers = distinct(one.passes), distinct(one.answers)
        else:
            one.work(author, chance)
        low, high = bounds(author, one.passes)
        assert low <= one.marks(author) <= high
        low, high = bounds(author, one.passes + other.passes)
        files = [each.file(author, chance) for each in computers]
        assert low <= graded(files, author.tasks) == graded(files, None) <= high


def distinct(items):
    return list({repr(item): item for item in items}.values())
