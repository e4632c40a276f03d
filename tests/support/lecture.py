"""What a lecturer does."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.browsers import ready

PROJECTOR = {"width": 1280, "height": 720}
SLIDE = "[data-slide]"
# Every slide and answer. In the page, as a call for each step would take longer than the step.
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
      const answer = slide.querySelector("[data-slot=answer] :is(.sl-good, .sl-quiz-solution)");
      if (!answer) faults.push(`No answer: ${slide.ariaLabel}`);
      inspect(slide);
    }
    press("PageDown", true);
  }
  return { faults, blocks };
}"""


def present(visit, address, slide="", **options):
    """Opens a lesson by `?present`, at a slide's number or at an #anchor."""
    ending = f"={slide}" if isinstance(slide, int) else slide
    return begun(visit(f"{address}?present{ending}", wait=False, viewport=PROJECTOR, **options))


def press_present(page):
    page.locator("splitlab-present").get_by_role("button").click()
    return begun(page)


def begun(page):
    expect(page.locator(SLIDE)).to_be_visible()
    ready(page)
    return page


def go_to(page, block):
    """By the list of slides."""
    number = page.evaluate(
        "(id) => [...document.querySelectorAll('.sl-slide')]"
        ".findIndex((slide) => slide.contains(document.getElementById(id)))",
        block,
    )
    page.locator(".sl-lecture-list").select_option(index=number)
    expect(page.locator(f"{SLIDE} #{block}")).to_be_visible()


def slide_number(page):
    return int(page.locator(SLIDE).get_attribute("data-slide"))


def open_notes(page, name="Notes"):
    with page.expect_popup() as opened:
        page.get_by_role("button", name=name, exact=True).click()
    return opened.value


def scan(page):
    """Asks for the QR code, and reads it off the screen with ZXing."""
    page.locator(".sl-lecture-bar [data-command=qr]").click()
    expect(page.locator(".sl-lecture-qr svg")).to_be_visible()
    screen = Image.open(io.BytesIO(page.screenshot()))
    (code,) = zxingcpp.read_barcodes(screen, formats=zxingcpp.BarcodeFormat.QRCode)
    return code.text
