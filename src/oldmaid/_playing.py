"""Loops that ask players for their moves.

The logic is written once, as coroutines. Without an async player they never suspend, so the plain
functions run them with no event loop.
"""

import inspect
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, TypeVar

from ._checks import check_int, show
from ._errors import CardError, IllegalMoveError, LimitError, SetupError, StaleMoveError
from ._events import Draw
from ._outcome import Outcome
from ._protocols import AsyncPlayer, Game, Player

T = TypeVar("T")

MAX_DRAWS = 10_000


def step(game: Game, players: Mapping[str, Player] | None = None) -> Draw:
    """Play one draw: ask the offerer, unless an offer already stands, and then the drawer.

    The step that ends the round calls every player's `~Player.round_over`.

    :param players: A player for every name in the game; others are ignored. None plays blind.
    """
    return _run(_Loop(game, players, may_wait=False).step())


def play(
    game: Game, players: Mapping[str, Player] | None = None, *, max_draws: int = MAX_DRAWS
) -> Outcome:
    """Step to the end of the round, and tell every player, even if it was already over.

    :param players: As for `step`.
    :param max_draws: How many draws this call may play.
    :raises LimitError: if the round is not over by then. It can be played on.
    """
    return _run(_Loop(game, players, may_wait=False).play(max_draws))


async def step_async(game: Game, players: Mapping[str, AsyncPlayer] | None = None) -> Draw:
    """`step`, awaiting the players who need it. It is safe to cancel, and then to call again."""
    return await _Loop(game, players, may_wait=True).step()


async def play_async(
    game: Game, players: Mapping[str, AsyncPlayer] | None = None, *, max_draws: int = MAX_DRAWS
) -> Outcome:
    """`play`, awaiting the players who need it. It is safe to cancel, and then to call again."""
    return await _Loop(game, players, may_wait=True).play(max_draws)


def _run(coroutine: Coroutine[Any, Any, T]) -> T:
    try:
        while True:
            coroutine.send(None)
    except StopIteration as stop:
        result: T = stop.value
        return result


class _Loop:
    def __init__(
        self, game: Game, players: Mapping[str, AsyncPlayer] | None, *, may_wait: bool
    ) -> None:
        if not hasattr(game, "turn") or not hasattr(game, "draw"):
            raise SetupError(f"{show(game)} is not a Game; pass deal(...) or match.next_round()")
        self.game = game
        self.players = {} if players is None else _seated(game, players)
        self.may_wait = may_wait

    async def step(self) -> Draw:
        while (draw := await self._draw()) is None:
            pass
        if self.game.is_over():
            await self._tell()
        return draw

    async def play(self, max_draws: int) -> Outcome:
        left = check_int(max_draws, "max_draws", 0)
        while left and not self.game.is_over():
            left -= await self._draw() is not None
        if not self.game.is_over():
            raise LimitError(
                f"the round is not over after max_draws={max_draws} draws; players with fixed "
                "habits can pass the odd card round for ever, so vary them or raise max_draws"
            )
        await self._tell()
        return self.game.outcome()

    async def _draw(self) -> Draw | None:
        """Ask for a draw. None means that the game moved while a player thought."""
        game = self.game
        if not self.players:
            return game.draw()
        turn = game.turn()
        try:
            if not turn.offered:
                await self._move(turn.offerer, "offer", game.offer, turn.id)
                turn = game.turn()
            return await self._move(turn.drawer, "draw", game.draw, turn.id)
        except StaleMoveError:
            if game.is_over() or game.turn().id != turn.id:
                return None
            raise

    async def _move(self, name: str, method: str, make: Callable[..., T], at: int) -> T:
        answer = await self._ask(name, method)
        try:
            return make(answer, by=name, at=at)
        except (CardError, IllegalMoveError) as error:
            raise type(error)(f"{self._blame(name, method)} was refused: {error}") from None

    async def _tell(self) -> None:
        for name in self.players:
            await self._ask(name, "round_over")

    async def _ask(self, name: str, method: str) -> object:
        answer = getattr(self.players[name], method)(self.game.view(name))
        if answer is None or not hasattr(answer, "__await__"):
            return answer
        if self.may_wait:
            return await answer
        if inspect.iscoroutine(answer):
            answer.close()
        raise SetupError(f"{self._blame(name, method)} is async; use step_async or play_async")

    def _blame(self, name: str, method: str) -> str:
        return f"{name}'s {type(self.players[name]).__name__}.{method}()"


def _seated(game: Game, players: Mapping[str, AsyncPlayer]) -> dict[str, AsyncPlayer]:
    if not isinstance(players, Mapping):
        raise SetupError(f"the players must map each name to a Player, not be {show(players)}")
    seated = {}
    for name in game.players:
        try:
            seated[name] = check_player(players[name], name)
        except KeyError:
            raise SetupError(f"there is no player for {name}; bots.Blind() will do") from None
    return seated


def check_player(player: T, name: str) -> T:
    if isinstance(player, type):
        raise SetupError(f"{name}'s player is a class; pass an instance: {player.__name__}()")
    for method in ("offer", "draw", "round_over"):
        if not callable(getattr(player, method, None)):
            raise SetupError(
                f"{name}'s player, {show(player)}, has no {method}() method; "
                "a subclass of oldmaid.Player inherits all three"
            )
    return player
