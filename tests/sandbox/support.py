from textwrap import dedent

from splitlab.sandbox import Answer

RIGHT = "def share(y):\n    return y.mean()\n"
SHARE = {
    "setup": "import numpy as np",
    "solution": RIGHT,
    "tests": """\
        check(share, np.array([1, 0]), expected=0.5)
        assert share(np.array([1])) == 1, "All are ones."
        """,
    "hidden_tests": """\
        check(share, np.array([1, 1, 1, 0]), expected=0.75)
        compare(share, lambda rng, size: np.array(rng.choices([0, 1], k=size)))
        """,
}


def spec_of(**options):
    blank = dict.fromkeys(["title", "starter", "setup", "tests", "hidden_tests"], "")
    empty = {"hints": [], "uses": [], "mistakes": [], "messages": {}, "names": {}, "files": {}}
    texts = {name: dedent(value) for name, value in options.items() if isinstance(value, str)}
    return {"id": "task", "latest": False, "seconds": 5, **blank, **empty, **options, **texts}


def mark(sandbox, code, **options):
    return sandbox.mark(Answer(spec_of(**SHARE | options), dedent(code)))


def shares(marking):
    return [finding.share for finding in marking.findings]


def words(marking):
    return " ".join(f"{each.label} {each.given} {each.advice}" for each in marking.findings)


def said_by(sandbox, program):
    """What a student's program leaves in `said`, as the feedback on an open check shows it."""
    options = {"solution": "def tell(): return 0", "tests": "check(tell, expected=0)"}
    code = dedent(program) + "\ndef tell(): return said"
    return mark(sandbox, code, hidden_tests="", **options).findings[0].given
