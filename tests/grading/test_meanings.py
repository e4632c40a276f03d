"""Python words its errors differently from one release to the next, so both runtimes are asked."""

import json

import pytest

from splitlab.grading.meanings import meaning
from tests.support.runtimes import run_python

SETUP = "import math\nimport numpy as np\ny = np.array([1, 0, 1])\ndef f(a): pass"
ERRORS = {
    "if y:\npass": "next line must be indented",
    "a = 1\n  b = 2": "does not fit the lines",
    "for a in y\n  pass": "colon is missing",
    "print((1)": "no partner",
    "print('a)": "quotation mark",
    "if y = 1: pass": "To compare",
    "return 1": "outside every function",
    "1 +* 2": "cannot read this line",
    "def g(): n += 1\ng()": "n has no value yet",
    "totl": "Nothing is called totl",
    "1 / 0": "divided by zero",
    "y[0.5]": "must be an int",
    "y[np.array([])]": "must be an int",
    "[[1]][0, 0]": "must be an int",
    "y[0, 1]": "more indices",
    "y[y[:2] > 0]": "mask has 2 items",
    "y[3]": "past the end",
    "[][0]": "past the end",
    "{}['a']": "no key 'a'",
    "f(1) + 1": "is None",
    "[1].mean()": ".mean belongs to arrays",
    "np.lg2": "numpy has nothing called lg2",
    "f()": "each name in f(a)",
    "1 - [1]": "types int and list",
    "[1] < 1": "types list and int",
    "[1] * 0.5": "+ joins",
    "'a'()": "type str is called",
    "len(1)": "type int is used",
    "a, b = 1": "type int is used",
    "for a in 1: pass": "type int is used",
    "range(0.5)": "An int is needed",
    "math.log2(y)": "One number is needed",
    "if y > 0: pass": ".any()",
    "y + y[:2]": "shapes",
    "np.array([[1], []])": "shapes",
    "y.sum(axis=1)": "no such axis",
    "a, b = y": "number of names",
    "math.log2(0)": "logarithm of 0",
    "max([])": "no items",
    "np.argmax([])": "no items",
    "float('a')": "read as a number",
    "assert 0": "assert is false",
    "from math import lg": "nothing by that name",
    "2.0 ** 9999": "too large",
    "abs('a')": "of a type",
}


def test_pythons_guess_is_passed_on():
    summary = "NameError: name 'totl' is not defined. Did you mean: 'total'?"
    assert meaning(summary).endswith("this point. Did you mean total?")


@pytest.mark.parametrize("runtime", ["cpython", "pyodide"])
@pytest.mark.slow
def test_a_common_error_is_explained(runtime):
    source = f"""
        import json
        from splitlab.grading.grader import grade
        reports = [grade({{"code": code, "setups": [{SETUP!r}]}}) for code in {[*ERRORS]}]
        print(json.dumps([report["error"] for report in reports]))
    """
    errors = json.loads(run_python(source, runtime, numpy=True))
    assert [
        (e["summary"], e["meaning"])
        for e, words in zip(errors, ERRORS.values())
        if words not in e["meaning"] + e["advice"]
    ] == []
