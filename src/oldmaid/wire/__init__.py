"""Games across a wire: views as JSON in one direction, and moves as JSON in the other."""

import json
from importlib import resources
from typing import Any

from .._base.checks import check_type
from .._base.json_reader import MIB, parse, within
from .._values import messages
from .._values.moves import ask_viewer, open_moves
from .._values.protocols import Game, Player, require_game
from .._values.views import View
from . import _views

__all__ = ["apply", "ask", "moves", "read_view", "schema"]

_MAX_VIEW_BYTES = 16 * MIB


def read_view(data: dict[str, Any] | str | bytes) -> View:
    """The view whose `~oldmaid.View.to_dict` this is, as a dict or as JSON text.

    The data may be untrusted. Keys that this release does not know are ignored.

    :raises RecordError: if it is not a view, or is past the limits of 16 MiB of text and
        100,000 events.
    """
    value = parse(data, "the view", _MAX_VIEW_BYTES) if isinstance(data, str | bytes) else data
    return within("view", _views.read, value)


def moves(view: View) -> list[dict[str, Any]]:
    """The messages that the viewer could send now, one for each button that a chat would show.

    That is one for each player to choose, each card to raise after one to raise none, or each
    position to draw. Orders of a fan and sets of pairs are too many to list, so every fan is
    shuffled, and the one message for laying lays the true pairs. If no move is due from the
    viewer, the list is empty.

    :raises SetupError: if it is not a view.
    """
    return list(map(messages.write, open_moves(check_type(view, View, "the view"))))


def ask(player: Player, view: View) -> dict[str, Any]:
    """Ask a player for the move that is due from the viewer, as a message.

    A player with no ``lay_pairs`` lays the true pairs, and one with no ``choose`` chooses blind.

    :raises SetupError: if it is not a player or not a view, or the player is async.
    :raises GameOverError: if the game is over.
    :raises WrongPlayerError: if the move is not the viewer's.
    :raises IllegalMoveError, CardError: if the player's answer would be refused.
    """
    return messages.write(ask_viewer(player, check_type(view, View, "the view")))


def apply(
    game: Game, message: dict[str, Any] | str | bytes, *, by: str, false_pairs: bool = False
) -> None:
    """Make the move in a message, which may be untrusted. One that is refused changes nothing.

    :param game: Any game. For a match, pass its ``current`` round.
    :param message: A dict, or JSON text of up to 1 MiB.
    :param by: Who sent it, by the host's own record.
    :param false_pairs: Whether players may send ``false_pair``. It has no effect on ``lay``.
    :raises IllegalMoveError: if it is not a move, the rules refuse it, or it draws from a fan that
        has not been offered.
    :raises StaleMoveError: if its ``at`` is not this turn's id.
    :raises WrongPlayerError: if the move is not ``by``'s.
    :raises CardError: if a card is not in the deck.
    :raises GameOverError: if the game is over.
    :raises SetupError: if ``game`` is not a game, ``false_pairs`` is not a bool, or a house rule
        fails.
    """
    messages.apply(require_game(game), message, by, false_pairs)


def schema() -> dict[str, Any]:
    """A JSON Schema (2020-12) of a view, with events, moves, scoreboards and errors."""
    text = resources.files(__name__).joinpath("schema.json").read_text(encoding="utf-8")
    loaded: dict[str, Any] = json.loads(text)
    return loaded
