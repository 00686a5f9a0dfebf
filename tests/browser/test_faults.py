"""The browser table when the server, the disk, the network or a client goes wrong."""

import contextlib
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from helpers import ROOT
from oldmaid import CLASSIC, Match, TwinDeck, records
from playing import close_result, play_round, press
from serving import BEN, Server, deal_where, free_port

AWAY = "The table is not answering"


def offer(ana):
    ana.locator("#mine button.card").first.click()


def test_a_reload_and_a_killed_server_lose_nothing(server, sit):
    server.start("--seats", 2)
    ana, ben, links = sit("Ana"), sit(BEN), server.links
    offer(ana)
    expect(ben.locator("#fan button.raised")).to_be_visible()
    before = ben.locator("main").inner_text()
    ben.reload()
    expect(ben.locator("#fan button.raised")).to_be_visible()
    server.kill()
    expect(ben.locator("#problem")).to_contain_text(AWAY)
    server.start()
    expect(ben.locator("#problem")).to_be_empty()
    assert (server.links, ben.locator("main").inner_text()) == (links, before)
    ben.locator("#fan button.raised").click()
    expect(ana.locator("body")).to_have_attribute("data-turn", "3")


def test_a_replaced_table_has_ended(server, sit):
    server.start()
    page = sit("Ana")
    server.kill()
    shutil.rmtree(server.folder)
    server.start()
    expect(page.locator("#problem")).to_contain_text("There is no seat at this link")


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_a_frozen_server_is_noticed(server, sit):
    server.start()
    page = sit("Ana")
    server.process.send_signal(signal.SIGSTOP)
    expect(page.locator("#problem")).to_contain_text(AWAY)
    expect(page.locator("#problem")).to_be_in_viewport()
    server.process.send_signal(signal.SIGCONT)
    expect(page.locator("#problem")).to_be_empty()


def test_going_offline_and_back(server, sit):
    server.start("--seats", 2)
    ana, ben = sit("Ana"), sit(BEN)
    ben.context.set_offline(True)
    expect(ben.locator("#problem")).to_contain_text(AWAY)
    offer(ana)
    ben.context.set_offline(False)
    expect(ben.locator("#fan button.raised")).to_be_visible()
    expect(ben.locator("#problem")).to_be_empty()


def test_the_offline_notice_is_in_the_tables_language_from_the_start(server, browser):
    server.start("--language", "de")
    with browser.new_page() as page:
        page.route_web_socket("**", lambda socket: None)  # As behind a proxy that drops sockets.
        page.goto(server.links["Ana"])
        expect(page.locator("#problem")).to_contain_text("Der Tisch antwortet nicht")
        assert (page.title(), page.get_attribute("html", "lang")) == ("Schwarzer Peter", "de")


def test_a_move_that_cannot_be_saved_is_taken_back(server, sit):
    server.start("--seats", 2)
    ana, ben = sit("Ana"), sit(BEN)
    (server.folder / "saved.tmp").mkdir()
    offer(ana)
    for page in (ana, ben):
        expect(page.locator("#problem")).to_contain_text("taken back")
        expect(page.locator(".raised")).to_have_count(0)
    (server.folder / "saved.tmp").rmdir()
    offer(ana)
    expect(ben.locator("#fan button.raised")).to_be_visible()
    expect(ben.locator("#problem")).to_be_empty()
    assert len(server.moves) == 1


