"""The real Neo4j Browser, in headless Chromium."""

import os
import re
import shutil
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

from plangraph.reports.browser.style import style_sheet
from tests.examples import EXAMPLES
from tests.views.plans import LAUNCH, chain, large_plan

pytestmark = pytest.mark.browser

PATIENCE_MS = 120_000
WINDOW = {"width": 1440, "height": 900}
DISCS = """nodes => nodes.map(node => {
    const lines = [...node.querySelectorAll('text')], circle = node.querySelector('circle.b-outline');
    return [lines.map(line => line.textContent).join(' '), circle.getAttribute('fill'), circle.getAttribute('stroke'),
            parseFloat(lines[0].getAttribute('font-size')) * node.getScreenCTM().a];
})"""


class Disc(NamedTuple):
    fill: str
    border: str
    text_pixels: float


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # Without one on the path, Playwright takes the Chromium that `playwright install` fetched.
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(chromium):
    with chromium.new_context(viewport=WINDOW) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


def sign_in(page, url, password=None):
    page.goto(url)
    page.get_by_test_id("password").fill(password or os.environ["PLANGRAPH_PASSWORD"])
    page.get_by_test_id("connect").click()
    page.mouse.move(0, 0)  # Over a disc, it would have the panel show that disc in place of the legend.
    page.wait_for_function("() => localStorage['neo4j.connections']?.includes('\"connectionState\":1')")


def enlarged(page):
    return page.get_by_test_id("frame").filter(has=page.get_by_title("Close fullscreen"))


def picture(page):
    """The disc for each caption in the frame that fills the window, once they have come to rest."""
    nodes = enlarged(page).locator("g.node")
    nodes.first.wait_for(state="attached")
    places, before = [], None
    while places != before:
        page.wait_for_timeout(1000)
        before, places = places, nodes.evaluate_all("nodes => nodes.map(n => Math.round(n.getScreenCTM().e))")
    return {" ".join(text.split()): Disc(*look) for text, *look in nodes.evaluate_all(DISCS)}


def disc(page, caption):
    words = r"\s*".join(map(re.escape, caption.split()))
    return enlarged(page).locator("g.node").filter(has_text=re.compile(rf"^\s*{words}\s*$"))


def open_up(page, caption):
    nodes = enlarged(page).locator("g.node")
    count = nodes.count()
    disc(page, caption).dispatch_event("dblclick")
    nodes.nth(count).wait_for(state="attached")
    return picture(page)


def colour(label):
    return style_sheet()[f"node.{label}"]["color"]


def contrast(*colours):
    """WCAG's ratio, of two `rgb(…)` values."""
    weights = 0.2126, 0.7152, 0.0722
    parts = [[int(part) / 255 for part in re.findall(r"\d+", colour)[:3]] for colour in colours]
    dark, light = sorted(sum(weight * part**2.2 for weight, part in zip(weights, rgb, strict=True)) for rgb in parts)
    return (light + 0.05) / (dark + 0.05)


def test_a_large_plan_opens_on_where_it_stands(browse, page, write, name):
    sign_in(page, browse(write("plan.json", large_plan()), "--name", name))
    overview = picture(page)
    assert enlarged(page).bounding_box() == {"x": 0, "y": 0, **WINDOW}
    assert len(overview) <= 60 and min(disc.text_pixels for disc in overview.values()) >= 9
    for caption, label in {
        "e0: 25/25 done Move region 0": "_Done",
        "e9: 0/25 done Move region 9": "_Waiting",
        "e10 0/25 done (stuck) Move region 10": "_Stuck",
        "e8.1 Copy a table": "_InProgress",
        "e8.2 Copy a table": "_Ready",
        "25 dropped + 1 parent": "_Dropped",
        "error: unresolved dependency": "Error",
        "firewall (missing)": "Missing",
        "301 more not shown": "_Notice",
    }.items():
        assert overview[caption].fill == colour(label), caption
        assert page.get_by_test_id(f"property-details-overview-node-label-{label}").is_visible()

    for theme in "light", "dark":
        page.emulate_media(color_scheme=theme)
        page.wait_for_timeout(1000)
        arrows = enlarged(page).locator("g.relationship path.b-outline")
        fills = set(arrows.evaluate_all("arrows => arrows.map(arrow => getComputedStyle(arrow).fill)"))
        ground = enlarged(page).locator("svg.neod3viz").evaluate("svg => getComputedStyle(svg).backgroundColor")
        assert (contrast(ground, "rgb(0, 0, 0)") < 3) == (theme == "dark")
        assert len(fills) >= 3 and min(contrast(fill, ground) for fill in fills) >= 2.9

    branch = open_up(page, "e0: 25/25 done Move region 0")
    assert {f"e0.{task} Copy a table" for task in range(25)} <= set(branch) - set(overview)


