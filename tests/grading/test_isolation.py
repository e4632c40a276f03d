import pytest

from splitlab.grading.grader import grade

IMPORTS = "import builtins, decimal, math, os, random, sys, warnings\nimport numpy as np\n"


def value_of(code):
    report = grade({"code": IMPORTS + code, "setups": ["rows = [1]"]})
    assert report["error"] is None
    return report["value"]


@pytest.mark.parametrize(
    ("change", "probe"),
    [
        ("left_over = 1", "'left_over' in dir()"),
        ("rows.append(2)", "rows"),
        ("math.pi = 3", "math.pi"),
        ("del math.e", "math.e"),
        ("np.log2 = np.log", "np.log2(8)"),
        ("np.linalg.norm = None", "np.linalg.norm([3, 4])"),
        ("np.extra = 1", "hasattr(np, 'extra')"),
        ("builtins.round = None", "round(1.5)"),
        ("__builtins__['abs'] = None", "abs(-1)"),
        ("sys.modules['math'] = sys", "math.__name__"),
        ("sys.stdout = None", "sys.stdout is None"),
        ("sys.path.append('x')", "'x' in sys.path"),
        ("sys.setrecursionlimit(5000)", "sys.getrecursionlimit()"),
        ("np.set_printoptions(precision=1)", "np.array([0.123])"),
        ("np.seterr(all='raise')", "np.geterr()"),
        ("decimal.getcontext().prec = 2", "decimal.Decimal(1) / 3"),
        ("warnings.simplefilter('error')", "warnings.warn('careful')"),
        ("os.environ['LEFT_OVER'] = '1'", "os.getenv('LEFT_OVER')"),
        ("open('note.txt', 'w').close()", "os.listdir()"),
        ("os.chdir('..')", "os.listdir()"),
    ],
)
def test_nothing_leaks_into_the_next_run(change, probe):
    before = value_of(probe)
    value_of(change)
    assert value_of(probe) == before


@pytest.mark.parametrize("module", ["random", "np.random"])
def test_a_seed_does_not_outlive_its_run(module):
    seeded = value_of(f"{module}.seed(1)\n{module}.random()")
    value_of(f"{module}.seed(1)")
    assert value_of(f"{module}.random()") != seeded


def test_the_grader_survives_code_that_breaks_what_it_needs():
    grade({"code": IMPORTS + "builtins.len = builtins.isinstance = np.ndarray = os.chdir = None"})
    assert value_of("len(np.ones(2))") == "2"
