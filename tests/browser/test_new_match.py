"""--new-match loses nothing: not a running match, not a word list and not a link."""

import json
import os

import pytest
from playwright.sync_api import expect

import oldmaid
from oldmaid import records
from serving import BEN, Server

RULES = ("--manual-pairs", "--face-up", "--choose")


@pytest.fixture
def words(tmp_path):
    path = tmp_path / "words.csv"
    path.write_text("der Hund,dog\ndie Katze,cat\ndas Ei,egg\ndas Ohr,ear\n")
    return path


def run(server, *options, **how):
    """Start the server, and kill it before a bot has moved."""
    server.start(*options, "--pause", 1000, **how)
    server.kill()


def make_a_move(server):
    """Change the saved match as a move would."""
    saved = server.saved
    table = records.loads(saved["table"]["record"], oldmaid.Table)
    assert table.step(table.view(None).turn().due[0])
    saved["table"]["record"] = records.dumps(table)
    (server.folder / "saved.json").write_text(json.dumps(saved))
    return saved


def copies(server):
    return [Server(folder).saved for folder in sorted(server.folder.glob("earlier-*"))]


def test_the_command_that_began_a_match_resumes_it(server, words):
    command = ("--deck", words, *RULES, "--new-match")
    run(server, *command)
    before = make_a_move(server)
    run(server)  # Resuming it in another way does not make it forget.
    run(server, *reversed(RULES), "--new-match", "--deck", words, "--patience", 5)
    assert "To start a new one, add --yes." in server.output
    assert (server.saved, copies(server)) == (before, [])
    run(server, *command, "--yes")
    assert server.saved != before
    assert copies(server) == [before]


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_at_a_terminal_it_asks(server):
    run(server, "--new-match")
    before = make_a_move(server)
    for typed, kept in (("\n", []), ("\x04", []), ("Y\n", [before])):
        keyboard, terminal = os.openpty()
        os.write(keyboard, typed.encode())
        run(server, "--new-match", stdin=terminal)
        os.close(keyboard)
        os.close(terminal)
        assert "or type y to replace it" in server.output
        assert (server.saved == before, copies(server)) == (not kept, kept)


def test_the_same_command_starts_anew_if_its_list_has_changed_or_its_match_is_over(server, words):
    command = ("--deck", words, "--new-match")
    run(server, *command)
    words.write_text("rot,red\nblau,blue\ngelb,yellow\n")
    run(server, *command)
    assert "rot" in {card.code for card in server.match.variant.deck.cards}
    saved, match = server.saved, server.match
    while not match.is_over():
        oldmaid.play(match.next_round())
    saved["table"]["record"] = records.dumps(match)
    (server.folder / "saved.json").write_text(json.dumps(saved))
    run(server, *command)
    assert (server.match.is_over(), len(copies(server))) == (False, 2)


def test_alone_it_keeps_the_people_the_list_and_the_rules(server, words):
    run(server, "--deck", words, *RULES, "--seats", 3, "--rounds", 7)
    before, old = make_a_move(server), server.match
    words.unlink()
    for wrong in (["--variant", "snap"], ["--rows", "2-"], ["--rounds", "0"]):
        assert wrong[0] in server.refusal("--new-match", *wrong)
    assert (server.saved, copies(server)) == (before, [])

    run(server, "--new-match", people=())
    new = server.match
    assert (new.players, new.variant, new.rounds) == (old.players, old.variant, 7)
    assert new.current.history != old.current.history
    assert server.saved["links"] == before["links"]
    assert f"The last match is kept in {server.folder / 'earlier-1'}." in server.output
    copy = Server(server.folder / "earlier-1")
    run(copy)
    assert copy.saved == before

    run(server, "--new-match", people=["Cem"])
    assert (len(server.match.players), server.match.variant) == (4, old.variant)
    run(server, "--new-match", "--variant", "Animals", people=["Cem"])
    run(server, "--variant", "animals", "--language", "de", people=["Cem"])
    new = server.match
    assert (new.variant.name, new.variant.face_up, new.rounds) == ("Animals", False, 4)


def test_a_damaged_match_is_replaced_for_the_same_people_and_links(server):
    run(server)
    saved = server.saved
    saved["table"]["record"] = "{"
    (server.folder / "saved.json").write_text(json.dumps(saved))
    run(server, "--new-match", people=())
    assert (server.saved["links"], copies(server)) == (saved["links"], [saved])
    assert server.match.players[:2] == ("Ana", BEN)


def test_someone_who_misses_a_match_keeps_their_link(server, sit):
    server.start("--language", "de")
    ana, ben, links = sit("Ana"), sit(BEN), server.links
    server.kill()
    assert "add --new-match" in server.refusal("Ana", "Cem")
    server.start("--new-match", "--seats", 2, people=("Cem", "Ana"))
    assert server.links["Ana"] == links["Ana"]
    assert server.links["Cem"] not in links.values()
    expect(ana.locator("#opposite .seat b")).to_have_text("Cem")
    expect(ben.locator("#problem")).to_contain_text("In dieser Partie hast du keinen Platz")
    server.kill()
    server.start("--new-match")
    assert server.links == links
    ben.reload()
    expect(ben.locator(".seat.own b")).to_have_text(BEN)


def test_a_name_that_is_typed_another_way_keeps_its_link(server):
    run(server, people=["Ana Li", "İpek", "Işık", "Zoë", "Weiß", "ケン"])
    links, retyped = server.links, ["ana  li", "ipek", "IŞIK", "Zoe\u0308", "WEISS", "ｹﾝ"]
    run(server, people=retyped)
    assert server.links == links
    run(server, "--new-match", people=retyped)
    assert list(server.links.values()) == list(links.values())

    run(server, "--new-match", people=["IPEK", "ipek", "Zoe"])
    assert server.links["ipek"] == links["İpek"]
    assert not {server.links["IPEK"], server.links["Zoe"]} & set(links.values())
