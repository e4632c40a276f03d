"""What a lecturer does."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.browsers import ready

PROJECTOR = {"width": 1280, "height": 720}
SLIDE = "[data-slide]"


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
    expect(page.locator("dialog svg")).to_be_visible()
    screen = Image.open(io.BytesIO(page.screenshot()))
    (code,) = zxingcpp.read_barcodes(screen, formats=zxingcpp.BarcodeFormat.QRCode)
    return code.text
