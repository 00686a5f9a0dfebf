"""An option that some part has not been taught is refused there by name, and never ignored."""

import attrs
import pytest

from oldmaid import CLASSIC, SetupError, Variant, deal, odds, records
from oldmaid._rules.option_support import HANDLED_BY, SIDED_DECK
from oldmaid.languages import Narrator
from oldmaid.odds._simulation import jobs


@attrs.frozen
class Later(Variant):
    twist: bool = attrs.field(default=False, kw_only=True)


PLAIN, TWISTED = (Later("Classic", CLASSIC.deck, twist=twist) for twist in (False, True))


def test_the_table_has_a_row_for_every_option_and_no_other():
    assert HANDLED_BY.keys() == {*attrs.fields_dict(Variant), SIDED_DECK}


def test_an_option_left_at_its_default_changes_nothing():
    assert records.dumps(deal(2, PLAIN, seed=1)) == records.dumps(deal(2, seed=1))
    assert odds.exact(2, PLAIN) == odds.exact(2)


def test_whatever_restates_the_rules_refuses_it():
    view = deal(2, TWISTED).view()
    for call in (
        view.to_dict,
        lambda: records.dumps(deal(2, TWISTED)),
        lambda: odds.exact(2, TWISTED),
        lambda: odds.who_holds(view),
        lambda: Narrator().rules(TWISTED),
    ):
        with pytest.raises(SetupError, match="cannot handle a variant with twist"):
            call()


def test_the_compiled_loop_leaves_it_to_the_referee(monkeypatch):
    asked = []
    monkeypatch.setattr(jobs, "_SMALL_JOB", 0)
    monkeypatch.setattr(jobs, "_can_compile", lambda: asked.append(True))
    odds.simulate(2, TWISTED, games=5)
    assert asked == []
    odds.simulate(2, PLAIN, games=5)
    assert asked == [True]
