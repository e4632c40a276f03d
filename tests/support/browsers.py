"""Real browsers, and tabs that notice errors and requests to anyone else."""

import os
import shutil
import time
from pathlib import Path

AXE = Path(__file__).parents[2] / "engine/web/node_modules/axe-core/axe.min.js"
DESKTOP = {"viewport": {"width": 1280, "height": 900}}
PHONE = {
    "viewport": {"width": 360, "height": 740},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
PATIENCE_MS = 30_000
RECORD_CHANGES = """
    window.changes = [];
    addEventListener("splitlab:change", (e) => changes.push({ id: e.target.id, ...e.detail }));
"""
# A page with an exercise warms Pyodide, which is five times the work of the rest of the visit.
HOLD_PYODIDE = """{
    const send = Worker.prototype.postMessage;
    const isUnasked = () =>
      document.querySelector("[data-splitlab=exercise]") &&
      !document.querySelector(".sl-import, [data-click=stop]:not([aria-disabled=true])");
    Worker.prototype.postMessage = function (message, ...rest) {
      const startsPyodide = message?.[0] instanceof Blob;
      if (startsPyodide && isUnasked()) setTimeout(() => this.postMessage(message), 50);
      else send.call(this, message, ...rest);
    };
}"""
# Optimising all of a Python that lives for seconds costs more than it saves. Hot code still is.
PATIENT_V8 = "--wasm-tiering-budget=2000000000"


def launch(playwright, name="chromium"):
    """Uses the browser on PATH, or the one that SPLITLAB_CHROMIUM or SPLITLAB_FIREFOX names."""
    if name == "firefox":
        path = find_program("SPLITLAB_FIREFOX", "firefox-esr", "firefox")
        return playwright.firefox.launch(channel="moz-firefox", executable_path=path)
    return playwright.chromium.launch(executable_path=chromium_path())


def launch_headless_shell(playwright):
    """Chromium without its windows and toolbars, which cost more to open than a lesson does."""
    path = shutil.which("chromium-headless-shell")
    if path is None or os.environ.get("SPLITLAB_CHROMIUM"):
        path = chromium_path()
    return playwright.chromium.launch(executable_path=path, args=[f"--js-flags={PATIENT_V8}"])


def chromium_path():
    return find_program("SPLITLAB_CHROMIUM", "chromium", "chromium-browser", "google-chrome")


def find_program(variable, *names):
    path = os.environ.get(variable) or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        raise RuntimeError(f"The browser tests need {names[0]} on PATH, or its path in {variable}.")
    return path


class Visitor:
    """Opens pages. `problems` lists console errors, uncaught errors and third-party requests.

    Unless `warms_python`, an exercise's Python is downloaded, but starts only when it is run.
    """

    def __init__(self, browser, warms_python=True):
        self.browser = browser
        self.warms_python = warms_python
        self.contexts = []
        self.problems = []
        self.allowed = []

    def __call__(self, url, *, phone=False, dark=False, wait=True, beside=None, init="", **options):
        """A new reader's page; or with `beside`, another tab of that page's reader.

        `init` is JavaScript to run before the page's own. `options` go to Playwright's context.
        """
        context = beside.context if beside else self._new_reader(phone, dark, options)
        page = context.new_page()
        page.add_init_script(RECORD_CHANGES + ("" if self.warms_python else HOLD_PYODIDE) + init)
        page.on("console", self._on_console)
        page.on("pageerror", lambda error: self.problems.append(f"uncaught: {error}"))
        page.goto(url)
        if wait:
            ready(page, self.problems)
        return page

    def allow(self, *texts):
        """Problems that hold one of these texts are expected."""
        self.allowed += texts

    def close(self):
        """Returns the problems that were not expected."""
        found = [text for text in self.problems if not any(part in text for part in self.allowed)]
        for context in self.contexts:
            context.close()
        return found

    def _new_reader(self, phone, dark, options):
        chosen = {**(PHONE if phone else DESKTOP), **({"color_scheme": "dark"} if dark else {})}
        if self.browser.browser_type.name == "chromium":
            chosen["permissions"] = ["clipboard-read", "clipboard-write"]
        context = self.browser.new_context(**{**chosen, **options})
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", self._on_request)
        self.contexts.append(context)
        return context

    def _on_console(self, message):
        if message.type == "error":
            self.problems.append(f"{message.text} {message.location.get('url', '')}")

    def _on_request(self, request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:", "about:")):
            self.problems.append(f"third-party request: {request.url}")


def ready(page, problems=()):
    """Waits until every block takes input."""
    page.wait_for_function("() => !document.querySelector('[data-splitlab][data-state=static]')")
    failures = page.locator("[data-state=error] .sl-failure").all_text_contents()
    assert not failures, "\n".join([*failures, *problems])


def frames(page, count=2):
    """Waits for what was put off until the next frame."""
    for _ in range(count):
        page.evaluate("new Promise((resolve) => requestAnimationFrame(resolve))")


def changes(page):
    """The `detail` of each `splitlab:change` so far, with its block's `id`."""
    return page.evaluate("changes")


def axe(page, selector="[data-splitlab]"):
    """What axe-core finds inside `selector`, one line for each element."""
    page.evaluate(f"() => {{ if (!window.axe) {{ {AXE.read_text('utf-8')} }} }}")
    run = "async (within) => (await axe.run(within, { resultTypes: ['violations'] })).violations"
    violations = page.evaluate(run, selector)
    return [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]


class Finger:
    """Real touch input in Chromium: it scrolls the page unless the page prevents that."""

    def __init__(self, page):
        self.page = page
        self.session = page.context.new_cdp_session(page)

    def rest(self, x, y):
        """Until what is under the finger has been picked up."""
        self.down(x, y)
        self.page.locator(".sl-grip").wait_for()

    def carry(self, start, end, steps=8):
        """A drag in any direction."""
        self.rest(*start)
        self._slide(start, end, steps)

    def down(self, x, y):
        self._send("touchStart", [{"x": x, "y": y}])

    def move(self, x, y):
        self._send("touchMove", [{"x": x, "y": y}])

    def up(self):
        self._send("touchEnd", [])

    def drag(self, start, end, steps=8):
        """It sets off at once: a scroll, unless it goes sideways."""
        self._send("touchStart", [{"x": start[0], "y": start[1]}], wait=False)
        self._slide(start, end, steps)

    def tap(self, x, y):
        self._send("touchStart", [{"x": x, "y": y}], wait=False)
        self.up()

    def fling(self, start, length):
        """Upwards, at 1,500 pixels a second by its events' own times, however busy the machine."""
        (x, y), began = start, time.time()
        for step, kind in enumerate(["touchStart"] + ["touchMove"] * 4 + ["touchEnd"]):
            gone = length * min(step, 4) / 4
            points = [] if kind == "touchEnd" else [{"x": x, "y": y - gone}]
            self._send(kind, points, wait=False, timestamp=began + gone / 1500)

    def _slide(self, start, end, steps):
        for step in range(1, steps + 1):
            self.move(*(a + (b - a) * step / steps for a, b in zip(start, end)))
        self.up()

    def _send(self, kind, points, wait=True, **more):
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **more})
        frames(self.page, int(wait))


def open_tab(block, name):
    """Also one that stands in a group, under `controls: [all]`."""
    tab = block.locator("[data-slot=tabs]").get_by_role("button", name=name, exact=True)
    for group in block.locator("[data-slot=tabs] > [data-key]").all():
        if not tab.count():
            group.click()
    if tab.get_attribute("aria-expanded") == "false":
        tab.click()
