"""The manual's examples, run as a notebook in a real kernel."""

import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from jupyter_client.manager import KernelManager

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_the_manuals_examples_run_and_a_model_shows_as_its_picture(tmp_path):
    cells = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/manual/reference/python.md").read_text(), re.S
    )
    shutil.copy(ROOT / "lessons/data/penguins.csv", tmp_path)
    # The claims in the examples' comments are checked too.
    cells = [re.sub(r"(?m)^(\S.*?)  # == (.*)$", r"assert (\1) == \2", cell) for cell in cells]
    assert sum(cell.count("assert") for cell in cells) >= 3
    manager, messages = KernelManager(transport="ipc", ip=str(tmp_path / "k")), []
    manager.start_kernel(cwd=tmp_path)
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(120)
        for cell in cells:
            reply = client.execute_interactive(cell, output_hook=messages.append, timeout=120)
            assert reply["content"]["status"] == "ok", (cell, reply["content"].get("evalue"))
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    first, *_, last = [m["content"]["data"] for m in messages if m["msg_type"] == "execute_result"]
    for shown in (first, last):
        assert "flipper_length_mm" in "".join(
            ElementTree.fromstring(shown["image/svg+xml"]).itertext()
        )
    assert first["text/plain"] == "<A tree with 4 leaves, predicting 'species'>"
    assert (tmp_path / "tree.pdf").read_bytes().startswith(b"%PDF")