def test_a_finding_leads_with_its_message_and_goes_when_it_is_mended(browse, page, check, name):
    [finding] = check(chain(is_mended=False)).findings("dependency-cycle")
    sign_in(page, browse(name))
    assert picture(page)["b (stuck)"].fill == colour("_Stuck")
    disc(page, "error: dependency cycle").click()
    panel = enlarged(page).get_by_test_id("vizInspector")
    panel.get_by_text("_1_message").wait_for()
    rows = [" ".join(row.split()) for row in panel.locator("tr").all_inner_texts() if not row.startswith("<")]
    assert finding["message"][:30] in rows[0] and "plan.json:" in rows[1] and finding["recommendation"][:30] in rows[2]

    check(chain(is_mended=True))
    page.reload()
    mended = picture(page)
    assert [mended[id].fill for id in "abc"] == [colour("_Done"), colour("_Ready"), colour("_Waiting")]
    assert [mended[id].border == colour("_Critical") for id in "abc"] == [False, True, True]
    opened = open_up(page, "b")
    assert opened["resolved: dependency cycle"].fill == colour("_Closed")
    assert colour("Error") not in {disc.fill for disc in opened.values()}


def test_each_view_is_a_favourite_and_the_guide_takes_an_id(browse, page, name):
    answered = set()
    page.on("response", lambda response: answered.add(urlsplit(response.url).netloc))
    name += " o'clock \\u0027; $limit & #é <b onclick=x>"
    url = browse(LAUNCH, "--name", name)
    sign_in(page, url)
    assert len(picture(page)) == 22

    page.get_by_title("Close fullscreen").click()
    page.get_by_test_id("navigationFavorites").click()
    page.get_by_text(f"plangraph: {name}").click()
    for title, drawn, left_out in [
        ("Open findings with their items", "mailer (missing)", "cart Cart"),
        ("One cycle or deadlock", "invoices (stuck) Invoices", "mailer (missing)"),
        ("The frontier", "photos Resize photos", "pay Take payment"),
        ("Files that several items write", "No two items name the same file", "cart Cart"),
        ("Requirements with their tasks", "No task cites a requirement", "cart Cart"),
        ("The critical path", "Start of a path of 3 items", "search Search"),
    ]:
        page.get_by_test_id(f"scriptTitle-{title}").click()
        page.get_by_test_id("editor-Run").click()
        captions = picture(page)
        assert drawn in captions and left_out not in captions, title
        page.get_by_title("Close fullscreen").click()
    ringed = {caption.split()[0] for caption, disc in captions.items() if disc.border == colour("_Critical")}
    assert ringed == {"import", "cart", "pay"}

    page.get_by_test_id("navigationGuides").click()
    page.get_by_text(f"plangraph: {name}").click()
    page.get_by_text("cannot finish as the plan stands").wait_for()
    page.get_by_label("An item's id").fill("coupons")  # Like a paste by mouse, it presses no key.
    page.locator("pre.runnable i").click()
    around = picture(page)
    assert "campaign (stuck) Launch campaign" in around and "cart Cart" not in around
    halo = "node => getComputedStyle(node.querySelector('.ring')).opacity > 0"
    assert [caption for caption in around if disc(page, caption).evaluate(halo)] == ["coupons (dropped) Coupons"]
    page.get_by_title("Close fullscreen").click()
    page.get_by_label("An item's id").press_sequentially("it's\\")
    page.locator("pre.runnable i").click()
    assert set(picture(page)) == {"No such item"}
    assert answered - {""} == {urlsplit(url).netloc, f"localhost:{urlsplit(url).port}"}


def test_a_recursive_plans_frontier_says_what_each_node_lacks(browse, page, run, name):
    frontier = run("proofs", EXAMPLES / "recursive-early", "--name", name, "--output", "json").json["frontier"]
    sign_in(page, browse(name, "--view", "frontier"))
    captions = picture(page)
    remarks = [caption for caption, disc in captions.items() if disc.fill == colour("_Remark")]
    assert len(captions) - len(remarks) == len(frontier)
    assert "lacks Scenario: permission" in remarks and any(caption.startswith("cap:renewal") for caption in captions)


def test_the_local_server_asks_for_its_password_once(browse, page, run, write, monkeypatch):
    monkeypatch.delenv("PLANGRAPH_URI")
    plan = write("plan.json", {"nodes": [{"id": "a", "title": "<b>A</b>", "depends_on": ["b"]}, {"id": "b"}]})
    sign_in(page, browse(plan), run("db", "password").out.strip())
    assert {"a <b>A</b>", "b"} < set(picture(page))

    page.goto(browse(plan, "--view", "cycle"))
    assert set(picture(page)) == {"No cycles"}
