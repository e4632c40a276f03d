"""Patches, from a widget's parts to the page, and the names of keys."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from splitlab.browser.keys import is_the_fields_own, key_name
from splitlab.browser.patches import WHOLE_SLOT, patch_text, splices
from tests.support.courses import CHECKOUT

WEB = CHECKOUT / "engine/web"
FIRST_DIFFERENCE = """async (steps) => {
  const map = Object.assign(document.createElement("script"), { type: "importmap" });
  map.textContent = JSON.stringify({ imports: { morphdom: "/web/morphdom" } });
  document.head.append(map);
  const { patch } = await import("/web/patch.js");
  const root = document.createElement("div");
  root.innerHTML = '<svg data-slot="svg"></svg><div data-slot="div"></div>';
  for (const [text, wanted] of steps) {
    if (text) patch(root, text);
    for (const slot of root.children) {
      const parsed = slot.cloneNode(false);
      parsed.innerHTML = wanted[slot.dataset.slot];
      if (!parsed.isEqualNode(slot)) return [slot.innerHTML, parsed.innerHTML];
    }
  }
  return null;
}"""
PIECES = st.lists(st.sampled_from(["a", "b", "c", ""]) | st.just("a"), max_size=80)


@given(PIECES, PIECES)
def test_splices_turn_one_list_into_the_other(before, after):
    shown = list("".join(before))
    for start, count, markup in splices(before, after):
        shown[start : None if count == WHOLE_SLOT else start + count] = markup
    assert "".join(shown) == "".join(after)


def random_element(chance, names, depth=2):
    """Mostly plain, with now and then what only the browser's parser can read."""
    name = chance.choice(names)
    keys = chance.sample(["data-x", "class", "data-value", "aria-label"], chance.randrange(4))
    keys += chance.choices([[], ["Title"]], [30, 1])[0]
    values = chance.choices(["", "1", "a > b", "c='d'", "&quot;"], [9, 9, 9, 9, 1], k=len(keys))
    opening = name + "".join(f' {key}="{value}"' for key, value in zip(keys, values))
    if name == "rect":
        return f"<{opening}/>"
    texts = chance.choices(["", " ", "x ≤ 3", "是", "&lt;b&gt;"], [9, 9, 9, 9, 1], k=depth)
    inside = [t + random_element(chance, names, depth - 1) * chance.randrange(2) for t in texts]
    return f"<{opening}>{''.join(inside)}</{name}>"


def test_a_patched_slot_holds_what_the_browser_would_parse(publish, visit):
    chance, shown, steps = random.Random(0), {}, []
    kinds = {"svg": ["g", "g", "rect", "text", "tspan"], "div": ["div", "span", "strong"]}
    parts = {slot: [] for slot in kinds}
    for _ in range(500):
        for slot, pieces in parts.items():
            at = chance.randint(0, len(pieces))
            new = [random_element(chance, kinds[slot]) for _ in range(chance.randrange(3))]
            pieces[at : at + chance.randrange(4)] = new
        wanted = {slot: "".join(pieces) for slot, pieces in parts.items()}
        steps.append([patch_text(shown, parts if chance.random() < 0.8 else wanted), wanted])
    page = visit(publish("# Empty").lesson())
    page.route("**/web/*", lambda route: route.fulfill(path=script_for(route.request.url)))
    assert page.evaluate(FIRST_DIFFERENCE, steps) is None


def script_for(url):
    name = url.rpartition("/")[2]
    return WEB / ("node_modules/morphdom/dist/morphdom-esm.js" if name == "morphdom" else name)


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
