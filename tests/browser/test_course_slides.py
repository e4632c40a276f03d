"""Every slide of Splitlab's own course, and each answer, fits a projector and can be read."""

import pytest

from tests.support.courses import CHECKOUT
from tests.support.lecture import present
from tests.support.own_course import LESSON_FILES, lesson_address

ASSIGNMENTS = [f"lessons/assignments/{file.stem}/" for file in CHECKOUT.glob("lessons/a*/*.md")]
LESSONS = [*map(lesson_address, LESSON_FILES), *sorted(ASSIGNMENTS)]
# In the page, as a call from here for each step would take longer than the step.
WALK = """async () => {
  const press = (key, shiftKey) => document.activeElement.dispatchEvent(
    new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true }));
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  const faults = [], blocks = [];

  function inspect(slide) {
    const say = (fault) => faults.push(`${slide.dataset.slide}. ${slide.ariaLabel}: ${fault}`);
    const room = slide.getBoundingClientRect(), content = slide.firstElementChild;
    const box = content.getBoundingClientRect(), scale = box.width / content.offsetWidth;
    const over = Math.max(room.top - box.top, box.bottom - room.bottom, box.right - room.right);
    if (over > 1) say(`${Math.round(over)} px are off the slide`);
    const inner = content.querySelectorAll("splitlab-block, .sl-trees, pre > code");
    for (const part of [content, ...inner]) {
      if (part.scrollWidth > part.clientWidth + 1) say("too wide");
      if (part.matches(".sl-trees") && part.scrollHeight > part.clientHeight + 1) say("too tall");
    }
    const text = content.querySelector(".sl-trees, splitlab-block") ?? content.firstElementChild;
    const size = parseFloat(getComputedStyle(text).fontSize) * scale;
    if (size < 17.9) say(`text of ${size} px`);
  }

  for (const slide of document.querySelectorAll(".sl-slide")) {
    if (!slide.matches("[data-slide]")) throw new Error(`Passed over ${slide.ariaLabel}`);
    await frame();
    inspect(slide);
    blocks.push(...[...slide.querySelectorAll("splitlab-block, .sl-still")].map(({ id }) => id));
    if (slide.querySelector("[data-splitlab=quiz]")) {
      press("PageDown");
      const answer = slide.querySelector("[data-slot=answer] .sl-good");
      if (!answer) faults.push(`No answer: ${slide.ariaLabel}`);
      inspect(slide);
    }
    press("PageDown", true);
  }
  return { faults, blocks };
}"""
ALL_BLOCKS = "[...document.querySelectorAll('splitlab-block, .sl-still')].map(({ id }) => id)"


@pytest.mark.parametrize("lesson", LESSONS + [f"zh/{lesson}" for lesson in LESSONS[1::4]])
def test_every_slide_fits_1280_by_720(course, visit, lesson):
    """Chinese takes less room, so a quarter of its lessons will do."""
    page = present(visit, course.url + lesson)
    walked = page.evaluate(WALK)
    assert walked["faults"] == []
    assert walked["blocks"] == page.evaluate(ALL_BLOCKS) != []
