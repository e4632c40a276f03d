"""An exercise block, worked as a student works it."""

import json

from playwright.sync_api import expect

LOADING_MS = 120_000  # the first run waits for Pyodide, on a machine that may be busy


class Desk:
    def __init__(self, page, name):
        self.page = page
        self.root = page.locator(f'[id="{name}"]')
        self.editor = self.root.get_by_role("textbox")
        self.report = self.root.locator(".sl-report")

    def spec(self):
        return json.loads(self.root.get_attribute("data-spec"))

    def button(self, name):
        return self.root.get_by_role("button", name=name)

    def code(self):
        return "\n".join(self.editor.locator(".cm-line").all_text_contents())

    def write(self, code):
        self.editor.focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def finish(self):
        """Waits for the run to end, and returns its `data-result`."""
        stop = self.root.locator("[data-click=stop]")
        expect(stop).to_have_attribute("aria-disabled", "true", timeout=LOADING_MS)
        return self.root.get_attribute("data-result")

    def attempt(self, code=None, action="check"):
        if code is not None:
            self.write(code)
        self.root.locator(f"[data-click={action}]").click()
        return self.finish()

    def run(self, code=None):
        """Returns the text of the report."""
        self.attempt(code, "run")
        return self.report.inner_text()
