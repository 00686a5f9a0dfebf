"""One round in Firefox. Playwright needs its own build, so these few calls use WebDriver BiDi."""

import json
import os
import shutil
import subprocess
import time

import pytest
from websockets.sync.client import connect

from oldmaid import CLASSIC, Match, TwinDeck
from playing import LAPTOP, MISFITS, OVER, PAINTED, PHONE
from serving import GERMAN

ENTER = "\ue007"
# With no host names, Firefox can reach nothing in the background. The table's address is a number.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "ui.prefersReducedMotion": 1,
}


class Tab:
    def __init__(self, socket):
        self.socket, self.errors = socket, []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(timeout=60)))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, link):
        self.call("browsingContext.navigate", context=self.context, url=link, wait="complete")

    def resize(self, size):
        self.call("browsingContext.setViewport", context=self.context, viewport=size)
        self.evaluate(PAINTED)

    def evaluate(self, expression):
        answer = self.call(
            "script.evaluate",
            expression=f"Promise.resolve({expression}).then(it => JSON.stringify(it ?? null))",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait_for(self, selector):
        """The box of the first such element, once there is one."""
        find = f"document.querySelector({json.dumps(selector)})?.getBoundingClientRect()"
        deadline = time.monotonic() + 30
        while not (box := self.evaluate(find)):
            assert time.monotonic() < deadline, (selector, self.errors)
            time.sleep(0.05)
        return box

    def perform(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self.call("input.performActions", context=self.context, actions=[source])

    def press(self, key):
        self.perform("key", {"type": "keyDown", "value": key}, {"type": "keyUp", "value": key})

    def click(self, selector):
        box = self.wait_for(f"body:not(.settling) {selector}")
        x, y = int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)
        down, up = ({"type": each, "button": 0} for each in ("pointerDown", "pointerUp"))
        self.perform("pointer", {"type": "pointerMove", "x": x, "y": y}, down, up)

    def assert_fits(self):
        for size in (LAPTOP, PHONE):
            self.resize(size)
            assert self.evaluate(f"({MISFITS})()") == [], size


@pytest.fixture
def firefox(tmp_path):
    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "install Firefox, or set FIREFOX to its path"
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (tmp_path / "user.js").write_text("".join(lines))
    command = [path, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    address_file = tmp_path / "WebDriverBiDiServer.json"
    with subprocess.Popen(command, env=os.environ | {"HOME": str(tmp_path)}) as process:
        try:
            deadline = time.monotonic() + 60
            while not (address_file.exists() and address_file.read_text()):
                assert process.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.1)
            port = json.loads(address_file.read_text())["ws_port"]
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


def test_a_round_of_words_in_firefox(server, firefox):
    variant = CLASSIC.replace(deck=TwinDeck(GERMAN[:4]), manual_pairs=True, face_up=True)
    match = Match(["Ana", "Ben"], variant, seed=1)
    match.next_round()
    server.resume(match, people=["Ana"])
    firefox.open(server.links["Ana"])
    firefox.wait_for("#rules button")
    firefox.press(ENTER)
    firefox.wait_for("#mine .card:focus")
    firefox.assert_fits()
    asked = None
    while True:
        turn = f"body:not([data-turn='{asked}'])"
        firefox.wait_for(f"{OVER}, {turn} #table:not([data-task=''])")
        view = server.match.current.view("Ana")
        if view.is_over():
            break
        asked = view.turn().id
        if view.turn().action == "lay":
            for pair in view.true_pairs():
                for card in pair:
                    firefox.click(f"#mine .card:nth-child({view.hand.index(card) + 1})")
        firefox.click("#fan > .go" if view.turn().action != "draw" else "#fan button.card")
    verdict = "💔 You lose" if view.outcome().holder == "Ana" else "🎉 You win"
    assert firefox.evaluate("document.querySelector('#verdict').textContent").startswith(verdict)
    firefox.assert_fits()
    assert firefox.errors == []
