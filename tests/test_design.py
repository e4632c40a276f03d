"""What the architecture page promises to the next maintainer."""

import re
import textwrap
from graphlib import TopologicalSorter

import grimp

from tests.support.courses import CHECKOUT
from tests.support.runtimes import run_python


def test_no_two_files_import_each_other_even_for_types_or_by_way_of_others():
    graph = grimp.build_graph("splitlab", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 100


def test_the_manuals_new_control_needs_only_its_file_and_its_line(tmp_path):
    manual = (CHECKOUT / "docs/manual/architecture.md").read_text("utf-8")
    (tmp_path / "opacity.py").write_text(
        "from splitlab.experiment.setting import Setting\n"
        "from splitlab.ui.features import PLOT\n"
        "from splitlab.ui.setting_controls import Slider\n"
        "from splitlab.words import say\n" + re.search(r"```python\n(.*?)```", manual, re.S)[1]
    )
    program = f"""
        import splitlab.features.registry as registry
        import splitlab.features
        splitlab.features.__path__.append({str(tmp_path)!r})
        registry.FEATURES += "opacity.Opacity"

        from splitlab.blocks.playground.options import PlaygroundBlock
        from splitlab.ui.widget import create
        widget = create("playground", PlaygroundBlock(id="p", opacity=80).build(None).spec)
        print('value="80"' in widget.parts()["toolbar"])
        widget.act("step", "opacity.set:30")
        widget.act("source.copy")
        print(widget.snapshot(), "opacity: 30" in widget.requests[-1][1][0])
        try:
            widget.restore({{"state": {{"opacity": 101}}}})
        except ValueError as error:
            print(error)
    """
    assert run_python(textwrap.dedent(program), "cpython").splitlines() == [
        "True",
        "{'state': {'opacity': 30}} True",
        "`opacity` must be a whole number from 0 up to 100",
    ]
