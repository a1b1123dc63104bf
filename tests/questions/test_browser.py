"""`browse`: its file server, and with `-m browser` the real Neo4j Browser in headless Chromium."""

import os
import shutil
import time
import webbrowser
from contextlib import closing
from http.client import HTTPConnection, IncompleteRead
from urllib.parse import urlsplit

import pytest

from plangraph import server
from plangraph.reports.browser.style import style_sheet
from tests.conftest import REPOSITORY

LAUNCH = REPOSITORY / "examples" / "launch"
PATIENCE_MS = 120_000


@pytest.fixture
def browse(run, monkeypatch, tmp_path):
    """Give the address that `browse` prints. Whatever it starts has a home of its own, and is stopped."""
    monkeypatch.setenv("PLANGRAPH_HOME", str(tmp_path / "home"))

    def browse(*arguments):
        outcome = run("browse", *arguments, "--no-open")
        assert outcome.status == 0, outcome.err
        return outcome.out.strip()

    yield browse
    server.stop()


@pytest.fixture
def page():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # Without one on the path, Playwright takes the Chromium that `playwright install` fetched.
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = chromium.new_page(viewport={"width": 1400, "height": 900})
        page.set_default_timeout(PATIENCE_MS)
        yield page


def get(url, path=None, **headers):
    address = urlsplit(url)
    with closing(HTTPConnection(address.netloc, timeout=30)) as connection:
        connection.request("GET", path or f"{address.path}?{address.query}", headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def sign_in(page, url, password):
    page.goto(url)
    page.get_by_test_id("password").fill(password)
    page.get_by_test_id("connect").click()


def picture(page, title):
    """The colour of each caption in the newest frame of this view."""
    frame = page.get_by_test_id("frame").filter(has_text=title).first
    frame.locator("g.relationship").first.wait_for(state="attached")
    return dict(
        frame.locator("g.node").evaluate_all(
            """nodes => nodes.map(node => [
                 [...node.querySelectorAll('text')].map(line => line.textContent.trim()).join(' ').trim(),
                 node.querySelector('circle.b-outline').getAttribute('fill')])"""
        )
    )


def colour(label):
    return style_sheet()[f"node.{label}"]["color"]


def test_the_address_serves_browser_and_a_script_without_the_password(browse, name):
    url = browse(LAUNCH, "--name", name)
    script = f"/setups/{url.rpartition('=')[2]}.js"
    status, page = get(url)
    assert status == 200 and "Neo4j Browser" in page and script in page
    setup = get(url, script)[1]
    assert name in setup and (os.environ["PLANGRAPH_PASSWORD"] or "no password") not in setup
    assert browse(name) == url

    assert get(url, script, Host="elsewhere.example")[0] == 403
    assert [get(url, path)[0] for path in ("/setups/../port", "/browser/../META-INF/MANIFEST.MF")] == [404, 404]


def test_db_stop_ends_the_file_server_and_the_next_has_its_address(browse, run, name):
    url = browse(LAUNCH, "--name", name)
    run("db", "stop")
    with pytest.raises((ConnectionError, IncompleteRead)):
        for _ in range(600):
            get(url)
            time.sleep(0.1)
    assert browse(name) == url and get(url)[0] == 200


@pytest.mark.parametrize("display", [":0", ""])
def test_a_window_opens_only_on_a_display(display, browse, run, name, monkeypatch):
    from plangraph.cli import browse as command

    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr(command, "_ALWAYS_HAS_DISPLAY", False)
    for variable in "WAYLAND_DISPLAY", "BROWSER":
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("DISPLAY", display)
    url = browse(LAUNCH, "--name", name)
    assert run("browse", name).out == url + "\n"
    assert opened == ([url] if display else [])


@pytest.mark.browser
def test_signing_in_draws_the_findings_and_each_view_is_a_favourite(browse, page, name):
    answered = set()
    page.on("response", lambda response: answered.add(urlsplit(response.url).netloc))
    name += " o'clock \\u0027; $limit & #é"
    url = browse(LAUNCH, "--name", name)
    sign_in(page, url, os.environ["PLANGRAPH_PASSWORD"])

    overview = picture(page, "The plan with its errors and warnings")
    assert len(overview) == 21
    assert (overview["dependency cycle"], overview["dead blocker"]) == (colour("Error"), colour("Warning"))
    assert (overview["Checkout"], overview["Ledger"]) == (colour("Epic"), colour("Task"))
    assert "✓ Product schema" in overview

    page.get_by_test_id("navigationFavorites").click()
    page.get_by_text(f"plangraph: {name}").click()
    for title, drawn, left_out in [
        ("Open findings with their items", "mailer", "Cart"),
        ("One cycle or deadlock", "Invoices", "mailer"),
        ("An item's surroundings", "Aftercare", "Resize photos"),
        ("The critical path", "Take payment", "Search"),
        ("The frontier", "Resize photos", "Take payment"),
    ]:
        page.get_by_test_id(f"scriptTitle-{title}").click()
        page.get_by_test_id("editor-Run").click()
        captions = picture(page, title)
        assert drawn in captions and left_out not in captions, title
    assert answered - {""} == {urlsplit(url).netloc}


@pytest.mark.browser
def test_the_local_server_asks_for_its_password_once(browse, page, run, write, monkeypatch):
    monkeypatch.delenv("PLANGRAPH_URI")
    plan = write("plan.json", {"nodes": [{"id": "a", "title": "<b>A</b>", "depends_on": ["b"]}, {"id": "b"}]})
    sign_in(page, browse(plan), run("db", "password").out.strip())
    assert set(picture(page, "The plan with")) == {"<b>A</b>", "b"}

    page.wait_for_function("() => localStorage['neo4j.connections']?.includes('\"connectionState\":1')")
    plan = write("plan.json", {"nodes": [{"id": "a", "depends_on": ["a"]}, {"id": "b"}]})
    page.goto(browse(plan, "--view", "cycle"))
    assert set(picture(page, "One cycle")) == {"a", "dependency cycle"}
