import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from playing import PHONE, press
from serving import Server

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def bytecode(tmp_path_factory):
    return tmp_path_factory.mktemp("bytecode")


@pytest.fixture
def server(tmp_path, bytecode, monkeypatch):
    # Where Python is told to keep no bytecode, compiling is much of each server's start.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(bytecode))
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
    """Open a seat's link on a phone."""
    pages, errors = [], []

    def sit(name, link=None, read_rules=True):
        page = browser.new_page(
            viewport=PHONE,
            has_touch=True,
            ignore_https_errors=True,
            reduced_motion="reduce",  # With no graphics card, animations take most of the time.
        )
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(link or server.links[name])
        expect(page.locator(".seat.own b")).to_have_text(name)
        if read_rules:
            press(page, "#rules button")
        pages.append(page)
        return page

    yield sit
    for page in pages:
        page.context.close()
    assert errors == []
