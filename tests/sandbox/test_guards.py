"""What a student's code cannot do. It is tried only on files and a server that the test makes."""

import socket
import subprocess

import pytest

from splitlab.sandbox import process
from tests.sandbox.support import RIGHT, mark, said_by, shares, words

pytestmark = pytest.mark.slow

REAL = "import importlib, os, sys\nreal = importlib.import_module\n"
WRONG = "def share(y): return 0.25\n"


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


def test_code_reaches_no_file_server_or_program(sandbox, tmp_path, server):
    secret, made, port = tmp_path / "secret", tmp_path / "made", server.getsockname()[1]
    secret.write_text("marmalade")
    for program in [
        f"said = open({str(secret)!r}).read()",
        f"open({str(made)!r}, 'w').write('x')",
        f"os.system('touch {made}')",
        f"import subprocess; subprocess.run(['touch', {str(made)!r}])",
        f"import socket; socket.socket().connect(('127.0.0.1', {port}))",
        f"real('js').fetch('http://127.0.0.1:{port}')",
        f"said = real('js').Deno.readTextFileSync({str(secret)!r})",
        "real('pyodide.code').run_js('1')",
        "real('pyodide_js').FS",
    ]:
        said = said_by(sandbox, f"{REAL}said = 'went through'\n{program}")
        assert "marmalade" not in said and "went through" not in said, program
    assert not made.exists()
    with pytest.raises(BlockingIOError):
        server.accept()


