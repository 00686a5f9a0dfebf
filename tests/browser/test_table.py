"""The browser table, with two pages in a real Chromium: `nox -s browser`."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect, sync_playwright

from helpers import ROOT
from oldmaid import Dealt, Draw, Match, Offered, records

SERVER = ROOT / "examples" / "browser" / "server.py"
BEN = "<i>Ben</i>"


class Server:
    def __init__(self, folder):
        self.folder, self.process = folder, None
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def start(self, *options):
        command = [sys.executable, SERVER, "Ana", BEN, "--seed", 1, "--pause", 0, *options]
        command += ["--port", self.port, "--folder", self.folder]
        self.process = subprocess.Popen(map(str, command), stdout=subprocess.PIPE, encoding="utf-8")
        lines = (line.strip() for line in self.process.stdout if ": http" in line)
        self.links = dict(next(lines).split(": ") for _ in range(2))

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
        self.process = None

    @property
    def match(self):
        return records.load(self.folder / "match.json", Match)


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "table")
    yield server
    server.kill()


@pytest.fixture(scope="module")
def browser():
    path = (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )
    assert path, "install Chromium, or set CHROMIUM to its path"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def sit(browser, server):
    """Open a seat's link in a page that keeps every message that it is sent."""
    pages, errors = [], []

    def sit(name):
        page = browser.new_page()
        page.frames_seen = frames = []
        page.on("websocket", lambda ws: ws.on("framereceived", lambda text: frames.append(text)))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(server.links[name])
        expect(page.locator("#mine")).to_contain_text(f"{name}'s cards")
        pages.append(page)
        return page

    yield sit
    for page in pages:
        page.context.close()
    assert errors == []


def at_turn(turn, *pages):
    for page in pages:
        expect(page.locator("body")).to_have_attribute("data-turn", str(turn))


def moves(server):
    return [event for event in server.match.current.history if isinstance(event, Offered | Draw)]


def send(page, message):
    page.evaluate("text => socket.send(text)", json.dumps(message))


@pytest.mark.parametrize("variant", ["Classic", "Papaz kacti"])
def test_a_whole_match_in_which_no_seat_is_sent_a_hidden_card(server, sit, variant):
    server.start("--variant", variant, "--seats", 3, *["--rounds", 2] * (variant == "Classic"))
    pages = {name: sit(name) for name in server.links}
    for _ in range(3000):
        for page in pages.values():
            page.evaluate(
                "() => [...document.querySelectorAll('button')]"
                ".find(button => button.textContent !== 'Play again')?.click()"
            )
        if (match := server.match).is_over():
            break
    assert len(match.played) == 2
    for name, page in pages.items():
        expect(page.locator("#prompt")).to_contain_text("the match!")
        assert len(page.frames_seen) > 30
        for frame in page.frames_seen:
            message = json.loads(frame)
            if "error" in message:
                assert not re.search(r"[♣♦♥♠]", frame)
                continue
            game, view = match.played[message["round"] - 1], message["view"]
            known = set()
            for event in game.history[: len(view["history"])]:
                if isinstance(event, Dealt) and event.player == name:
                    known |= set(event.cards)
                elif isinstance(event, Draw) and name in (event.drawer, event.offerer):
                    known.add(event.card)
            if view["outcome"]:
                known |= set(game.outcome().odd_cards[game.outcome().holder])
            text = json.dumps(message, ensure_ascii=False)
            named = re.findall(r"\b(?:10|[2-9AJQK])(?:[CDHS]\b|[♣♦♥♠])", text)
            assert set(map(game.variant.card, named)) == known
            assert str(game.seed) not in text
            assert not any(link.rsplit("/")[-1] in text for link in server.links.values())
    pages["Ana"].get_by_text("Play again").click()
    expect(pages[BEN].locator("#round")).to_contain_text("round 1")


def test_raising_and_drawing_by_mouse_and_keyboard_are_seen_live(server, sit):
    server.start("--seats", 2)
    ana, ben = sit("Ana"), sit(BEN)
    expect(ana.locator(".seat b")).to_have_text(["Ana", BEN])
    expect(ben.locator("button")).to_have_count(0)
    bait = server.match.current.hand("Ana")[1]
    ana.locator("#mine button.card").nth(1).click()
    expect(ana.locator("#mine .raised")).to_have_text(bait.code)
    ben.locator("#fan button.raised").click()
    expect(ana.locator("#news li").first).to_contain_text(f"{BEN} draws the raised {bait}")
    at_turn(3, ben)
    for key in ("ArrowRight", "ArrowLeft", "Enter"):
        ben.keyboard.press(key)
    at_turn(4, ana)
    for key in ("Tab", "Tab", "Space"):
        ana.keyboard.press(key)
    at_turn(5, ben)
    assert (moves(server)[2].raised, moves(server)[3].position) == (None, 1)


def test_double_clicks_and_bad_messages_change_nothing(server, sit):
    server.start("--seats", 2)
    ana, ben = sit("Ana"), sit(BEN)
    ana.get_by_text("Don't raise").dblclick()
    at_turn(2, ben)
    send(ana, {"type": "draw", "position": 0, "at": 2})
    expect(ana.locator("#problem")).to_have_text(f"it is {BEN}'s turn to draw, not Ana's")
    for _ in range(2):
        send(ben, {"type": "draw", "position": 0, "at": 2})
    send(ana, {"type": "draw", "position": 0, "at": 3})
    at_turn(3, ana, ben)
    for page, junk in ((ben, []), (ana, {"type": "snap"})):
        send(page, junk)
        expect(page.locator("#problem")).to_have_text("that message is not a move")
    assert len(moves(server)) == 2


def test_a_reload_and_a_killed_server_lose_nothing(server, sit):
    server.start("--seats", 2)
    ana, ben, links = sit("Ana"), sit(BEN), server.links
    ana.locator("#mine button.card").first.click()
    at_turn(2, ben)
    before = ben.locator("main").inner_html()
    ben.reload()
    at_turn(2, ben)
    assert ben.locator("main").inner_html() == before
    server.kill()
    expect(ben.locator("#problem")).to_contain_text("The table is away")
    server.start()
    expect(ben.locator("#problem")).to_be_empty()
    assert (server.links, ben.locator("main").inner_html()) == (links, before)
    ben.locator("#fan button.raised").click()
    at_turn(3, ana, ben)


def test_only_a_seats_own_link_opens_it(server):
    server.start()
    link = server.links["Ana"]
    assert link.startswith("http://127.0.0.1:")
    assert len({link.rsplit("/")[-1] for link in server.links.values()}) == 2
    assert len(link.rsplit("/")[-1]) >= 22
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for wrong in (link[:-1], link[:-22], link[:-22] + "Ana", link[:-22] + "seats.json"):
        with pytest.raises(urllib.error.HTTPError, match="404") as caught:
            opener.open(wrong)
        caught.value.close()
