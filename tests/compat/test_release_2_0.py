"""What 2.0.0 adds to the promises. A failure here is a bug in the code, never in the test."""

from pathlib import Path

from oldmaid import Direction, Player
from oldmaid.house_rules import PairDrawsAgain
from sample_rules import rule
from saved_files import assert_opens_whole

FIXTURES = Path(__file__).with_name("records_v5")


class Own(Player):
    pass


def test_a_saved_table_loads_and_carries_on():
    table = assert_opens_whole(FIXTURES / "table-joins.json", bots={"Own": Own()})
    while due := table.advance():
        table.step(due[0])
    assert table.match.scores == {"Ana": 1, "Robo": 2, "Rita": 1, "Own": 1, "Dee": 1}
    assert len(table.news("Dee")) == 93


def test_a_saved_variant_loads():
    mine = rule("First out wins")
    variant = assert_opens_whole(FIXTURES / "variant-own-rule.json", house_rules=[mine])
    assert list(map(type, variant.house_rules)) == [type(mine), PairDrawsAgain]
    assert (variant.direction, len(variant.deck.cards)) == (Direction.RIGHT, 11)
