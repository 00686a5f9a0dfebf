"""Loops that ask players for their moves.

The logic is written once, as coroutines. Without an async player they never suspend, so the plain
functions run them with no event loop.
"""

import inspect
from collections.abc import Coroutine, Mapping
from typing import Any, TypeVar

from .._base.checks import show
from .._base.errors import SetupError
from .._base.text import isolate_bidi
from .._referee.internals import pairs_laid_in, state_of
from .._referee.round import Round
from .._values.events import Draw
from .._values.moves import Action, Move, ask, call, make
from .._values.outcome import Outcome
from .._values.protocols import AsyncPlayer, Game, Player, require_game, require_player
from .._values.turn import Turn
from .._words.refusals import refusal
from .draw_limit import DrawLimit

T = TypeVar("T")


def step(game: Game, players: Mapping[str, Player] | None = None) -> Draw:
    """Play one draw: ask the offerer, unless an offer already stands, and then the drawer.

    With ``manual_pairs``, it also covers any laying before the draw, and the drawer's after it.
    With ``choose_offerer``, it first asks the drawer to choose.
    The step that ends the round calls every player's `~Player.round_over`.

    :param players: A player for every name in the game; others are ignored. None plays blind.
    :raises GameOverError: if the game is already over, or the laying before the draw ends it.
    :raises SetupError: if a name has no player, a player is async, or a house rule fails.
    :raises IllegalMoveError, CardError: if a player's answer is refused. The message names them.
    """
    return _run(_Loop(game, players, may_wait=False).step())


def play(
    game: Game, players: Mapping[str, Player] | None = None, *, max_draws: int | None = None
) -> Outcome:
    """Step to the end of the round, and tell every player, even if it was already over.

    :param players: As for `step`.
    :param max_draws: How many draws this call may play. None allows any number, until 10,000 in a
        row have made no pair.
    :raises LimitError: if the round is not over by then. It can be played on.
    :raises SetupError: if a name has no player, a player is async, or a house rule fails.
    :raises IllegalMoveError, CardError: if a player's answer is refused. The message names them.
    """
    return _run(_Loop(game, players, may_wait=False).play(max_draws))


def advance(
    game: Game, players: Mapping[str, Player], *, max_draws: int | None = None
) -> tuple[str, ...]:
    """`play`, with some seats left out: make every move that is due from these players.

    It is for hosting a `Game` of your own, which a `Table` cannot take. If the round ends, or was
    already over, it tells the players, as `play` does.

    :param players: Those whom the host moves for, such as its bots. Other names are ignored.
    :param max_draws: As for `play`.
    :return: Who is waited for, or nothing once the round is over.
    :raises LimitError, SetupError, IllegalMoveError, CardError: as `play` does.
    """
    loop = _Loop(game, players, may_wait=False, needs_everyone=False)
    try:
        _run(loop.play(max_draws))
    except _WaitingFor as waiting:
        return waiting.names
    return ()


async def step_async(game: Game, players: Mapping[str, AsyncPlayer] | None = None) -> Draw:
    """`step`, awaiting the players who need it. It is safe to cancel, and then to call again.

    :raises GameOverError: if the game is over, or another move ends it while a player thinks.
    :raises SetupError, IllegalMoveError, CardError: as `step` does.
    """
    return await _Loop(game, players, may_wait=True).step()


async def play_async(
    game: Game, players: Mapping[str, AsyncPlayer] | None = None, *, max_draws: int | None = None
) -> Outcome:
    """`play`, awaiting the players who need it. It is safe to cancel, and then to call again.

    :raises LimitError, SetupError, IllegalMoveError, CardError: as `play` does.
    """
    return await _Loop(game, players, may_wait=True).play(max_draws)


def _run(coroutine: Coroutine[Any, Any, T]) -> T:
    try:
        while True:
            coroutine.send(None)
    except StopIteration as stop:
        result: T = stop.value
        return result


