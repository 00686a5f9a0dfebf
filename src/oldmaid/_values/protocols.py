"""How games and players talk to each other."""

from collections.abc import Awaitable, Iterable
from typing import Protocol, SupportsIndex, TypeVar, runtime_checkable

from .._base.cards import Card
from .._base.checks import show
from .._base.errors import SetupError
from .._base.text import isolate_bidi
from .._rules.variants import Variant
from .events import Draw
from .outcome import Outcome
from .turn import Offer, Turn
from .views import View

T = TypeVar("T")


@runtime_checkable
class Game(Protocol):
    """What the playing loops need of a game. `Round` is one; write another for new mechanics.

    If its turns have ``laying`` or ``choices``, it also needs `Round.lay_pairs` or `Round.choose`.
    """

    @property
    def variant(self) -> Variant:
        """The rules."""

    @property
    def players(self) -> tuple[str, ...]:
        """The names, clockwise."""

    def is_over(self) -> bool:
        """Whether the game has ended."""

    def turn(self) -> Turn:
        """The next draw. Raises `GameOverError` once the game is over."""

    def outcome(self) -> Outcome:
        """The result. Raises `GameNotOverError` until the game is over."""

    def view(self, player: str | None = None) -> View:
        """What a player may know. None is a spectator."""

    def offer(
        self, offer: Offer | None = None, *, by: str | None = None, at: int | None = None
    ) -> None:
        """Hold out the offerer's fan. None is a shuffled fan."""

    def draw(
        self, position: SupportsIndex | None = None, *, by: str | None = None, at: int | None = None
    ) -> Draw:
        """Take a card from the fan. None takes one blind."""


class ChoosingGame(Game, Protocol):
    def choose(self, offerer: str | None, *, by: str | None, at: int | None) -> None:
        """As `Round.choose`."""


class LayingGame(Game, Protocol):
    def lay_pairs(
        self, pairs: Iterable[tuple[Card | str, Card | str]] | None, *, by: str, at: int | None
    ) -> None:
        """As `Round.lay_pairs`."""


class FalsePairGame(Game, Protocol):
    def lay_false_pair(
        self, first: Card | str, second: Card | str, *, by: str, at: int | None
    ) -> None:
        """As `Round.lay_false_pair`."""


@runtime_checkable
class Player(Protocol):
    """Whoever decides for a seat. A subclass plays blind wherever it overrides nothing."""

    def offer(self, view: View, /) -> Offer | None:
        """Choose how to hold out the fan. None shuffles it."""
        return None

    def draw(self, view: View, /) -> SupportsIndex | None:
        """Choose a position, from 0 to ``view.turn().size - 1``. None takes a card blind."""
        return None

    def round_over(self, view: View, /) -> None:
        """Hear how the round ended."""
        return


@runtime_checkable
class PairingPlayer(Player, Protocol):
    """A `Player` who finds their own pairs, in a variant with ``manual_pairs``.

    Any other player lays their true pairs. In the async loops, `lay_pairs` may be a coroutine.
    """

    def lay_pairs(self, view: View, /) -> Iterable[tuple[Card | str, Card | str]] | None:
        """Choose which pairs to lay. An empty list lays nothing, and None every true pair."""
        return None


@runtime_checkable
class ChoosingPlayer(Player, Protocol):
    """A `Player` who chooses whom to draw from, in a variant with ``choose_offerer``.

    Any other player chooses blind. In the async loops, `choose` may be a coroutine.
    """

    def choose(self, view: View, /) -> str | None:
        """Choose one of ``view.turn().choices``. None chooses blind."""
        return None


@runtime_checkable
class AsyncPlayer(Protocol):
    """A `Player` whose methods may be coroutines. Every `Player` is also one of these."""

    def offer(self, view: View, /) -> Offer | Awaitable[Offer | None] | None:
        """Choose how to hold out the fan. None shuffles it."""
        return None

    def draw(self, view: View, /) -> SupportsIndex | Awaitable[SupportsIndex | None] | None:
        """Choose a position, from 0 to ``view.turn().size - 1``. None takes a card blind."""
        return None

    def round_over(self, view: View, /) -> Awaitable[None] | None:
        """Hear how the round ended."""
        return None


def require_game(game: Game) -> Game:
    if not hasattr(game, "turn") or not hasattr(game, "draw"):
        raise SetupError(f"{show(game)} is not a Game; pass deal(...) or match.next_round()")
    return game


def require_player(player: T, name: str) -> T:
    name = isolate_bidi(name)
    if isinstance(player, type):
        raise SetupError(f"{name}'s player is a class; pass an instance: {player.__name__}()")
    for method in ("offer", "draw", "round_over"):
        if not callable(getattr(player, method, None)):
            raise SetupError(
                f"{name}'s player, {show(player)}, has no {method}() method; "
                "a subclass of oldmaid.Player inherits all three"
            )
    return player
