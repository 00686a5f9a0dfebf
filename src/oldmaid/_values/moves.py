"""A move as a value, with the one way to ask a player for it and the one way to make it.

The playing loops, a table, the wire, PettingZoo and the checks all go through `ask` and `make`. A
wire message and a PettingZoo action are only encodings of a `Move`.
"""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeAlias, TypeGuard

import attrs

from .._base.errors import CardError, IllegalMoveError, OldMaidError, SetupError
from .._base.text import isolate_bidi
from .._rules.players import seat_of
from .._words.refusals import refusal, with_culprit
from .events import Draw
from .move_checks import check_choice, check_turn
from .protocols import (
    ChoosingGame,
    ChoosingPlayer,
    FalsePairGame,
    Game,
    LayingGame,
    PairingPlayer,
    Player,
    require_player,
)
from .turn import Offer
from .views import View

Action: TypeAlias = Literal["lay", "choose", "offer", "draw", "false_pair"]
# The game's method for each, and the player's if they are asked for it.
METHODS: dict[Action, str] = {
    "lay": "lay_pairs",
    "choose": "choose",
    "offer": "offer",
    "draw": "draw",
    "false_pair": "lay_false_pair",
}

# Most bots inherit some of these, which read nothing. So no view need be made for them.
_DEFAULT_METHODS = (
    Player.draw,
    Player.offer,
    Player.round_over,
    PairingPlayer.lay_pairs,
    ChoosingPlayer.choose,
)


@attrs.define
class Move:
    action: Action
    by: str | None = None  # None leaves these two unchecked, where the game allows that.
    at: int | None = None  # The id of the turn that it is meant for.
    # The pairs, the offerer, the Offer, the position or the two cards, just as they were given: the
    # game checks them. None is the blind move, or the true pairs.
    answer: Any = None
    player: object = None  # Whose code gave the answer, for an error to name.

    def __str__(self) -> str:
        return f"{METHODS[self.action]}({self.answer!r}, by={self.by!r}, at={self.at!r})"


def ask(
    player: object,
    action: Action,
    by: str,
    at: int,
    view_of: Callable[[str], View],
    may_wait: bool = False,
) -> Move:
    """Ask a player for a move. If `may_wait`, its answer may still have to be awaited."""
    return Move(action, by, at, call(player, METHODS[action], by, view_of, may_wait), player)


def call(
    player: object, method: str, name: str, view_of: Callable[[str], View], may_wait: bool = False
) -> object:
    """Show a player's method their view. A player who lacks the method answers None."""
    function = getattr(player, method, None)
    if function is None or getattr(function, "__func__", None) in _DEFAULT_METHODS:
        return None
    answer = function(view_of(name))
    if not may_wait and hasattr(answer, "__await__"):
        if inspect.iscoroutine(answer):
            answer.close()
        raise SetupError(
            f"{_describe(player, name, method)} is async; only step_async and play_async can wait"
        )
    return answer


def make(game: Game, move: Move) -> Draw | None:
    """Make a move in any game. If it is a draw, return the event."""
    action, by, at, answer = move.action, move.by, move.at, move.answer
    try:
        if action == "draw":
            return game.draw(answer, by=by, at=at)
        if action == "offer":
            game.offer(answer, by=by, at=at)
        elif action == "choose":
            if not _has_choices(game):
                raise refusal("round_over" if game.is_over() else "no_choice_due")
            game.choose(answer, by=by, at=at)
        elif action == "lay":
            if not _has_laying(game):
                raise refusal("pairs_are_automatic")
            assert by is not None
            game.lay_pairs(answer, by=by, at=at)
        elif _has_false_pairs(game):
            assert by is not None
            game.lay_false_pair(*answer, by=by, at=at)
        else:
            raise refusal("false_pairs_not_allowed")
    except (CardError, IllegalMoveError) as error:
        raise _blamed(error, move) from None
    return None


def ask_viewer(player: object, view: View) -> Move:
    """Ask for the viewer's move where there is no game. It is checked, and its cards looked up."""
    turn = view.turn()
    name = view.players[seat_of(view.player, view.players)]
    _checked(Move(turn.action, name, turn.id), view)  # The blind move fails unless they are due.
    move = ask(require_player(player, name), turn.action, name, turn.id, lambda _: view)
    return _checked(move, view)


def open_moves(view: View) -> list[Move]:
    """The viewer's moves that a button could make: all but orders of a fan and sets of pairs."""
    if view.is_over() or view.player not in view.turn().due:
        return []
    turn = view.turn()
    answers: Iterable[object]
    if turn.action == "lay":
        answers = [view.true_pairs()]
    elif turn.action == "choose":
        answers = turn.choices
    elif turn.action == "offer":
        answers = [Offer(raised=card) for card in (None, *dict.fromkeys(view.hand))]
    else:
        answers = range(turn.size)
    return [Move(turn.action, view.player, turn.id, answer) for answer in answers]


def _checked(move: Move, view: View) -> Move:
    answer: object
    try:
        if move.action == "lay":
            answer = view.check_lay(move.answer)
        elif move.action == "choose":
            check_turn(view.turn(), "choose", view.player, None, view.players)
            answer = check_choice(view.turn(), move.answer)
        elif move.action == "offer":
            order, raised = view.check_offer(move.answer)
            answer = Offer(order=order, raised=raised)
        else:
            answer = view.check_draw(move.answer)
    except (CardError, IllegalMoveError) as error:
        raise _blamed(error, move) from None
    return attrs.evolve(move, answer=answer)


def _has_choices(game: Game) -> TypeGuard[ChoosingGame]:
    return hasattr(game, "choose")


def _has_laying(game: Game) -> TypeGuard[LayingGame]:
    return hasattr(game, "lay_pairs") and game.variant.manual_pairs


def _has_false_pairs(game: Game) -> TypeGuard[FalsePairGame]:
    return hasattr(game, "lay_false_pair")


def _blamed(error: OldMaidError, move: Move) -> OldMaidError:
    if move.player is None or move.by is None:
        return error
    return with_culprit(error, _describe(move.player, move.by, METHODS[move.action]))


def _describe(player: object, name: str, method: str) -> str:
    return f"{isolate_bidi(name)}'s {type(player).__name__}.{method}()"
