"""Remake docs/browser.png: the overview of examples/launch in Neo4j Browser, with its discs dragged into place.

uv run python scripts/screenshot.py
"""

import re
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

import plangraph
from plangraph import server

REPOSITORY = Path(__file__).parent.parent
# By the start of each caption. The warning goes first, or its items would push it out of the window.
PLACES = {
    "warning": (277, 745),
    "live": (580, 150),
    "catalogue": (334, 229),
    "photos": (150, 160),
    "schema": (420, 390),
    "import": (334, 546),
    "search": (190, 399),
    "campaign": (129, 591),
    "coupons": (129, 817),
    "checkout": (600, 400),
    "cart": (441, 670),
    "pay": (600, 647),
    "provider": (520, 820),
    "aftercare": (790, 240),
    "refunds": (760, 640),
    "ledger": (860, 460),
    "invoices": (1050, 590),
    "error:.*cycle": (835, 820),
    "receipts": (935, 140),
    "mailer": (1068, 225),
    "error:.*unresolved": (1020, 365),
    "launch": (1005, 790),
}

url = plangraph.browse(REPOSITORY / "examples" / "launch", name="launch")

with sync_playwright() as playwright:
    chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = chromium.new_page(viewport={"width": 1440, "height": 900})
    page.set_default_timeout(120_000)
    page.goto(url)
    page.get_by_test_id("password").fill(server.locate().password or "")
    page.get_by_test_id("connect").click()
    page.locator("g.relationship").first.wait_for(state="attached")
    page.wait_for_timeout(8000)
    # A dragged disc stays where it is dropped. The second round picks up those that slipped from under the mouse.
    for start, place in [*PLACES.items()] * 2:
        disc = page.locator("g.node").filter(has_text=re.compile(rf"^\s*{start}"))
        box = disc.locator("circle.b-outline").bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.mouse.down()
        page.mouse.move(*place, steps=2)
        page.mouse.up()
        page.wait_for_timeout(500)
    page.mouse.click(700, 880)  # Letting the last disc go brings the legend back.
    page.wait_for_timeout(2000)
    page.screenshot(path=REPOSITORY / "docs" / "browser.png")
