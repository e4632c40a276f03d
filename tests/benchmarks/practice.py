"""The entropy block's drag, a progress file's export and import, and `splitlab grades`."""

import json
import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from splitlab.saved_work.progress import Task
from splitlab.saved_work.progress_file import ProgressFile
from splitlab.saved_work.records import Record, Work
from splitlab.saved_work.score import Score
from splitlab.saved_work.student import Student
from tests.benchmarks._harness import chromium, median_seconds, published, table

LESSON = "# L\n```entropy\nid: mix\ncounts: {red: 20, blue: 20}\nsplit: {red: 9, blue: 4}\n```\n"
FILES = {"docs/progress.md": "# Progress\n```progress\n```\n"}
FRAME_RATE = """async (moving) => {
    const slider = document.querySelector("[data-input=yes0]"), start = performance.now();
    for (let frame = 0; frame < 120; frame++) {
        slider.value = frame % 21;
        if (moving) slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise(requestAnimationFrame);
    }
    return 120000 / (performance.now() - start);
}"""
READ_JSON = "import json, sys\nfor name in sys.argv[1:]: json.load(open(name, encoding='utf-8'))"


def progress_text(name, points):
    """Sixty blocks, with this many points in each."""
    rng = random.Random(name)

    def record():
        cloud = [
            [rng.randrange(3000) / 100, rng.randrange(3000) / 100, "red"] for _ in range(points)
        ]
        made = Record("playground")
        made.current = Work("1", 1, True, {"state": {"points": cloud}})
        made.add_score("1", Score("passed", 1))
        return made

    records = {(f"lessons/{k // 5}", f"block-{k}"): record() for k in range(60)}
    tasks = [Task(spot, "1", []) for spot in records]
    return ProgressFile("Test", Student(name, id=name), 0, tasks, records).text()


def drag(visit, site):
    page, rows = visit(site.lesson()), []
    session = page.context.new_cdp_session(page)
    for slowdown in (1, 4):
        session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        display, moving = (page.evaluate(FRAME_RATE, moving) for moving in (False, True))
        rows.append([f"{slowdown}×", f"{moving:.0f}", f"{display:.0f}", f"{moving / display:.0%}"])
    table(["entropy block, CPU slowed", "frames a second", "display", "share"], rows)


def round_trip(visit, site, points):
    page, text = visit(site.url + "progress/"), progress_text("One", points)
    file = {"name": "a.json", "mimeType": "application/json", "buffer": text.encode()}
    exported = []

    def take_in():
        page.locator("input[type=file]").set_input_files(file)
        page.get_by_text("was added").wait_for()

    def hand_out():
        with page.expect_download() as waiting:
            page.get_by_role("button", name="Export").click()
        exported.append(waiting.value.path())

    seconds = [f"{median_seconds(work, 1):.2f} s" for work in (take_in, hand_out)]
    before, after = (
        {entry["block"]: entry for entry in json.loads(content)["records"]}
        for content in (text, exported[0].read_bytes())
    )
    assert before == after
    return [f"{len(text) / 1e6:.2f} MB", *seconds]


def grades(students):
    """Outside a course, which it would otherwise render for its tasks."""
    run = partial(subprocess.run, check=True, capture_output=True)
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.json") for number in range(students)]
        for path in paths:
            path.write_text(progress_text(path.stem, 30), encoding="utf-8")
        commands = [
            [Path(sys.executable).with_name("splitlab"), "grades", folder],
            [sys.executable, "-c", READ_JSON, *paths],
        ]
        ours, bare = (median_seconds(partial(run, command, cwd=folder), 3) for command in commands)
    return [students, f"{ours:.2f} s", f"{bare:.2f} s", f"{ours / bare:.1f}×"]


def main() -> None:
    with published(LESSON, FILES) as site, chromium() as visit:
        drag(visit, site)
        rows = [round_trip(visit, site, points) for points in (30, 400, 4000)]
        table(["progress file", "import", "export"], rows)
    table(["students", "grades", "only parsing the JSON", "ratio"], [grades(30), grades(1000)])
