"""The page on other people's servers, and in browsers that cannot run it."""

import os
import re
import runpy
import shutil
import subprocess
import time
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from helpers import ROOT
from playing import misfits, press
from serving import free_port
from visiting import PAGE, leave, link, play, print_cards, prompt, table_in, visit

SOURCE = ROOT / "examples" / "browser" / "play"


def test_the_page_is_small_and_the_index_points_to_it(device, address):
    assert sum(path.stat().st_size for path in PAGE.rglob("*") if path.is_file()) < 16_000_000
    page = device().new_page()
    page.goto(address.removesuffix("play/"))
    page.get_by_role("link", name="Play a match").click()
    expect(page.locator("#play")).to_have_text("Play")


def test_what_the_page_imports_is_bytecode():
    for name, modules in [
        ("python.zip", ["host", "oldmaid/__init__", "attr/_make", "wcwidth/__init__"]),
        ("pyodide/python_stdlib.zip", ["typing", "csv", "pyodide/webloop"]),
    ]:
        with zipfile.ZipFile(next(PAGE.glob(f"*/{name}"))) as archive:
            names = archive.namelist()
        assert [each for each in modules if f"{each}.pyc" not in names] == []
        assert [each for each in modules if f"{each}.py" in names] == []
        assert {"oldmaid/odds/__init__.py", "email/__init__.py"}.isdisjoint(names)


def test_the_form_shows_while_python_loads_and_a_failure_is_told(device, address):
    context, held = device(locale="de-AT"), []
    context.route("**/*.wasm", lambda route: held.append(route))
    page = context.new_page()
    page.goto(address)
    expect(page.locator("#play")).to_have_text("Spielen")
    page.wait_for_selector("progress[value]")
    assert 0 < page.locator("progress").evaluate("bar => bar.value") < 1
    page.fill("#name", "Ana")
    held[0].fulfill(status=404)
    expect(page.locator("#problem")).to_have_text(prompt("not_loaded", "de"))


def test_opening_the_page_as_a_file_is_explained(device):
    page = device().new_page()
    page.goto((PAGE / "index.html").as_uri())
    expect(page.locator("#problem")).to_have_text(prompt("opened_as_file"))


@pytest.fixture
def nginx(tmp_path):
    """Serve `tmp_path / "www"` with nginx's stock media types, and any headers, on loopback."""
    assert shutil.which("nginx"), "install nginx"
    built_with = subprocess.run(["nginx", "-V"], capture_output=True, text=True, check=True).stderr
    types = Path(re.search(r"--conf-path=(\S+)", built_with)[1]).with_name("mime.types")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
    shutil.copytree(PAGE, tmp_path / "www")
    processes = []

    def nginx(headers=None):
        port, settings = free_port(), tmp_path / "nginx.conf"
        added = "".join(f'add_header {name} "{text}";' for name, text in (headers or {}).items())
        settings.write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
            f"http {{ include {types}; default_type application/octet-stream; gzip on;"
            f"access_log off; {folders} {added}"
            f"server {{ listen 127.0.0.1:{port}; root {tmp_path}/www; }} }}"
        )
        processes.append(subprocess.Popen(["nginx", "-c", settings, "-e", tmp_path / "nginx.log"]))
        while not (tmp_path / "pid").exists():
            assert processes[0].poll() is None
            time.sleep(0.05)
        return f"http://127.0.0.1:{port}/"

    yield nginx
    for process in processes:
        process.kill()
        process.wait()


def test_an_upgrade_on_stock_nginx_never_mixes_two_builds(device, nginx, tmp_path, monkeypatch):
    www = tmp_path / "www"
    for path in www.rglob("*"):
        os.utime(path, (0, 10**9))  # A browser keeps an old file for long without asking again.
    site = nginx()
    page = visit(device(site), site)
    play(page, "Ana")
    leave(page)

    [old] = (path.parent for path in www.glob("*/main.js"))
    monkeypatch.syspath_prepend(SOURCE)
    fingerprint = runpy.run_path(SOURCE / "build_page.py")["fingerprint"]
    assert old.name == fingerprint(old)
    words = old / "prompts.js"
    words.write_text(words.read_text().replace("Carry on", "Go on"))
    new = old.rename(www / fingerprint(old))
    index = www / "index.html"
    index.write_text(index.read_text().replace(old.name, new.name))

    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.reload()
    page.get_by_text("Go on").click()
    expect(table_in(page).locator(".seat.own b")).to_have_text("Ana")
    assert {url for url in asked if not url.startswith(site + new.name)} == {site}


def test_a_page_whose_files_are_gone_says_to_reload(device, address):
    context = device()
    context.route(re.compile(r"\.(js|css)$"), lambda route: route.fulfill(status=404))
    page = context.new_page()
    page.goto(address)
    expect(page.get_by_text("Reload the page")).to_be_visible()


def test_the_manuals_policy_is_enough_even_where_frames_are_denied(device, nginx):
    manual = (ROOT / "docs" / "page.md").read_text(encoding="utf-8")
    policy = re.search(r"default-src .*", manual)[0] + "; frame-ancestors 'none'"
    site = nginx({"Content-Security-Policy": policy, "X-Frame-Options": "DENY"})
    context, complaints = device(site), []
    context.on("console", lambda message: complaints.append(message.text))
    page = visit(context, site)
    print_cards(page)
    for name in ("Ana", "Ben"):  # Each match opens with its rules.
        table = play(page, name)
        press(table, "#rules:not([hidden]) button")
        assert misfits(table) == []
        leave(page)
    assert complaints == []


def test_a_policy_that_forbids_webassembly_is_named(device, nginx):
    site = nginx({"Content-Security-Policy": "default-src 'self'"})
    page = visit(device(site), site)
    expect(page.locator("#problem")).to_have_text(prompt("host_forbids_wasm"))


def test_a_policy_that_forbids_styles_stops_only_printing(device, nginx):
    site = nginx({"Content-Security-Policy": "default-src 'self' 'wasm-unsafe-eval'"})
    page = visit(device(site), site)
    page.click("#print")
    expect(page.locator("#answer")).to_have_text(prompt("host_forbids_styles"))
    table = play(page, "Ana")
    press(table, "#rules button")
    assert misfits(table) == []


@pytest.mark.parametrize("feature", ["DecompressionStream", "WebAssembly"])
def test_an_old_browser_does_not_blame_the_link(device, address, feature):
    context = device()
    context.add_init_script(f"delete window.{feature}")
    page = context.new_page()
    page.goto(address + link())
    expect(page.locator("#problem")).to_have_text(prompt("old_browser"))


def test_a_browser_that_cannot_compile_pyodide_is_told_so(device, address):
    context = device()
    context.route("**/*.wasm", lambda route: route.fulfill(body=b"\0asm\2\0\0\0"))
    expect(visit(context, address).locator("#problem")).to_have_text(prompt("old_browser"))


def test_the_site_has_the_licences_and_is_kept_from_jekyll():
    assert (PAGE.parent / ".nojekyll").exists()
    assert "PYTHON SOFTWARE FOUNDATION" in (PAGE / "licences" / "CPython.txt").read_text("utf-8")
    assert "Mozilla Public License" in (PAGE / "licences" / "Pyodide.txt").read_text("utf-8")
    with zipfile.ZipFile(next(PAGE.glob("*/python.zip"))) as archive:
        licensed = {name.split("-")[0] for name in archive.namelist() if "/LICENSE" in name}
    assert licensed == {"attrs", "oldmaid", "wcwidth"}
