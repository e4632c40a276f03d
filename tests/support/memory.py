"""What a page holds once both JavaScript and MicroPython have collected their garbage."""

RUN_PYTHON = """(code) => new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { type: "mpy", text: code });
    script.addEventListener("mpy:done", () => resolve(script.target.remove(), script.remove()));
    document.body.append(script);
})"""
TURN_PAGES = """async (count) => {
    for (let turn = 0; turn < count; turn++) {
        const block = document.querySelector("[data-splitlab]");
        const lessons = document.querySelectorAll(".md-nav--primary a[href*='lessons/']");
        [...lessons].find((link) => link.pathname !== location.pathname).click();
        while (block.isConnected || document.querySelector("[data-state=static]")) {
            await new Promise((resolve) => setTimeout(resolve, 5));
        }
    }
}"""


def held(page):
    for _ in range(3):  # each heap lets go of what the other has just dropped
        page.evaluate(RUN_PYTHON, "import gc; gc.collect()")
        page.evaluate(RUN_PYTHON, "import js; js.window.pythonBytes = gc.mem_alloc()")
        in_browser = held_by_browser(page)
    return {
        "Python KB": page.evaluate("pythonBytes") // 1000,
        "WebAssembly KB": page.evaluate("Module.HEAPU8.length") // 1000,
        **in_browser,
    }


def held_by_browser(page):
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    counters = session.send("Memory.getDOMCounters")
    return {
        "JavaScript KB": int(session.send("Runtime.getHeapUsage")["usedSize"]) // 1000,
        "nodes": counters["nodes"],
        "listeners": counters["jsEventListeners"],
    }


def turn_pages(page, count):
    """To and fro between two lessons, by instant navigation."""
    page.evaluate(TURN_PAGES, count)