class _WaitingFor(Exception):
    """Stops the loop when the next move is due only from seats that it has no player for."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names


class _Loop:
    def __init__(
        self,
        game: Game,
        players: Mapping[str, AsyncPlayer] | None,
        *,
        may_wait: bool,
        needs_everyone: bool = True,
    ) -> None:
        self.game = require_game(game)
        self.is_blind = players is None and needs_everyone
        self.players = {} if self.is_blind else _seated_players(game, players, needs_everyone)
        self.may_wait = may_wait
        self.manual_pairs = game.variant.manual_pairs

    async def step(self) -> Draw:
        draw = None
        while draw is None:
            if await self._lay_pairs() and self.game.is_over():
                await self._announce_result()
                raise refusal("round_over")
            draw = await self._draw()
        await self._lay_pairs()
        if self.game.is_over():
            await self._announce_result()
        return draw

    async def play(self, max_draws: int | None) -> Outcome:
        limit = DrawLimit(max_draws)
        while True:
            await self._lay_pairs()
            while limit.left and not self.game.is_over():
                if draw := await self._draw():
                    limit.count_draw(draw.paired)
                if self.manual_pairs:
                    before = self._pairs_laid()
                    await self._lay_pairs()
                    if self._pairs_laid() != before:
                        limit.count_pair()
            if not self.game.is_over():
                self._first_seated(self.game.turn().due)  # To stop for a person is no failure.
                raise limit.error()
            if await self._announce_result():
                return self.game.outcome()

    def _pairs_laid(self) -> int:
        game = self.game
        # A view grows with the history, so a round is asked directly.
        return pairs_laid_in(game) if type(game) is Round else sum(game.view().pair_counts.values())

    async def _lay_pairs(self) -> bool:
        """Ask, in the order of the seats, until nobody has yet to lay. True if anyone had."""
        game, anyone = self.game, False
        while self.manual_pairs and not game.is_over() and (turn := game.turn()).laying:
            anyone = True
            if move := await self._ask("lay", self._first_seated(turn.laying), turn):
                make(game, move)
        return anyone

    async def _draw(self) -> Draw | None:
        """Ask for a draw. None means that only a choice was made, or the game moved meanwhile."""
        game = self.game
        if self.is_blind:
            return game.draw()
        turn = game.turn()
        if turn.choices:
            if move := await self._ask("choose", turn.drawer, turn):
                make(game, move)
            return None
        if not turn.offered:
            if not (move := await self._ask("offer", turn.offerer, turn)):
                return None
            make(game, move)
            turn = game.turn()
        move = await self._ask("draw", turn.drawer, turn)
        return make(game, move) if move else None

    async def _ask(self, action: Action, name: str, turn: Turn) -> Move | None:
        """A player's move, or None if the game has moved on while they were thinking."""
        if self.is_blind:
            return Move(action, name, turn.id)
        if name not in self.players:
            raise _WaitingFor((name,))
        before = self._situation(action, name)
        move = ask(self.players[name], action, name, turn.id, self.game.view, self.may_wait)
        if self.may_wait and inspect.isawaitable(move.answer):
            move.answer = await move.answer
        return move if self._situation(action, name) == before else None

    def _first_seated(self, due: tuple[str, ...]) -> str:
        for name in due:
            if self.is_blind or name in self.players:
                return name
        raise _WaitingFor(due)

    def _situation(self, action: Action, name: str) -> object:
        """Something that stays equal for as long as a player's answer would still fit.

        A turn's id is not enough, as after an undo it can come again.
        """
        game = self.game
        if type(game) is Round and action != "lay":
            return state_of(game)
        if game.is_over():
            return None
        turn = game.turn()
        if action == "lay":  # Others may lay in the meantime.
            return turn.id, name in turn.laying, game.view(name).hand
        return [game.view(each) for each in self.players] if self.may_wait else turn.id

    async def _announce_result(self) -> bool:
        """Tell everyone how the round ended. False if that was undone meanwhile."""
        game = self.game
        for name, player in self.players.items():
            outcome = game.outcome()
            answer = call(player, "round_over", name, game.view, self.may_wait)
            if inspect.isawaitable(answer):
                await answer
            if not game.is_over() or game.outcome() != outcome:
                return False
        return True


def _seated_players(game: Game, players: object, needs_everyone: bool) -> dict[str, AsyncPlayer]:
    if not isinstance(players, Mapping):
        raise SetupError(f"the players must map each name to a Player, not be {show(players)}")
    seated = {}
    for name in game.players:
        try:
            seated[name] = require_player(players[name], name)
        except KeyError:
            if needs_everyone:
                raise SetupError(
                    f"there is no player for {isolate_bidi(name)}; bots.Blind() will do, or "
                    "oldmaid.advance leaves seats out"
                ) from None
    return seated
