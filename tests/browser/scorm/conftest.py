"""The stand-in LMS, with a package of two lessons."""

import pytest

from tests.support.courses import write_course
from tests.support.lms import LESSONS, Lms, Visit, export


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    return export(write_course(tmp_path_factory.mktemp("course"), LESSONS))


@pytest.fixture
def empty_lms(tmp_path):
    with Lms(tmp_path / "lms") as server:
        yield server


@pytest.fixture
def lms(empty_lms, package):
    empty_lms.upload(package)
    return empty_lms


@pytest.fixture
def enter(empty_lms, visit):
    """enter(student, after=an earlier visit in the same browser); else on a new computer."""

    def open_package(student, after=None, core=None, **options):
        url = empty_lms.player(student, **(core or {}))
        if after is None:
            return Visit(visit(url, wait=False, **options))
        after.page.goto(url)
        return Visit(after.page)

    return open_package
