"""Ready-made players. Each sees only its view, and works with any `~oldmaid.Game`.

Each is made as ``Bot(seed=None)``, where None takes a secret seed. A bot's choices have nothing in
common with a deal of the same seed, and a seed out of range raises `~oldmaid.SetupError`. Where the
holder wins, the bots know that the odd card is the prize. All of them have `~Blind.to_dict`.
"""

from collections.abc import Sequence
from typing import Any, TypeGuard, TypeVar, get_args

from .._base import randomness
from .._base.cards import Card
from .._base.checks import check_int, show
from .._base.errors import RecordError
from .._base.json_reader import Fields, read_seed, within
from .._rules.turns import seats_after
from .._values.events import Draw
from .._values.protocols import Player
from .._values.turn import Offer, new_offer
from .._values.views import View
from ._tracking import follow, has_stalled, suspects_in

# The bots alone, so that a program can seat one of each.
__all__ = ["Baiter", "Blind", "Bluffer", "Gullible", "Learner", "Tracker", "Wary"]

_T = TypeVar("_T")


class _Bot(Player):
    def __init__(self, seed: int | None = None) -> None:
        self._seed = randomness.check_seed(seed)
        self._key = randomness.random_bits(self._seed, randomness.BOT)
        self._choices = 0

    def to_dict(self) -> dict[str, Any]:
        """The bot as JSON values, with all that it has learnt, for `from_dict`.

        It holds the bot's seed, so it is for the host alone.

        :raises RecordError: for a subclass, which may hold more than this would save.
        """
        name = type(self).__name__
        if not is_built_in(self):
            raise RecordError(f"only the built-in bots can be saved, and {name} is a subclass")
        return {"bot": name, "seed": str(self._seed), "choices": self._choices}

    def _restore(self, fields: Fields) -> None:
        self._choices = check_int(fields.take("choices", int), "'choices'", 0, randomness.MASK)

    def _choose(self, options: Sequence[_T]) -> _T:
        self._choices += 1
        return options[randomness.random_below(len(options), self._key, self._choices)]

    def _raise_one(self, view: View, *, unwanted: bool) -> Offer | None:
        odd, may_be_odd = unwanted != view.variant.holder_wins, view.variant.deck.may_be_odd
        cards = [card for card in view.hand if may_be_odd.get(card, False) == odd]
        return new_offer(raised=self._choose(cards)) if cards else None

    def _avoid_raised(self, view: View) -> int | None:
        turn = view.turn()
        if turn.raised_at is None or turn.size == 1:
            return None
        return self._choose([place for place in range(turn.size) if place != turn.raised_at])

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


def _is_unwanted(view: View, card: Card) -> bool:
    deck = view.variant.deck  # Beside a secret card, only the deck's own odd card is known.
    return deck.may_be_odd[deck.card(card)] != view.variant.holder_wins


class Blind(_Bot):
    """Shuffles its fan and draws at random, so that there is nothing to exploit."""


class Baiter(_Bot):
    """Raises a card that it wants to lose, whenever it has one. Draws at random."""

    def offer(self, view: View, /) -> Offer | None:
        return self._raise_one(view, unwanted=True)


class Bluffer(_Bot):
    """Raises a card that it wants to lose or a safe one, on a coin toss. Draws at random."""

    def offer(self, view: View, /) -> Offer | None:
        bait = self._choose((True, False))
        return self._raise_one(view, unwanted=bait) or self._raise_one(view, unwanted=not bait)


class Gullible(_Bot):
    """Takes whatever is raised. Shuffles its own fan."""

    def draw(self, view: View, /) -> int | None:
        return view.turn().raised_at


class Wary(_Bot):
    """Takes any card but the raised one. Shuffles its own fan."""

    def draw(self, view: View, /) -> int | None:
        return self._avoid_raised(view)


