"""Using the manual's page for playing and printing, as `nox -s site` has built it."""

import base64
import json
import re
import zlib

from helpers import ROOT
from oldmaid import Table, records

BUILD = ROOT / "docs" / "_build"
PAGE = BUILD / "html" / "play"
SPREADSHEET = """\
No.\tGerman\tEnglish
1\tder Hund\tdog
2\tdas Mädchen\tgirl
3\t<img src=x onerror=alert(1)>\t</svg><b>bold</b>
4\tdie Tür\tdoor
5\tdie Straße\tstreet
"""
FACES = [cell for row in SPREADSHEET.splitlines()[1:] for cell in row.split("\t")[1:]]
SAVES = "Object.keys(localStorage).map((key) => JSON.parse(localStorage[key]))"


def visit(context, link):
    page = context.new_page()
    page.goto(link)
    page.wait_for_selector("#form")
    page.wait_for_selector("#loading", state="hidden")
    return page


def prompt(key, language="en"):
    path = ROOT / "examples" / "support" / "prompts" / "play" / f"{language}.json"
    return json.loads(path.read_text(encoding="utf-8"))[key]


def fragment(text):
    return "#1." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def settings_in(link):
    packed = re.search(r"#1\.([\w-]*)", link)[1]
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(packed + "==")))


def link(**settings):
    return fragment(json.dumps({"language": "en", "bots": "1"} | settings))


def table_in(page):
    frame = page.wait_for_selector("iframe").content_frame()
    frame.wait_for_selector("#back")
    return frame


def play(page, name):
    page.fill("#name", name)
    page.click("#play")
    return table_in(page)


def print_cards(page):
    page.evaluate("window.print = () => document.body.classList.add('printed'); null")
    page.click("#print")
    page.wait_for_selector(".printed")


def leave(page):
    table_in(page).click("#back")
    page.wait_for_selector("#form")


def saved_matches(page):
    """The oldest first."""
    saves = sorted(page.evaluate(SAVES), key=lambda save: save["time"])
    return [records.loads(json.loads(save["table"])["record"], Table).match for save in saves]
