"""No seat is ever sent a card that it may not see, a seed or a link."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from oldmaid import CLASSIC, VARIANTS, Dealt, Draw


def screens_of_a_match(server, name):
    """Play one seat to the end of the match, leaving every choice to the referee."""
    screens, last_move, deadline = [], None, time.monotonic() + 60
    with server.socket(name) as client:
        while not screens or not screens[-1]["scoreboard"]["winners"]:
            assert time.monotonic() < deadline
            if not (screen := json.loads(client.recv(timeout=20))):
                continue  # A sign of life.
            screens.append(screen)
            if screen["task"]:
                move = {"type": screen["task"], "at": screen["view"]["turn"]["id"]}
                if move != last_move:  # Another player's laying sends the same question again.
                    client.send(json.dumps(move))
                last_move = move
            elif screen["view"]["outcome"] and not screen["scoreboard"]["winners"]:
                client.send(json.dumps({"type": "dismiss", "result": screen["result"]["id"]}))
    return screens


def known_cards(game, name, view):
    known = set()
    for event in game.history[: len(view["history"])]:
        if isinstance(event, Dealt) and event.player == name:
            known |= set(event.cards)
        elif isinstance(event, Draw) and name in (event.drawer, event.offerer):
            known.add(event.card)
    if view["outcome"]:
        ending = game.outcome()
        known |= {*ending.odd_cards[ending.holder], ending.secret_card} - {None}
    return known


@pytest.mark.parametrize(
    ("variant", "flags"),
    [*((each, []) for each in VARIANTS), (CLASSIC, ["--manual-pairs", "--choose"])],
    ids=str,
)
def test_a_whole_match_in_which_no_seat_is_sent_a_hidden_card(server, variant, flags):
    rounds = [] if variant.elimination else ["--rounds", 2]
    server.start("--variant", variant, "--seats", 3, *rounds, *flags)
    with ThreadPoolExecutor() as pool:
        seats = [pool.submit(screens_of_a_match, server, name) for name in server.links]
    screens = [screen for seat in seats for screen in seat.result()]
    assert len(screens) > 40
    match = server.match
    for screen in screens:
        game = match.played[screen["scoreboard"]["round"] - 1]
        # A result is public. The rest name cards, but not where they are.
        del screen["view"]["variant"]["deck"], screen["result"], screen["rules"]
        screen.pop("prompts", None)
        assert screen["faces"].keys() == set(screen["view"]["hand"])
        text = json.dumps(screen, ensure_ascii=False)
        named = re.findall(r"\b(?:10|[2-9AJQK])(?:[CDHS]\b|[♣♦♥♠])|Joker", text)
        assert set(map(variant.card, named)) == known_cards(game, screen["you"], screen["view"])
        assert str(game.seed) not in text
        assert not any(link.rsplit("/")[-1] in text for link in server.links.values())