class Learner(_Bot):
    """Learns, for each opponent, whether a raised card is a trap. Shuffles its own fan.

    It keeps a moving average of how often taking the raised card, and taking another, brought an
    unwanted card, and picks the safer. It remembers from round to round.
    """

    _RATE = 0.25

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self._risk: dict[tuple[str, bool], float] = {}  # By opponent, and whether it took the bait.
        self._awaited: dict[str | None, int] = {}  # Where its last choice will be in the history.

    def offer(self, view: View, /) -> Offer | None:
        self._learn(view)
        return None

    def draw(self, view: View, /) -> int | None:
        self._learn(view)
        turn = view.turn()
        if turn.raised_at is None or turn.size == 1:
            return None
        self._awaited[view.player] = len(view.history)
        if self._risk.get((turn.offerer, True), 0) > self._risk.get((turn.offerer, False), 0):
            return self._avoid_raised(view)
        return turn.raised_at

    def round_over(self, view: View, /) -> None:
        self._learn(view)

    def to_dict(self) -> dict[str, Any]:
        risks = [
            {"offerer": offerer, "raised": raised, "risk": risk}
            for (offerer, raised), risk in self._risk.items()
        ]
        awaited = [{"player": player, "index": index} for player, index in self._awaited.items()]
        return super().to_dict() | {"risks": risks, "awaited": awaited}

    def _restore(self, fields: Fields) -> None:
        super()._restore(fields)
        for each in map(Fields, fields.take("risks", list)):
            choice = each.take("offerer", str), each.take("raised", bool)
            self._risk[choice] = _check_risk(each.take("risk", object))
            each.done()
        for each in map(Fields, fields.take("awaited", list)):
            self._awaited[each.maybe("player", str)] = check_int(
                each.take("index", int), "'index'", 0
            )
            each.done()

    def _learn(self, view: View) -> None:
        for event in view.history[self._awaited.pop(view.player, len(view.history)) :]:
            if isinstance(event, Draw) and event.drawer == view.player and event.card:
                choice = event.offerer, event.position == event.raised_at
                risk = self._risk.get(choice, 0)
                self._risk[choice] = risk + (_is_unwanted(view, event.card) - risk) * self._RATE
                return


class Tracker(_Bot):
    """Follows the odd cards through the history, and chooses whom to draw from by that.

    It likes a long hand, which often gives a pair and does not put its owner out, and shuns one
    that is likely to give it an odd card. Where the holder wins, it does the opposite. It offers
    and draws as `Blind` does, so it has an edge only with ``choose_offerer``.

    Trackers can settle into groups that draw only from each other. So after 500 draws with no
    pair, it chooses at random until there is one.
    """

    _CARD = 1 / 5  # One more card in a hand makes up for this much risk.

    def choose(self, view: View, /) -> str | None:
        turn, counts, players = view.turn(), view.card_counts, view.players
        seats = seats_after(len(players), view.variant.direction, players.index(turn.drawer))
        # Of hands that score alike, that of the player who comes next has proved the safest.
        choices = [players[seat] for seat in seats if players[seat] in turn.choices]
        if not choices:
            return None
        if has_stalled(view):
            return self._choose(choices)
        scores = {name: counts[name] * self._CARD for name in choices}
        for suspects in suspects_in(view.variant):
            for name, risk in follow(view, suspects).items():
                scores[name] -= risk
        safest_first = sorted(choices, key=scores.__getitem__, reverse=True)
        return safest_first[-1 if view.variant.holder_wins else 0]


_BuiltIn = Baiter | Blind | Bluffer | Gullible | Learner | Tracker | Wary
_BY_NAME: dict[str, type[_BuiltIn]] = {bot.__name__: bot for bot in get_args(_BuiltIn)}


def is_built_in(bot: object) -> TypeGuard[_BuiltIn]:
    return type(bot) in _BY_NAME.values()


def from_dict(data: dict[str, Any]) -> _BuiltIn:
    """The bot whose ``to_dict()`` this is. It plays on exactly as that one would have.

    :raises RecordError: if the data is not a saved bot.
    """
    return within("bot", _read_bot, data)


def _read_bot(data: object) -> _BuiltIn:
    fields = Fields(data)
    name = fields.take("bot", str)
    if name not in _BY_NAME:
        raise RecordError(f"there is no bot named {show(name)}; choose from {', '.join(_BY_NAME)}")
    bot = _BY_NAME[name](read_seed(fields))
    bot._restore(fields)  # noqa: SLF001 (a public method would be a promise)
    fields.done()
    return bot


def _check_risk(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise RecordError(f"'risk' must be a number from 0 to 1, not {show(value)}")
    return value