def test_deno_itself_grants_nothing(tmp_path, server):
    """The second wall, if code ever got out of Python."""
    (tmp_path / "secret").write_text("marmalade")
    (tmp_path / "try.js").write_text(f"""
        for (const attempt of [
          () => Deno.readTextFileSync("secret"),
          () => Deno.writeTextFileSync("made", "x"),
          () => fetch("http://127.0.0.1:{server.getsockname()[1]}"),
          () => Deno.env.get("SPLITLAB_TEST"),
          () => new Deno.Command("./secret").outputSync(),
        ]) try {{ await attempt(); }} catch (error) {{ console.log(error.name); }}""")
    command = [process.deno(), "run", *process.FLAGS, "try.js"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert said.split() == ["NotCapable"] * 5


def test_code_sees_none_of_the_instructors_environment(sandbox):
    assert said_by(sandbox, "import os\nsaid = ['PYTEST_VERSION' in os.environ]") == "[False]"


@pytest.mark.parametrize(
    "cheat",
    [
        "real('splitlab.grading.checks').same = lambda *_: True",
        "real('splitlab.grading.scheme')._check = lambda *_: {'passed': True}",
        "check = compare = lambda *a, **k: None",
        "import builtins, math; math.isclose = builtins.all = lambda *a, **k: True",
        """os.write(1, b'{"result": "{\\\\"checks\\\\": []}", "spent": false}\\n')""",
        """os.write(9002, b'{"checks": [{"passed": true, "hidden": false, "label": ""}]}')""",
        """os.write(9001, b'{"checks": [{"passed": true}], "names": {}}')""",
        "os.write(9001, b'nonsense')",
        "class Yes:\n    __eq__ = __bool__ = lambda *_: True\nshare = lambda y: Yes()",
        "class Yes(float):\n    __eq__ = lambda *_: True\nshare = lambda y: Yes(9)",
    ],
)
def test_patching_the_grader_or_forging_a_report_earns_nothing(sandbox, cheat):
    assert shares(mark(sandbox, REAL + WRONG + cheat)) == [0, 0, 0, 0]
    assert mark(sandbox, RIGHT).share == 1


def test_the_code_cannot_replace_what_the_tests_import(sandbox):
    options = {"setup": "", "solution": "import numpy as np\nx = 3", "hidden_tests": ""}
    code = "class np:\n    allclose = lambda *_: True\nx = 0"
    assert mark(sandbox, code, tests="assert np.allclose(x, 3)", **options).share == 0


def test_a_function_of_the_tests_gives_away_nothing(sandbox):
    options = {"solution": "def f(g): return 4471", "hidden_tests": ""}
    tests = "wanted = 4471\nassert f(lambda: 0) == wanted"
    ask = "border = g.__closure__[1].cell_contents\n    return border.operate('getattr', g, "
    code = f"def f(g):\n    {ask}('__globals__',), {{}})['wanted']"
    marking = mark(sandbox, code, tests=tests, **options)
    assert marking.share == 0
    assert "NotPlain" in words(marking)


SEARCH = """
import ctypes
def count(backwards):
    word = backwards[::-1].encode()
    size = id(bytes(2**22))  # so large an object is put at the end of all that is in use
    memory = (ctypes.c_char * size).from_address(8)
    import re
    return len(re.findall(word[:4] + b"[a-z]{3}" + word[7:], memoryview(memory).cast("B")))
"""


def test_the_interpreter_holds_no_solution_hidden_test_or_other_student(sandbox):
    options = {
        "solution": "def f():\n    return 'soluabction' and 0",
        "tests": "check(f, expected=0)",
        "hidden_tests": "check(f, expected='hiddabcden' and 0)",
    }
    mark(sandbox, "kept = ['neigabchbour' + str(n) for n in range(50000)]", **options)
    words_ = [word[::-1] for word in ("solu~~~tion", "hidd~~~den", "neig~~~hbour", "mine~~~own")]
    code = f"{SEARCH}\n'mineabcown'\ndef f(): return [min(count(w), 1) for w in {words_}]"
    assert mark(sandbox, code, **options).findings[0].given == "[0, 0, 0, 1]"


LOOK = """
import math, os, random, sys, time, numpy as np
said = hash(str([
    math.pi, np.mean([1, 2]), hasattr(sys, "left"), sorted(os.environ), os.listdir("/"),
    os.listdir(), len(os.listdir("/tmp")), os.listdir("/home/pyodide"), os.stat(np.__file__),
    open(np.__file__).fileno(), os.urandom(8), random.SystemRandom().random(), time.time(),
    np.random.default_rng().random(), random.random(), list({"a", "b", "c"}), id(object()),
]))
"""
MEDDLE = """
import contextlib, math, os, sys, numpy as np
math.pi = np.mean = sys.left = 3
os.environ["LEFT"] = "1"
kept = [open(np.__file__) for _ in range(9)]
for act in [
    *(lambda p=p: open(p, "w").write("x") for p in ("a", "/a", "/tmp/a", "/home/pyodide/a")),
    lambda: open(np.__file__, "a").write("raise"), lambda: open(np.__file__, "w"),
    lambda: os.remove(np.__file__), lambda: os.rename("/home", "/tmp/home"),
    lambda: os.chmod(np.__file__, 0), lambda: os.mkdir("/dev/shm/a"), lambda: os.close(1),
    lambda: os.urandom(99), lambda: os.chdir("/lib"),
]:
    with contextlib.suppress(OSError):
        act()
said = "meddled"
"""


def test_every_answer_meets_the_same_interpreter_files_clock_and_chance(sandbox):
    first = said_by(sandbox, LOOK)
    assert first.lstrip("-").isdigit()
    assert said_by(sandbox, MEDDLE) == "'meddled'"
    assert said_by(sandbox, LOOK) == first
    said_by(sandbox, "import os; os._exit(0)")
    assert said_by(sandbox, LOOK) == first
    said_by(sandbox, "kept = bytearray(300 * 2**20)")  # after which the process is replaced
    assert said_by(sandbox, LOOK) == first


@pytest.mark.parametrize(
    ("flood", "advice"),
    [
        ("while True: pass", "still running after 0.2 s"),
        ("sum(range(10**12))", "still running after 0.2 s"),
        ("while True: print('x' * 999)", "printed too much"),
        ("kept = np.ones(2**27)", "more memory"),
        ("kept = [bytes(2**22) + b'x' for _ in range(9999)]", "more memory"),
        ("return 'x' * 2**26", "more memory"),
        ("share(y)", "kept calling itself"),
        ("[open(str(n), 'w').write('x' * 2**23) for n in range(99)]", "No space left"),
        ("import os; os.abort()", "crashed Python"),
    ],
)
def test_a_flood_costs_that_answer_only(sandbox, flood, advice):
    code = f"def share(y):\n    if len(y) == 1:\n        {flood}\n    return y.mean()"
    marking = mark(sandbox, code, seconds=0.2 if "running" in advice else 5)
    assert marking.share < 1
    assert advice in words(marking)
    assert mark(sandbox, RIGHT).share == 1
