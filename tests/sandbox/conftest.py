import pytest

from splitlab.sandbox import Sandbox


@pytest.fixture(scope="session")
def sandbox():
    """One process, so that each answer follows the one before it in the same interpreter."""
    with Sandbox(processes=1) as sandbox:
        yield sandbox