@pytest.fixture
def proxy(server, tmp_path):
    """nginx with the manual's configuration, on loopback. Gives its address."""
    assert shutil.which("nginx"), "install nginx"
    key, certificate, port = tmp_path / "table.key", tmp_path / "table.crt", free_port()
    request = ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", "-subj", "/CN=localhost"]
    subprocess.run([*request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    block = (ROOT / "examples" / "browser" / "nginx.conf").read_text()
    block = block.replace("443", f"127.0.0.1:{port}").replace("8000", str(server.port))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
    settings = tmp_path / "nginx.conf"
    settings.write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        f"http {{ access_log off; {folders} {block.replace('/etc/ssl', str(tmp_path))} }}"
    )
    with subprocess.Popen(["nginx", "-c", settings, "-e", tmp_path / "nginx.log"]) as process:
        while not (tmp_path / "pid").exists():
            assert process.poll() is None
            time.sleep(0.05)
        yield f"https://127.0.0.1:{port}"
        process.kill()


def test_play_and_a_restart_through_a_tls_proxy(server, sit, proxy):
    server.start("--seats", 2)
    ana, ben = (sit(name, f"{proxy}/{link.rsplit('/')[-1]}") for name, link in server.links.items())
    assert ana.url.startswith("https://")
    offer(ana)
    expect(ben.locator("#fan button.raised")).to_be_visible()
    server.kill()
    expect(ben.locator("#problem")).to_contain_text(AWAY)
    server.start()
    expect(ben.locator("#problem")).to_be_empty()
    ben.locator("#fan button.raised").click()
    expect(ana.locator("body")).to_have_attribute("data-turn", "3")


def test_a_message_that_is_too_long_closes_only_its_own_socket(server):
    server.start()
    with server.socket("Ana") as client:
        client.recv(timeout=20)
        with contextlib.suppress(ConnectionClosed):  # It may close before all is sent.
            client.send("x" * 300_000)
        with pytest.raises(ConnectionClosed):
            list(iter(lambda: client.recv(timeout=20), None))
    assert server.screen("Ana")["task"] == "offer"


def test_the_longest_lay_fits_in_a_message(server):
    faces = [chr(0x20000 + number) * 100 for number in range(255)]  # Four bytes each.
    variant = CLASSIC.replace(deck=TwinDeck(faces), manual_pairs=True)
    server.resume(deal_where(lambda game: True, variant))
    view = server.match.current.view("Ana")
    pairs = list(zip(view.hand[::2], view.hand[1::2], strict=False))
    codes = [[card.code for card in pair] for pair in pairs]
    lay = {"type": "lay", "at": view.turn().id, "pairs": codes}
    with server.socket("Ana") as client:
        client.recv(timeout=20)
        client.send(json.dumps(lay, ensure_ascii=False))
        while not json.loads(client.recv(timeout=20)):
            pass
    assert server.match.current.history[-1].count == len(pairs) >= 127


def test_a_client_that_never_reads_is_dropped(server):
    server.start("--seats", 2)
    with socket.socket() as deaf, server.socket("Ana") as ana:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(
            f"GET /{server.links[BEN].rsplit('/')[-1]} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        for _ in range(5000):  # Each of these has the table sent to everyone.
            ana.send(json.dumps({"type": "take_seat_back"}))
            ana.recv(timeout=20)
            try:
                deaf.sendall(b"\x8a\x80\0\0\0\0")  # A pong, so that only its backlog tells.
            except ConnectionError:
                break
        else:
            pytest.fail("it was never dropped")
        ana.send(json.dumps({"type": "offer", "at": 1}))
        while not json.loads(ana.recv(timeout=20)).get("view", {}).get("turn", {}).get("offered"):
            pass
    assert len(server.moves) == 1


def test_a_restart_with_other_options_is_refused(server):
    server.start()
    server.kill()
    before = {path: path.read_bytes() for path in server.folder.iterdir()}
    assert "does not fit these names (it is for Ana, <i>Ben</i>)" in server.refusal("Ana", "Cem")
    flags = ["--variant reverse", "--manual-pairs", "--face-up", "--choose"]
    for flag, *value in map(str.split, [*flags, "--seats 3", "--rounds 9", "--seed 2"]):
        assert f"does not fit {flag}" in server.refusal(flag, *value)
    assert {path: path.read_bytes() for path in server.folder.iterdir()} == before


def test_a_busy_port_or_a_bad_flag_leaves_no_table(server):
    with socket.create_server(("127.0.0.1", server.port)):
        assert "choose another with --port" in server.refusal("Ana")
    assert "--rounds: this game goes on" in server.refusal(
        "--variant", "papaz kacti", "--rounds", 2
    )
    assert "--language: there is no language" in server.refusal("--language", "xx")
    assert "der Name Ana ist schon vergeben" in server.refusal("Ana", "Ana", "--language", "de")
    assert "run a second table" in server.refusal(*"ABCDEFGHI")
    assert not server.folder.exists()


def test_a_second_server_on_one_folder_is_refused_until_the_first_dies(server):
    server.start()
    second = Server(server.folder)
    before = (server.folder / "saved.json").read_bytes()
    assert f"another server seems to be using {server.folder}" in second.refusal()
    assert (server.folder / "saved.json").read_bytes() == before
    links = server.links
    server.restart()  # It is killed, so it has no chance to unlock.
    assert server.links == links


@pytest.mark.skipif(os.name != "posix", reason="deletes a file that is open")
def test_a_server_whose_folder_was_deleted_leaves_the_next_table_alone(server):
    server.start()
    shutil.rmtree(server.folder)
    second = Server(server.folder)
    second.start(people=["Cem"])
    second.kill()
    with server.socket("Ana") as ana:
        ana.recv(timeout=20)
        ana.send(json.dumps({"type": "offer", "at": 1}))
        while not (screen := json.loads(ana.recv(timeout=20))):
            pass
    assert (screen["save_failed"], server.match.players[0]) == (True, "Cem")


@pytest.mark.parametrize("name", ["saved.json", "seats.json", "table.json", "match.json"])
def test_a_damaged_file_is_named_and_kept(server, name):
    shutil.copytree(ROOT / "tests" / "browser" / "saved_by_1_2", server.folder)
    (server.folder / name).write_text("[1]")
    assert re.search(f"cannot be opened: .*{name}.*\n.*add --new-match", server.refusal())
    assert (server.folder / name).read_text() == "[1]"
    server.start("--new-match")
    assert f"kept in {server.folder / 'earlier-1'}" in server.output
    assert (server.folder / "earlier-1" / name).read_text() == "[1]"


def test_a_table_that_1_0_saved_carries_on(server):
    server.folder.mkdir()
    saved = ROOT / "tests" / "compat" / "records_v1" / "match-points-in-progress.json"
    shutil.copy(saved, server.folder / "match.json")
    (server.folder / "seats.json").write_text('{"token": "Ana"}')
    server.start(people=["Ana"])
    assert server.screen("Ana")["scoreboard"]["round"] == 2


def test_a_table_that_1_1_saved_opens_whole(server, sit):
    """Its server ran with these flags, and was stopped at the end of the second round."""
    saved = ROOT / "tests" / "browser" / "saved_by_1_1"
    shutil.copytree(saved, server.folder)
    assert "does not fit --seed" in server.refusal("--seed", 2)
    server.start("--seats", 3, "--rounds", 3, people=("Ana", "Ben"))
    tokens = {link.rsplit("/")[-1]: name for name, link in server.links.items()}
    assert tokens == json.loads((saved / "seats.json").read_text())
    before, page = server.match, sit("Ben")
    expect(page.locator("#result .round")).to_have_text("Round 2 of 3")
    assert server.screen("Ana")["result"]["scoreboard"] == before.to_dict()
    close_result(page)
    assert [game.view() for game in server.match.played] == [game.view() for game in before.played]
    assert server.match.to_dict()["round"] == 3


def test_a_table_that_1_2_saved_opens_whole(server, sit):
    """A bot stood in for Ben, who has yet to read the result of the first round."""
    shutil.copytree(ROOT / "tests" / "browser" / "saved_by_1_2", server.folder)
    server.start("--pause", 1000, people=("Ana", "Ben"))
    page = sit("Ben")
    expect(page.locator("#notices")).to_contain_text("A bot is playing for you")
    page.get_by_text("Result of round 1").click()
    expect(page.locator("#result .card svg > title")).to_have_text("👵")


def test_a_table_that_1_3_saved_opens_whole(server, sit):
    """A word list in German. A bot stood in for Ben, who has yet to read the first result."""
    saved = ROOT / "tests" / "browser" / "saved_by_1_3"
    shutil.copytree(saved, server.folder)
    assert "does not fit --seed" in server.refusal("--seed", 2)
    server.start("--manual-pairs", "--face-up", "--choose", people=("Ana", "Ben"))
    server.restart()  # From what the first start has saved.
    tokens = {link.rsplit("/")[-1]: name for name, link in server.links.items()}
    assert tokens == json.loads((saved / "seats.json").read_text())
    before = records.load(saved / "match.json", Match)
    assert [game.history for game in server.match.played] == [g.history for g in before.played]
    ana, ben = sit("Ana"), sit("Ben")
    expect(ana.locator("#mine .word")).to_have_text(["dog", "turtle"])
    expect(ben.locator("#notices")).to_contain_text("Ein Roboter spielt gerade für dich")
    press(ben, "#see-result")
    expect(ben.locator("#result .round")).to_have_text("Runde 1 von 3")
    play_round(ana)
    assert server.match.to_dict()["played"] == 2


def test_a_table_that_2_0_saved_opens_whole(server, sit):
    """The animals in German. A bot stood in for Ben, who has yet to read the first result."""
    shutil.copytree(ROOT / "tests" / "browser" / "saved_by_2_0", server.folder)
    links, before = server.saved["links"], server.match
    server.start("--seats", 3, "--language", "en", people=("Ana", "Ben"))
    assert {link.rsplit("/")[-1]: name for name, link in server.links.items()} == links
    ben = sit("Ben")
    expect(ben.locator("#variant")).to_have_text("Animals")
    expect(ben.locator("#notices")).to_contain_text("A bot is playing for you")
    press(ben, "#see-result")
    expect(ben.locator("#result .round")).to_have_text("Round 1 of 3")
    assert server.match.current.history == before.current.history
    assert server.match.to_dict() == before.to_dict()


def test_what_is_copied_after_a_link_is_dropped(server, sit):
    server.start()
    link = server.links["Ana"]
    page = sit("Ana", link + "/")
    for tail in ("//", ".", "%20", "/?from=chat"):
        page.goto(link + tail)
        assert page.url == link


def test_only_a_seats_own_link_opens_it(server):
    server.start()
    link = server.links["Ana"]
    assert link.startswith("http://127.0.0.1:")
    assert len({link.rsplit("/")[-1] for link in server.links.values()}) == 2
    assert len(link.rsplit("/")[-1]) >= 22
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for wrong in (link[:-1], link[:-22], link[:-22] + "Ana", link[:-22] + "server.py"):
        with pytest.raises(urllib.error.HTTPError, match="404") as caught:
            opener.open(wrong)
        with caught.value as page:
            assert page.read().startswith(b"There is no seat at this link")
