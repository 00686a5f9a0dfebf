"""What the checks share: their reports, the rounds that they play, and finding misspelt methods."""

import inspect
import random
import sys
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from types import CodeType
from typing import Any

from .._base.cards import Card
from .._base.checks import check_type
from .._base.errors import LimitError
from .._referee.round import Round, deal
from .._referee.setup import cards_to_deal
from .._rules.players import MIN_PLAYERS, check_players
from .._rules.variants import Variant
from .._values.protocols import ChoosingPlayer, PairingPlayer
from .._values.turn import Offer
from .._values.views import View

_PLAYERS_HINT = "\nIf it is meant for certain names or one size of table, pass them as players="
_DRAWS_BEFORE_A_FALSE_PAIR = (0, 1, 3, 12)  # By seed.


class ContractError(Exception):
    """Its two arguments are what is wrong and how to mend it. `reporting` adds where."""


def require(condition: object, problem: str, mend: str) -> None:
    """Like ``assert``, which ``python -O`` would skip."""
    if not condition:
        raise ContractError(problem, mend)


@contextmanager
def reporting(where: str, mend: str, hint: str = "") -> Iterator[None]:
    """Turn any error into an AssertionError. `mend` is for those that bring no advice."""
    try:
        yield
    except Exception as error:
        cause: BaseException | None = error
        if isinstance(error, ContractError):
            (problem, mend), cause = error.args, error.__cause__
        elif line := _users_line(error):
            raised = error.__cause__ or error
            problem = f"{line} raised {type(raised).__name__}: {raised}"
            mend = "correct that line; the traceback shows how it was reached"
        elif isinstance(error, LimitError):
            problem = "the round seems endless"
            mend = "see that pairs are laid, and that everyone who has cards gets a turn"
        else:
            problem = f"{type(error).__name__}: {error}"
        raise AssertionError(f"{problem}\nWhere: {where}\nTo mend it: {mend}{hint}") from cause


def _users_line(error: BaseException) -> str | None:
    """The last line outside the library that an error, or its cause, came through."""
    found = None
    for frame, number in traceback.walk_tb((error.__cause__ or error).__traceback__):
        package, code = frame.f_globals.get("__name__", "").partition(".")[0], frame.f_code
        if package != "oldmaid" and package not in sys.stdlib_module_names:
            found = f"{code.co_qualname}(), at line {number} of {Path(code.co_filename).name},"
    return found


def draw_limit(variant: Variant, players: int) -> int:
    """Several times the longest round. The limit of `play` is too slow, as views keep growing."""
    return max(1000, 5 * len(variant.deck.cards) * players)


def names_to_seat(players: int | Iterable[str] | None, variant: Variant) -> tuple[str, ...]:
    """Check these two arguments of a check. No names means every size of table."""
    check_type(variant, Variant, "the variant")
    names = () if players is None else check_players(players, variant.max_players)
    cards_to_deal(variant, len(names))
    return names


class Trial:
    """One round. Successive seeds vary the dealer and, with no names, go through every size."""

    def __init__(self, variant: Variant, names: Sequence[str], seed: int, **options: Any) -> None:
        self.variant = variant = variant.replace(**options) if options else variant
        most = min(variant.max_players, len(variant.deck.cards) - variant.secret_card)
        sizes = [len(names)] if names else range(MIN_PLAYERS, max(most, MIN_PLAYERS) + 1)
        self.names = names or check_players(sizes[seed % len(sizes)])
        self.dealer = self.names[seed // len(sizes) % len(self.names)]
        self.seed, self.options, self.has_false_pair = seed, options, False
        self.players = dict.fromkeys(self.names, Unpredictable(seed))
        self.max_draws = draw_limit(variant, len(self.names))
        self.hint = "" if names else _PLAYERS_HINT

    def deal(self, names: Sequence[str] = ()) -> Round:
        game = deal(names or self.names, self.variant, seed=self.seed, dealer=self.dealer)
        if self.has_false_pair:
            self._lay_false_pair(game)
        return game

    def _lay_false_pair(self, game: Round) -> None:
        """With ``manual_pairs`` it is a slip in the first laying. Otherwise it may come later."""
        if not self.variant.manual_pairs:
            for _ in range(_DRAWS_BEFORE_A_FALSE_PAIR[self.seed % len(_DRAWS_BEFORE_A_FALSE_PAIR)]):
                if not game.is_over():
                    game.draw()
        cheat = max(game.players, key=lambda name: len(game.hand(name)))
        if game.is_over() or len(hand := game.hand(cheat)) < 2:
            return
        if self.variant.manual_pairs:
            game.lay_pairs([(hand[0], hand[-1])], by=cheat)
        else:
            game.lay_false_pair(hand[0], hand[-1], by=cheat)

    def __str__(self) -> str:
        options = "".join(f", {name}={value}" for name, value in self.options.items())
        table = f"{len(self.names)} players, dealt by {self.dealer}"
        if self.has_false_pair:
            table += ", with a false pair, which can leave the outcome's holder None"
        return f"seed {self.seed}, {self.variant}{options}, {table}"


class Unpredictable(PairingPlayer, ChoosingPlayer):
    """Makes every kind of legal move, at random."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def lay_pairs(self, view: View, /) -> tuple[tuple[Card, Card], ...] | None:
        return self._random.choice([None, view.true_pairs()])

    def choose(self, view: View, /) -> str | None:
        return self._random.choice([None, *view.turn().choices])

    def offer(self, view: View, /) -> Offer | None:
        order = self._random.sample(view.hand, len(view.hand))
        raised = self._random.choice([None, self._random.choice(order)])
        return self._random.choice([None, Offer(raised=raised), Offer(order=order, raised=raised)])

    def draw(self, view: View, /) -> int | None:
        turn = view.turn()
        return self._random.choice([None, turn.raised_at, self._random.randrange(turn.size)])


def check_spelling(plug_in: object, methods: Sequence[str]) -> None:
    """A protocol's methods all have defaults, so a misspelt override raises no error of its own."""
    overridden: set[str] = set()
    for cls in _own_classes(plug_in):
        overridden.update(vars(cls))
        for name in vars(cls):
            if name.startswith("_") or name in methods:
                continue
            for meant in get_close_matches(name.lower().replace("_", ""), methods, 1, cutoff=0.75):
                require(
                    meant in overridden or not is_override(plug_in, name),
                    f"{cls.__name__}.{name}() is never called; the library calls {meant}()",
                    f"rename it {meant} or, if it is a helper, _{name}",
                )


def is_override(plug_in: object, name: str) -> bool:
    """Whether a method looks meant for the library: it takes one argument, and is no helper."""
    if not inspect.isroutine(inspect.getattr_static(plug_in, name, None)):
        return False
    try:
        inspect.signature(getattr(plug_in, name)).bind("view")
    except (TypeError, ValueError, AttributeError):
        return False
    members = (member for cls in _own_classes(plug_in) for member in vars(cls).values())
    functions = (inspect.unwrap(getattr(member, "fget", member)) for member in members)
    codes = (each.__code__ for each in functions if inspect.isfunction(each))
    return not any(name in _names_in(code) for code in codes if code.co_name != name)


def _own_classes(plug_in: object) -> list[type]:
    return [cls for cls in type(plug_in).__mro__ if not cls.__module__.startswith("oldmaid.")]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):  # A lambda or a comprehension.
            yield from _names_in(constant)
