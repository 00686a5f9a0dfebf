"""A user's program, which `nox -s package` checks against the wheel with mypy and pyright.

Each ``type: ignore`` marks a mistake that both must catch: they fail on an unused one.
"""

# pyright: reportUnnecessaryTypeIgnoreComment=error

from concurrent.futures import ThreadPoolExecutor
from typing import assert_type

import oldmaid
from oldmaid import Card, Match, Offer, Round, View, bots, odds, records, svg, testing, wire
from oldmaid.house_rules import FirstOutEnds, FirstOutWins
from oldmaid.languages import Narrator


class Mine(oldmaid.Player):
    def offer(self, view: View) -> Offer:
        return Offer(order=view.hand, raised="QS")


class Remote(oldmaid.AsyncPlayer):
    async def draw(self, view: View) -> int:
        return view.turn().size - 1


class Child(oldmaid.PairingPlayer):
    def lay_pairs(self, view: View) -> list[tuple[Card | str, Card | str]]:
        return [*view.true_pairs(), ("QS", view.hand[0])]


class MostPairs(oldmaid.HouseRule):
    name = "Most pairs"

    def winners(self, view: View) -> list[str]:
        return [max(view.players, key=lambda name: view.pair_counts[name])]


class Greedy(oldmaid.ChoosingPlayer):
    def choose(self, view: View) -> str:
        return max(view.turn().choices, key=lambda name: view.card_counts[name])


class TenTurns(oldmaid.EndingRule):
    name = "Ten turns"

    def ends(self, view: View) -> bool:
        return view.turn().id > 10


class Letters:
    cards = (Card("a"), Card("A"), Card("b"))

    def pair_key(self, card: Card) -> str:
        return card.rank.lower()


async def host(game: oldmaid.Game) -> oldmaid.Outcome:
    players: dict[str, oldmaid.AsyncPlayer] = {"Ana": Remote(), "Ben": Mine(), "Cem": bots.Wary()}
    return await oldmaid.play_async(game, players)


variant = oldmaid.Variant("Letters", Letters()).replace(deck=oldmaid.TwinDeck(["cat", "dog"]))
oldmaid.Variant("Short", oldmaid.StandardDeck(without="QC"), direction=oldmaid.Direction.RIGHT)
game = oldmaid.deal(["Ana", "Ben"], variant, seed=7)
oldmaid.play(game, {"Ana": Mine(), "Ben": bots.Learner(seed=1)})

for event in game.view("Ana").history[2:]:
    match event:
        case oldmaid.Draw(card=card):
            assert_type(card, Card | None)

view = View(
    player=None,
    variant=variant,
    players=["Ana", "Ben"],
    dealer="Ana",
    hand=[],
    card_counts={"Ana": 1, "Ben": 0},
    pair_counts={"Ana": 0, "Ben": 0},
    outcome=oldmaid.Outcome(losers=["Ana"], winners=["Ben"]),
)
assert_type(view.card_counts["Ana"], int)
assert_type(svg.render(view), str)
assert_type(records.loads(records.dumps(game), Round), Round)
assert_type(records.load("match.json", Match), Match)
assert_type(records.load("any.json"), Round | Match | oldmaid.Table | oldmaid.Variant)
result = odds.simulate(2, games=9, bots={"Player 1": bots.Baiter}, executor=ThreadPoolExecutor())
assert_type(result.loses["Player 1"], float)

assert_type(odds.who_holds(view, "QS")["Ana"], float)
assert_type(next(odds.worlds(view)), Round)
assert_type(wire.read_view(view.to_dict()), View)
wire.apply(game, wire.ask(bots.from_dict(bots.Learner().to_dict()), view), by="Ana")
assert_type(Narrator("de", you="Ana")(view), str)
oldmaid.TwinDeck([("cock", "hen"), "owl"])
sided: oldmaid.SidedDeck = oldmaid.TwinDeck({"3 × 4": "12", "2 × 6": "12"}.items())
oldmaid.Variant("Sums", sided, house_rules=[MostPairs(), FirstOutWins()], max_players=20)
game.lay_pairs(game.view("Ana").true_pairs(), by="Ana")
oldmaid.play(game, {"Ana": Child(), "Ben": Mine()})
assert_type(records.load("round.json", Round, house_rules=[MostPairs()]), Round)
assert_type(svg.card("QS", picture="queen.png"), str)

witch = oldmaid.Variant("Witch", oldmaid.StandardDeck(lone="QS"), odd_count=2, choose_offerer=True)
witch.replace(house_rules=[TenTurns(), FirstOutEnds()])
game.choose("Ben", by="Ana")
assert_type(oldmaid.advance(game, {"Ana": Greedy(), "Ben": bots.Tracker()}), tuple[str, ...])
wire.apply(game, wire.moves(view)[0], by="Ana")
testing.check_player(lambda seed: Remote())
testing.check_player(bots.Tracker, witch)
testing.check_rule(TenTurns())
testing.check_game(lambda seed: oldmaid.deal(3, seed=seed))
words = oldmaid.TwinDeck.from_text("1;Hund;dog", columns=(2, 3))
assert_type(svg.sheet(oldmaid.Variant("Words", words)), str)

table = records.load("table.json", oldmaid.Table, bots={"Robo": Mine()})
table.match.join("Dee")
table.seat("Dee", bots.Bluffer())
assert_type(table.advance(deal=False), tuple[str, ...])
assert_type(table.news("Ana", 3), list[oldmaid.Event | oldmaid.Outcome])
assert_type(Narrator().button(wire.moves(view)[0], table.view("Ana")), str)
assert_type(variant.replace(direction="right").direction, oldmaid.Direction)
assert_type(oldmaid.CLASSIC.deck.side("QS"), bool | None)

wire.apply(game, "{}")  # type: ignore[call-arg]
variant.replace(holder_wins="yes")  # type: ignore[arg-type]
variant.replace(colour=1)  # type: ignore[call-arg]
game.draw(1.0)  # type: ignore[arg-type]
oldmaid.step(game, {"Ana": Remote()})  # type: ignore[dict-item]
view.dealer = "Ben"  # type: ignore[misc]
