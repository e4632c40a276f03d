"""How soon a cold lesson takes input, against a bare PyScript page with Pyodide and NumPy."""

import gzip
import json
import shutil
import statistics
import zipfile

from splitlab.assets.site import RUNTIME
from tests.benchmarks._harness import chromium, published, table, verdict
from tests.support.courses import CHECKOUT
from tests.support.server import Link
from tests.support.weight import page_bytes

TARGETS = {"the median": 16, "the slowest": 14}  # times sooner, at 10 Mbit/s and 40 ms
WINDOW_OPENS_MS = 800  # Chromium draws its own toolbars with the same cores
PACKAGES = CHECKOUT / "engine/web/node_modules"
BARE_CONFIG = {
    "interpreter": "./pyodide/pyodide.mjs",
    "files": {"./numpy.zip": "/lib/python3.14/site-packages/*"},
}
BARE_PAGE = f"""<!doctype html><script type="module" src="pyscript/core.js"></script>
<script type="py" config='{json.dumps(BARE_CONFIG)}'>
import js, numpy
js.window.readyAt = js.performance.now()
</script>"""
WATCH = """new MutationObserver(() => {
    const first = document.querySelector("[data-splitlab=playground], [data-splitlab=explorer]");
    if (first?.dataset.state === "ready") window.firstAt ??= performance.now();
    if (!document.querySelector("[data-state=static]")) window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] })"""


def cold_visit(visit, server, url, weigh):
    """Seconds until its first tree takes input, until every block does, and its bytes."""
    page = visit("about:blank", wait=False, init=WATCH)
    page.wait_for_timeout(WINDOW_OPENS_MS)
    server.log.clear()
    page.goto(url)
    seconds = page.wait_for_function("window.readyAt", polling=100, timeout=120_000).json_value()
    first = page.evaluate("window.firstAt ?? readyAt")
    page.context.close()
    return first / 1000, seconds / 1000, weigh(server.log)


def median_visit(visit, server, url, repeats, weigh=page_bytes):
    firsts, lasts, sizes = zip(*[cold_visit(visit, server, url, weigh) for _ in range(repeats)])
    return statistics.median(firsts), statistics.median(lasts), max(sizes)


def all_bytes(log):
    return sum(size for _, size in log)


def write_bare_page(folder):
    """It gets Splitlab's slimmed NumPy, which only flatters it."""
    shutil.copytree(PACKAGES / "@pyscript/core/dist", folder / "pyscript")
    shutil.copytree(PACKAGES / "pyodide", folder / "pyodide")
    with (
        gzip.open(next(RUNTIME.glob("worker/numpy.*"))) as pack,
        zipfile.ZipFile(folder / "numpy.zip", "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name, size in json.loads(pack.readline()):
            archive.writestr(name, pack.read(size))
    (folder / "index.html").write_text(BARE_PAGE)


def ranked_visits(visit, server, urls):
    """One visit to each, the quickest first. The slowest figure is always a median of three."""
    found, repeated = {url: median_visit(visit, server, url, 1) for url in urls}, set()
    while (slowest := max(found, key=found.get)) not in repeated:
        found[slowest] = median_visit(visit, server, slowest, 3)
        repeated.add(slowest)
    return sorted(found.items(), key=lambda item: item[1])


def main():
    with published() as site, chromium() as visit:
        server, bare = site.server, site.url + "bare/"
        write_bare_page(site.folder / "bare")
        server.types |= {".mjs": "text/javascript", ".wasm": "application/wasm"}
        lessons = sorted(path.parent for path in site.folder.glob("lessons/[0-9]*/*/index.html"))
        urls = [f"{site.url}{path.relative_to(site.folder).as_posix()}/" for path in lessons]
        near = median_visit(visit, server, bare, 2, all_bytes)[0]
        server.link = Link(10, 40)
        far, _, size = median_visit(visit, server, bare, 1, all_bytes)
        rows = [["baseline", "", size // 1000, f"{far:.2f} s", "", "", f"{near:.2f} s"]]
        ranked = ranked_visits(visit, server, urls)
        server.link = None
        places = {"the quickest": 0, "the median": len(ranked) // 2, "the slowest": -1}
        for rank, place in places.items():
            url, (first, last, size) = ranked[place]
            target, local = TARGETS.get(rank), median_visit(visit, server, url, 3)[0]
            row = [rank, url.split("/")[-2], size // 1000, f"{first:.2f} s, {far / first:.1f}×"]
            row += [verdict(f"{target}×", far / first >= target) if target else "", f"{last:.2f} s"]
            rows.append([*row, f"{local:.2f} s, {near / local:.1f}×"])
    table(["page", "", "KB", "first tree, 10 Mbit/s", "target", "every block", "loopback"], rows)
    print("An exercise's editor and Pyodide count in seconds, not in KB.")
