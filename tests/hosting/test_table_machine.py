"""A table under any order of messages, timeouts, stand-ins, joins, withdrawals and reloads.

Two tables get the same calls. One is never saved, and the other is reloaded now and then.
"""

import json
from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from jsonschema import Draft202012Validator

from helpers import NAMES, cards_in, known_to
from oldmaid import Match, OldMaidError, Outcome, Player, Table, bots, records, wire
from oldmaid.languages import Narrator
from strategies import RULES, json_values, randoms, seeds, variants

PEOPLE = NAMES[:6]
names = st.sampled_from(PEOPLE)
kinds = st.sampled_from([getattr(bots, name) for name in bots.__all__])
SCOREBOARD = Draft202012Validator(wire.schema()["$defs"]["scoreboard"])


class Listener(Player):
    def __init__(self):
        self.heard = []

    def round_over(self, view):
        self.heard.append(view)


class Tables(RuleBasedStateMachine):
    @initialize(variant=variants, count=st.integers(2, 4), seed=seeds, rng=randoms)
    def start(self, variant, count, seed, rng):
        rounds = None if variant.elimination else 5
        self.rng, self.news, self.own = rng, {}, [{"Own": Listener()} for _ in range(2)]
        self.tables = [
            Table(Match([*PEOPLE[:count], "Own"], variant, rounds=rounds, seed=seed), own)
            for own in self.own
        ]

    @property
    def table(self):
        return self.tables[0]

    def on_both(self, call):
        """The result, or the code of a refusal, which must have changed nothing."""
        results = []
        for table in self.tables:
            before = records.dumps(table)
            try:
                results.append(call(table))
            except OldMaidError as error:
                assert records.dumps(table) == before
                results.append(error.code)
        assert results[0] == results[1]
        return results[0]

    @rule(count=st.integers(1, 25), deal=st.booleans())
    def press_buttons(self, count, deal):
        for _ in range(count):
            due = [table.advance(deal=deal) for table in self.tables][-1]
            if not due:
                assert self.table.match.current.is_over()
                assert self.table.match.is_over() or not deal
                return
            view = self.table.view(name := self.rng.choice(due))
            buttons = wire.moves(view)
            message = self.rng.choice(buttons)
            assert Narrator("ja").button(message, view)
            for table in self.tables:
                table.apply(json.dumps(message), by=name)

    @rule(name=names, message=json_values)
    def send_junk(self, name, message):
        assert self.on_both(lambda table: table.apply(message, by=name)) is not None

    @rule(name=names)
    def lay_any_two_cards(self, name):
        if not (view := self.table.view(name)).is_over():
            cards = [card.code for card in view.hand[:2]]
            message = {"type": "false_pair", "at": view.turn().id, "cards": cards}
            self.on_both(lambda table: table.apply(message, by=name, false_pairs=True))

    @rule()
    def time_out(self):
        for name in self.table.due[:1]:
            assert self.on_both(lambda table, name=name: table.step(name)) is True

    @rule()
    def let_a_bot_move(self):
        assert self.on_both(lambda table: table.step()) in (True, False)

    @rule(name=names, kind=st.none() | kinds, seed=seeds, stand_in=st.booleans())
    def seat_a_bot(self, name, kind, seed, stand_in):
        self.on_both(lambda table: table.seat(name, kind and kind(seed), stand_in=stand_in))

    @rule(name=names)
    def join(self, name):
        self.on_both(lambda table: table.match.join(name))

    @rule(name=names)
    def withdraw(self, name):
        self.on_both(lambda table: table.match.withdraw(name))

    @rule()
    def deal_behind_its_back(self):
        self.on_both(lambda table: table.match.next_round().players)

    @rule()
    def reload(self):
        text = records.dumps(self.tables[1])
        self.tables[1] = records.loads(text, Table, house_rules=RULES, bots=self.own[1])

    @invariant()
    def a_reload_has_changed_nothing(self):
        first, second = self.tables
        assert records.dumps(first) == records.dumps(second)
        assert (first.due, first.match.to_dict()) == (second.due, second.match.to_dict())
        assert self.own[0]["Own"].heard == self.own[1]["Own"].heard
        SCOREBOARD.validate(first.match.to_dict())

    @invariant()
    def nobody_is_shown_a_card_that_they_may_not_see(self):
        match = self.table.match
        name = self.rng.choice([None, *PEOPLE])
        assert cards_in(self.table.view(name)) <= known_to(match.current, name)
        # The news is read in pieces, from either table, and must add up to the views.
        had = self.news.setdefault(name, [])
        had += self.rng.choice(self.tables).news(name, len(had))
        games = list(dict.fromkeys([*match.played, match.current]))
        wanted = []
        for game in games:
            wanted += game.view(name if name in game.players else None).history
            wanted += [game.outcome()] if game.is_over() else []
        assert had == wanted

    def teardown(self):
        if not hasattr(self, "tables"):
            return
        table = self.table
        while due := table.advance():
            assert table.step(due[0])
        assert (table.match.is_over(), table.match.current.is_over()) == (True, True)
        its_rounds = [game for game in table.match.played if "Own" in game.players]
        assert self.own[0]["Own"].heard == [game.view("Own") for game in its_rounds]
        assert Counter(map(type, table.news(None)))[Outcome] == len(table.match.played)


@pytest.mark.no_cover
class TestTables(Tables.TestCase):
    settings = settings(stateful_step_count=25)
