import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from serving import Server

expect.set_options(timeout=20_000)


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "table")
    yield server
    server.kill()
    assert not server.errors.exists() or server.errors.read_text() == ""


@pytest.fixture(scope="session")
def browser():
    path = (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )
    assert path, "install Chromium, or set CHROMIUM to its path"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def sit(browser, server):
    """Open a seat's link on a phone, in a page that keeps every message that it is sent."""
    pages, errors = [], []

    def sit(name, link=None, read_rules=True):
        page = browser.new_page(viewport={"width": 390, "height": 760}, ignore_https_errors=True)
        page.frames_seen = frames = []
        page.on("websocket", lambda ws: ws.on("framereceived", lambda text: frames.append(text)))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(link or server.links[name])
        expect(page.locator(".seat.own b")).to_have_text(name)
        if read_rules:
            page.locator("#rules button").click()
        pages.append(page)
        return page

    yield sit
    for page in pages:
        page.context.close()
    assert errors == []
