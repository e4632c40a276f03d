import gzip
import io
import json
import re
import zipfile
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest

import splitlab.blocks
from splitlab.assets.modules import Modules, PackingError, bytecode
from splitlab.assets.offline import write_offline
from splitlab.assets.site import RUNTIME, SiteAssets
from splitlab.ui.widget import create
from tests.support.probes import write_probes
from tests.widgets.playgrounds import spec_of


def needing(*names):
    return [SimpleNamespace(modules=lambda: list(names), takes_links=False)]


def packed(assets, name):
    is_pack = re.compile(rf"/{name}\.\w+\.bin$").search
    [content] = [content for path, content in assets.files().items() if is_pack(path)]
    return [path for path, _ in json.loads(gzip.decompress(content).partition(b"\n")[0])]


@pytest.fixture
def write_module(tmp_path, monkeypatch):
    """Writes splitlab.blocks.trial."""
    monkeypatch.setattr(splitlab.blocks, "__path__", [*splitlab.blocks.__path__, str(tmp_path)])
    return (tmp_path / "trial.py").write_text


def test_a_closure_follows_what_runs_in_the_page(write_module):
    write_module(
        "import js\n"
        "from splitlab.trees import runtime\n"
        "if TYPE_CHECKING:\n    from splitlab.saved_work.store import Store\n"
        "def later():\n    from splitlab.words import say\n"
        "def layout():\n    import splitlab.heap\n"
    )
    names = [module.name for module in Modules().closure(["splitlab.blocks.trial"])]
    wanted = ["splitlab", "blocks", "blocks.trial", "heap", "trees", "trees.runtime", "words"]
    assert [name.removeprefix("splitlab.") for name in names] == wanted


def test_bytecode_holds_nothing_that_is_only_for_types(write_module):
    write_module(
        "from __future__ import annotations\n"
        "from typing import TYPE_CHECKING\n"
        "if TYPE_CHECKING:\n    from splitlab.saved_work.store import Store\n"
        "def opened(store: Store): return 'kept'\n"
    )
    compiled = bytecode(Modules().find("splitlab.blocks.trial"))
    assert b"kept" in compiled
    assert not [name for name in (b"Store", b"TYPE_CHECKING", b"future") if name in compiled]


def test_an_edit_renames_the_pack_and_nothing_else_does(write_module):
    def pack_name(source):
        write_module(source)
        return SiteAssets("A").page("p", needing("splitlab.blocks.trial")).needs.code

    assert pack_name("x = 1") == pack_name("x = 1") != pack_name("x = 2")


def test_code_that_cannot_be_packed_is_named(write_module):
    write_module("x = [*a, *b]")
    with pytest.raises(PackingError, match=r"splitlab.blocks.trial\.py.*line 1"):
        SiteAssets("A").page("p", needing("splitlab.blocks.trial"))
    with pytest.raises(PackingError, match="does not exist"):
        SiteAssets("A").page("p", needing("splitlab.blocks.absent"))


def test_a_page_ships_only_what_its_blocks_need():
    assets = SiteAssets("A")
    assets.page("p", needing("splitlab.blocks.quiz.widget"))
    assert "splitlab/blocks/quiz/widget.mpy" in packed(assets, "page")
    assert not [path for path in assets.files() if "pyodide" in path or "editor" in path]


def test_the_blocks_down_to_the_first_tree_wait_for_no_other_code():
    quiz = needing("splitlab.blocks.quiz.widget")
    tree = [create("playground", spec_of())]
    exercise = needing("splitlab.blocks.exercise.widget", "splitlab.browser.bridges.exercise")
    alone = SiteAssets("A").page("p", quiz + tree)
    page = SiteAssets("A").page("p", quiz + tree + exercise)
    assert page.head("") == alone.head("")
    first, rest = page.needs.code
    assert first in page.wrap(tree[0], "r")
    assert rest not in page.wrap(tree[0], "r")


def test_the_worker_gets_sources_and_no_native_code():
    assets = SiteAssets("A")
    assets.page("p", needing("splitlab.browser.worker"))
    names = packed(assets, "splitlab") + packed(assets, "chardet")
    assert {"splitlab/grading/grader.py", "chardet/models/models.bin"} <= set(names)
    assert not [name for name in names if name.endswith((".so", ".pyd", ".pyc"))]


def test_what_pyodide_imports_as_it_starts_is_compiled_already():
    with gzip.open(next(RUNTIME.glob("worker/pyodide_library.*"))) as pack:
        files = {name: pack.read(size) for name, size in json.loads(pack.readline())}
    names = set(zipfile.ZipFile(io.BytesIO(files["python_stdlib.zip"])).namelist())
    assert {"typing.pyc", "asyncio/__init__.pyc", "dataclasses.pyc", "fractions.py"} <= names
    assert "typing.py" not in names


def test_the_style_sheet_suits_safari_16():
    assets = SiteAssets("A")
    css = assets.files()[assets.stylesheet].decode()
    assert css.count("user-select:") == 2 * css.count("-webkit-user-select:") > 0
    assert "scripting:enabled" not in css  # never true there: undo a rule under `scripting: none`


def test_a_spec_survives_its_attribute():
    spec = {"id": "one", "word": "no 花瓣 <&\">' &amp;\n"}
    widget, found = create("probe", spec), {}
    html = SiteAssets("A <&> B").page("p", [widget]).wrap(widget, "r1", "<pre>a\nb</pre>")
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.setdefault(tag, dict(attributes))
    parser.feed(html)
    assert json.loads(found["splitlab-block"]["data-spec"]) == spec
    assert found["splitlab-block"]["data-course"] == "A <&> B"
    assert "\n" not in html


def test_every_runtime_has_its_licence():
    text = SiteAssets("A").files()["assets/splitlab/licences.txt"].read_text("utf-8")
    for name in [
        "@pyscript/core",
        "MicroPython",
        "Pyodide",
        "CPython",
        "@codemirror/view",
        "morph",
    ]:
        assert name in text


def test_the_offline_list_follows_the_sites_content(tmp_path):
    def listing():
        write_offline(tmp_path)
        return json.loads((tmp_path / "splitlab-offline.json").read_text("utf-8"))

    write_offline(write_probes(tmp_path))
    assert not (tmp_path / "splitlab-offline.json").exists()
    for name in ["splitlab-offline.js", ".nojekyll", "a.js.map", "a.png"]:
        (tmp_path / name).write_text("a")
    first = listing()
    assert [name for name, _, _ in first["files"] if "/" not in name] == ["a.png", "index.html"]
    assert listing() == first
    (tmp_path / "a.png").write_text("b")
    assert listing()["release"] != first["release"]
