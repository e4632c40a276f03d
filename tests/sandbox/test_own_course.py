"""The sandbox agrees with the page's grader on every exercise of Splitlab's own course."""

import json
from html.parser import HTMLParser

import pytest

from splitlab.sandbox import Answer

pytestmark = pytest.mark.slow


class Exercises(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.specs = {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        spec = json.loads(dict(attributes).get("data-spec") or "{}")
        if "starter" in spec:
            self.specs[spec["id"]] = spec


def test_solutions_pass_and_mistakes_get_their_advice(sandbox, own_site):
    marked = 0
    for page in sorted(own_site.folder.glob("lessons/**/index.html")):
        specs = Exercises(page.read_text("utf-8")).specs
        used = {name: (spec, spec.get("solution")) for name, spec in specs.items()}
        for spec in specs.values():
            if not (spec["tests"] and spec.get("solution")):
                continue
            marked += 1
            assert sandbox.mark(Answer(spec, spec["solution"], used)).share == 1, spec["id"]
            assert sandbox.mark(Answer(spec, spec["starter"], used)).share < 1, spec["id"]
            for mistake in spec["mistakes"]:
                findings = sandbox.mark(Answer(spec, mistake["code"], used)).findings
                assert mistake["advice"] in [each.advice for each in findings], mistake["code"]
    assert marked >= 12
