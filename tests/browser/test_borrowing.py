"""An exercise that uses another lesson's, for one student on two devices."""

from playwright.sync_api import expect

from tests.support.borrowing import LESSONS
from tests.support.browsers import ready
from tests.support.exercises import Desk

OWN = "def half(x):\n    'Mine'\n    return x * 0.5"
WHOSE = "print('by', half.__doc__)"


def test_passed_code_comes_along_and_elsewhere_the_solution_stands_in(publish, visit):
    site = publish(LESSONS)
    page = visit(site.lesson("01-halves"))

    def go(address, name):
        page.goto(address)
        ready(page)
        return Desk(page, name)

    assert Desk(page, "half").attempt(OWN.replace("0.5", "5")) == "failed"
    report = go(site.lesson("02-quarters"), "quarter").run(WHOSE)
    assert "by None" in report
    assert "half: the solution from “Halves”" in report

    half = go(site.lesson("01-halves"), "half")
    assert half.attempt(OWN) == "passed"
    half.write("def half(x): broken")
    quarter = go(site.lesson("02-quarters"), "quarter")
    assert "by Mine" in quarter.run(WHOSE)
    assert quarter.attempt(quarter.spec()["solution"]) == "passed"
    expect(quarter.report).to_contain_text("half: your code from “Halves”")

    embedded = Desk(visit(site.lesson("02-quarters") + "quarter.embed.html"), "quarter")
    assert embedded.attempt(embedded.spec()["solution"]) == "passed"
    expect(embedded.report).to_contain_text("half: the solution from “Halves”")
