"""What 2.0.0 adds to the promises. A failure here is a bug in the code, never in the test."""

from pathlib import Path

from oldmaid import Direction, Player, play, records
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
    own_rounds = [game for game in table.match.played if "Dee" in game.players]
    own_news = [item for game in own_rounds for item in (*game.view("Dee").history, game.outcome())]
    assert table.news("Dee")[-93:] == own_news


def test_the_scores_of_those_who_left_and_came_back_stay_as_they_were():
    """Ana came back, and Eli came after the loser left. Cem, Dee and Fay have only just joined."""
    opened = assert_opens_whole(FIXTURES / "match-left-and-came-back.json")
    for match in (records.loads(records.dumps(opened)), opened):
        assert match.scores == {"Ana": 3, "Ben": 2, "Cem": 4, "Dee": 4, "Eli": 3, "Fay": 4}
        assert match.to_dict()["late_points"] == {"Ana": 2, "Cem": 4, "Eli": 3, "Fay": 4}
        while not match.is_over():
            play(match.next_round())
        for each in (match, records.loads(records.dumps(match))):
            assert each.scores == {"Ana": 3, "Ben": 2, "Cem": 6, "Dee": 4, "Eli": 3, "Fay": 4}


def test_a_saved_variant_loads():
    mine = rule("First out wins")
    variant = assert_opens_whole(FIXTURES / "variant-own-rule.json", house_rules=[mine])
    assert list(map(type, variant.house_rules)) == [type(mine), PairDrawsAgain]
    assert (variant.direction, len(variant.deck.cards)) == (Direction.RIGHT, 11)
