"""A SCORM package in Open edX's own component, which confirms nothing and gives no score back."""

import pytest
from playwright.sync_api import expect

from tests.support.courses import write_course
from tests.support.lms import LESSONS, Visit, eventually, export, quiz
from tests.support.open_edx import OpenEdx


@pytest.fixture
def edx(tmp_path):
    with OpenEdx(tmp_path / "edx") as server:
        yield server


@pytest.fixture
def upload(edx, tmp_path):
    def export_and_upload(*arguments, lessons=LESSONS):
        edx.upload(export(write_course(tmp_path / "course", lessons), *arguments))

    return export_and_upload


@pytest.fixture
def enter(edx, visit):
    """On a new computer."""
    return lambda: Visit(visit(edx.url, wait=False))


def test_a_score_is_graded_once_the_package_is_complete(edx, upload, enter):
    upload()
    ada = enter()
    ada.answer("b", 2)
    expect(ada.bar).to_contain_text("37.5% Sent. Check your grade")
    eventually(ada, lambda: edx.block.lesson_score == 0.375)
    assert edx.grades == []
    upload("--complete-at", "30")
    eventually(enter(), lambda: edx.grades == [0.375])


def test_no_later_visit_and_no_larger_package_lowers_a_grade(edx, upload, enter):
    upload("--complete-at", "0")
    idle, ada = enter(), enter()
    ada.answer("b", 2)
    eventually(ada, lambda: edx.grades == [0.375])
    idle.go("Second")
    upload("--complete-at", "0", lessons={**LESSONS, "3-third": "# Third\n" + quiz("d", 4, 12)})
    lab = enter()
    expect(lab.bar).to_contain_text("37.5%")
    lab.go("First")
    lab.answer("a", 1)
    lab.go("Third")
    lab.answer("d", 4)
    eventually(lab, lambda: edx.grades == [0.375, 0.8])
    assert edx.block.lesson_status == "completed"


def test_what_was_earned_offline_is_sent_when_the_network_is_back(edx, upload, enter, visit):
    visit.allow("ERR_INTERNET_DISCONNECTED")
    upload("--complete-at", "0")
    ada = enter()
    ada.page.context.set_offline(True)
    ada.answer("b", 2)
    ada.until("failed")
    ada.page.context.set_offline(False)
    ada.until("sent")
    eventually(ada, lambda: edx.grades == [0.375])
