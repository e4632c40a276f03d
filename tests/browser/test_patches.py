"""The parts of the host that need no browser."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from splitlab.browser.keys import is_the_fields_own, key_name
from splitlab.browser.patches import WHOLE_SLOT, patch_text, splices

PIECES = st.lists(st.sampled_from(["a", "b", "c", ""]) | st.just("a"), max_size=80)


@given(PIECES, PIECES)
def test_splices_turn_one_list_into_the_other(before, after):
    shown = list("".join(before))
    for start, count, markup in splices(before, after):
        shown[start : None if count == WHOLE_SLOT else start + count] = markup
    assert "".join(shown) == "".join(after)


def test_only_what_changed_is_sent():
    points = [f"<i>{n}</i>" for n in range(1000)]
    shown = {}
    patch_text(shown, {"points": points, "tree": "<b></b>"})
    assert patch_text(shown, {"points": points}) == ""
    points[500] = "<i>moved</i>"  # the widget's own list, changed in place
    assert patch_text(shown, {"points": points, "tree": "<b></b>"}) == (
        "points<!>500<!>1<!><i>moved</i>"
    )
    assert patch_text(shown, {"points": points[:7] + points[8:]}) == "points<!>7<!>1<!>"


def test_a_nul_does_not_cut_the_patch_short():
    assert patch_text({}, {"output": "a\0b"}).endswith("a\ufffdb")


@pytest.mark.parametrize(
    ("pressed", "name"),
    [
        (("Z", True, False, True), "Ctrl+Shift+z"),
        (("N", False, False, False), "n"),
        (("+", False, False, True), "+"),
        (("ArrowUp", False, True, True), "Alt+Shift+ArrowUp"),
    ],
)
def test_key_names(pressed, name):
    assert key_name(*pressed) == name


def test_a_field_keeps_the_keys_that_it_uses():
    assert is_the_fields_own("Ctrl+z", holds_text=True)
    assert not is_the_fields_own("Ctrl+z", holds_text=False)
    assert is_the_fields_own("ArrowUp", holds_text=False)
    assert not is_the_fields_own("Enter", holds_text=True)
