"""Checking a game.

Looking at every view and trying every bad move is slow, so it is done on a sample of the turns, and
always at the end. The other turns are played blind. The accepted moves are then made again in a new
game of the same seed, which shows any randomness that is unseeded, or that a refused move used up.
Going out is too rare to sample, so that replay looks for it after every move.

A game may have a pile, move cards as it likes between draws, keep no history and choose its winners
as it likes, so nothing here assumes otherwise.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from .._base.checks import check_int, check_type, show
from .._base.errors import (
    CardError,
    GameNotOverError,
    GameOverError,
    IllegalMoveError,
    OldMaidError,
    StaleMoveError,
    WrongPlayerError,
)
from .._rules.variants import Variant
from .._values.events import Draw
from .._values.moves import METHODS, Action, Move, ask, make
from .._values.outcome import Outcome
from .._values.protocols import Game
from .._values.turn import Offer, Turn
from ._harness import ContractError, Unpredictable, draw_limit, reporting, require
from ._views import Shuffles, Views, check_out, check_views, check_wire, views_of

_FACTORY = 'pass a function of the seed, such as lambda seed: MyGame("Ana", "Ben", seed=seed)'
_PROTOCOL = "follow oldmaid.Game, where offer and draw take None, by=None and at=None"
_CHECK_FIRST = (
    "check a move before changing anything; self.view(by).check_offer(offer, at=at), and likewise "
    "check_draw and check_lay, raise the right errors"
)
_SAMPLED = 1 / 20
_LAST_SAMPLED = 200  # In moves. Views grow with the history, and an endless game must fail soon.
_MOST_MOVES_FOR_A_DRAW = 200


def check_game(make_game: Callable[[int], Game], *, games: int = 50) -> None:
    """Check a `~oldmaid.Game`, by playing legal moves at random and trying illegal ones.

    - Its views agree with it and with each other, show no hidden card, and can be sent as JSON.
    - A move does what was asked, and gives the turn a new id. A fan with no order is shuffled.
    - The ``out`` of each event names those whom it leaves with no cards, and nobody else.
    - A move that is stale, illegal or by the wrong player raises the error that a
      `~oldmaid.Round` would, and changes nothing.
    - It ends, with each player either a winner or a loser.
    - The same seed and moves give the same game, and other seeds deal other hands. Only a
      `~oldmaid.Round` may always start from the same chosen hands.

    :param make_game: Makes a new game from a seed. To try several sizes of table, let the seed
        choose the size.
    :param games: How many seeds to try.
    :raises AssertionError: if the game is at fault.
    :raises SetupError: if ``games`` is not a number from 1 up.
    """
    shuffles = Shuffles()
    for seed in range(check_int(games, "games", 1)):
        with reporting(f"seed {seed}", _FACTORY):
            game = make_game(seed)
        with reporting(f"seed {seed}", _PROTOCOL):
            require(
                isinstance(game.variant, Variant) and isinstance(game.players, tuple | list),
                f"variant is {show(game.variant)}, and players is {show(game.players)}",
                "make them attributes or properties: a Variant, and a tuple of names",
            )
            moves = _Playthrough(game, seed, shuffles).play()
            ending, again = views_of(game), make_game(seed)
            shuffles.note_deal(again)
            _check_replay(again, moves, ending)


class _Playthrough:
    def __init__(self, game: Game, seed: int, shuffles: Shuffles) -> None:
        self._game, self._seed, self._shuffles = game, seed, shuffles
        self._random, self._player = random.Random(seed), Unpredictable(seed)
        self._moves: list[Move] = []
        self._ids: list[int] = []

    def play(self) -> list[Move]:
        game, limit = self._game, draw_limit(self._game.variant, len(self._game.players))
        for _ in range(limit):
            if game.is_over():
                check_type(game.outcome(), Outcome, "the result of outcome()")
                self._inspect()
                return self._moves
            is_sampled = self._seed == 0 or self._random.random() < _SAMPLED
            self._play_a_draw(is_sampled and len(self._moves) < _LAST_SAMPLED)
        raise ContractError(
            f"the game is not over after {limit} draws",
            "see that pairs leave the hands, that the turn passes on, and that is_over() is true "
            "once no more pairs can be made",
        )

    def _play_a_draw(self, is_sampled: bool) -> None:
        """Make the moves up to the next draw, unless the game ends first."""
        game, offer = self._game, None
        for _ in range(_MOST_MOVES_FOR_A_DRAW):
            turn = check_type(game.turn(), Turn, "the result of turn()")
            if is_sampled:
                views = self._inspect()
                move = ask(self._player, turn.action, turn.due[0], turn.id, views.__getitem__)
                move.player = None  # If this move is refused, the fault is the game's.
            else:  # As `play` does with no players.
                move = Move("lay", by=turn.laying[0]) if turn.laying else Move("draw")
            result = self._make(move, turn)
            if move.action == "draw":
                check_type(result, Draw, "the result of draw()")
                if is_sampled:
                    _check_draw(game, result, move, offer, views)
                    if offer is None or offer.order is None:
                        self._shuffles.note_draw(result, views[turn.offerer])
                return
            if game.is_over():
                return
            if isinstance(move.answer, Offer):
                offer = move.answer
            _check_move(move, game.turn())
        raise ContractError("the turn never comes to a draw", "let one follow any laying or choice")

    def _inspect(self) -> Views:
        views = check_views(self._game)
        if self._game.is_over() or self._random.random() < 1 / 4:
            check_wire(self._random.choice(list(views.values())))
        _check_refusals(self._game, views, self._ids)
        return views

    def _make(self, move: Move, turn: Turn) -> Any:
        result = make(self._game, move)
        self._moves.append(move)
        self._ids.append(turn.id)
        if not self._game.is_over():
            now = self._game.turn()
            require(
                now.id not in self._ids or (turn.laying and now.laying),
                f"after {move}, the turn's id is {now.id} again, so a stale move would be taken",
                "give the turn a new id after every move, an offer too, as by counting the moves",
            )
        return result


def _check_move(move: Move, turn: Turn) -> None:
    """Check the turn that follows a choice or an offer."""
    problem = f"after {move}, the turn is {turn!r}"
    if move.action == "choose":
        mend = "make the chosen player the offerer, and leave the turn no choices"
        require(not turn.choices and move.answer in (None, turn.offerer), problem, mend)
    elif move.action == "offer":
        raised = move.answer.raised if isinstance(move.answer, Offer) else None
        mend = "set offered=True, and raised_at to the position of any raised card"
        require(turn.offered and (raised is None) == (turn.raised_at is None), problem, mend)


def _check_draw(game: Game, draw: Draw, move: Move, offer: Offer | None, before: Views) -> None:
    turn = before[None].turn()
    require(
        (draw.drawer, draw.offerer, draw.raised_at) == (turn.drawer, turn.offerer, turn.raised_at)
        and draw.position in range(turn.size)
        and move.answer in (None, draw.position),
        f"{move} returned {draw!r} for {turn!r}",
        "draw at the position that is asked for, even 0, and make the Draw before the turn passes",
    )
    is_raised = offer is not None and draw.position == turn.raised_at
    require(
        draw.card in before[turn.offerer].hand
        and (not offer or not offer.order or draw.card == offer.order[draw.position])
        and (not offer or not is_raised or draw.card == offer.raised),
        f"{move} gave {draw.card}, which is not the card at position {draw.position} of the fan",
        "lay the fan out as the offer asks, take the card from it, and put that card in the Draw",
    )
    after = game.view(turn.drawer)
    require(
        not draw.paired or after.pair_counts != before[None].pair_counts,
        "a draw made a pair, and pair_counts did not change",
        "count each pair that is laid down",
    )
    told = [each for each in after.history[len(before[None].history) :] if isinstance(each, Draw)]
    require(
        not told or draw.card in [each.card for each in told],
        f"{turn.drawer} drew {draw.card}, and their own history does not show it",
        "keep the whole Draw, and put event.seen_by(player) in each view",
    )


def _check_replay(game: Game, moves: list[Move], wanted: Views) -> None:
    before = game.view()
    check_out(before.history, {}, before.card_counts)
    with suppress(OldMaidError):  # A move that is refused shows a difference too.
        for move in moves:
            result, after = make(game, move), game.view()
            events = after.history[len(before.history) :]
            check_out(events, before.card_counts, after.card_counts)
            if isinstance(result, Draw) and result.seen_by(None) not in events:
                check_out([result], before.card_counts, after.card_counts)
            before = after
    require(
        views_of(game) == wanted,
        "the same seed and the same accepted moves gave another game",
        "take all randomness from one random.Random(seed), and use none in a view or before a "
        "move is checked; keep the game's state on self, not on its class",
    )


def _check_refusals(game: Game, views: Views, old_ids: list[int]) -> None:
    if game.is_over():
        mend = "raise oldmaid.GameOverError if self.is_over()"
        _expect(game.turn, GameOverError, "turn(), once the game is over,", mend)
    else:
        mend = "raise oldmaid.GameNotOverError unless self.is_over()"
        _expect(game.outcome, GameNotOverError, "outcome(), before the game is over,", mend)
    viewer = game.players[0] if game.is_over() else game.turn().due[0]
    for move, error, why in _bad_moves(views, old_ids):
        method = METHODS[move.action]
        mend = f"add one like Round.{method}"
        require(hasattr(game, method), f"the turn calls for a method {method}()", mend)
        _expect(partial(make, game, move), error, f"{move}, {why},", _CHECK_FIRST)
        is_unchanged = game.view(viewer) == views[viewer]
        require(is_unchanged, f"{move} was refused, but changed the game", _CHECK_FIRST)


def _bad_moves(views: Views, old_ids: list[int]) -> Iterator[tuple[Move, type[OldMaidError], str]]:
    """Each comes with the error that it should raise, and why."""
    public = views[None]
    if public.is_over():
        yield Move("offer"), GameOverError, "after the end"
        yield Move("draw"), GameOverError, "after the end"
        return
    turn = public.turn()
    action, due = turn.action, turn.due[0]
    # Any offer is optional, so a draw is allowed whenever one is.
    movers: dict[Action, str] = {action: due}
    if action == "offer":
        movers["draw"] = turn.drawer
    for each, mover in movers.items():
        others = [name for name in public.players if name != mover and name not in turn.laying]
        for name in others[:1] + others[1:][-1:]:
            yield Move(each, name, turn.id), WrongPlayerError, "by the wrong player"
        yield Move(each, "A stranger", turn.id), OldMaidError, "by someone not in the game"
        for at in sorted({*old_ids[:1], *old_ids[-1:], turn.id + 1} - {turn.id}):
            yield Move(each, mover, at), StaleMoveError, f"when the turn's id is {turn.id}"

    hand = views[due].hand
    not_held = [card for card in public.variant.deck.cards if card not in hand][:1]
    answers: list[object]
    if action == "lay":
        answers, why = [[(card, card)] for card in not_held], "with cards that are not in the hand"
    elif action == "choose":
        answers, why = [due], "which is not among the choices"
    elif action == "offer":
        answers = [Offer(order=hand[1:]), *(Offer(raised=card) for card in not_held)]
        why = "which does not fit the hand"
    else:
        answers, why = [turn.size, -1], f"from a fan of {turn.size}"
    for answer in answers:
        yield Move(action, due, turn.id, answer), IllegalMoveError, why
    if action != "offer":
        yield Move("offer", turn.offerer, turn.id), IllegalMoveError, "when none is due"
    if turn.laying or turn.choices:
        yield Move("draw", turn.drawer, turn.id, 0), IllegalMoveError, "when none is due"


def _expect(call: Callable[[], object], error: type[OldMaidError], what: str, mend: str) -> None:
    problem = f"{what} should raise {error.__name__}"
    try:
        call()
    except Exception as raised:
        # A card that is not in the hand may fairly be called either.
        if not isinstance(raised, (error, CardError) if error is IllegalMoveError else error):
            raise ContractError(f"{problem}, and raised {raised!r}", mend) from raised
    else:
        raise ContractError(f"{problem}, and raised nothing", mend)
