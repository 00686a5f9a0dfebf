"""A narrator that words a game for one reader, in their language."""

import gettext
from functools import partial
from typing import Any

from .._base.cards import Card
from .._base.checks import check_type, show
from .._base.errors import OldMaidError, SetupError
from .._hosting.internals import scoreboard_of
from .._hosting.match import Match
from .._rules.variants import Variant
from .._values import messages
from .._values.events import Chosen, Dealt, Draw, Event, Offered, PairsLaid, Passed, face_up_pairs
from .._values.moves import open_moves
from .._values.outcome import Outcome
from .._values.turn import Turn
from .._values.views import View
from .._words.names import variant_name
from .._words.refusals import error_text
from .._words.scoreboard import match_text
from .._words.sentences import (
    button_texts,
    chosen_text,
    dealt_text,
    draw_text,
    laid_text,
    offered_text,
    outcome_text,
    passed_text,
    turn_text,
    view_text,
)
from . import _catalogues
from ._rules import rules_text

__all__ = ["LANGUAGES", "Narrator"]

LANGUAGES: tuple[str, ...] = _catalogues.LANGUAGES
"""The codes of the languages, English first."""


class Narrator:
    """Call it with an event, a turn, a view, an outcome, a match, a variant, an error or a card.

    It names only the cards that its reader may see, even when it is given the host's event or
    another player's view. An error repeats the card that the move named, so it is for the mover.

    :param language: One of `LANGUAGES`, or a locale such as ``"de-AT"`` or ``"de_DE.UTF-8"``.
    :param you: The reader, who is spoken to in the second person. None is a spectator.
    :param translations: A catalogue of your own, for any language. What it lacks comes from the
        built-in language, if there is one, and else stays in English.
    :raises SetupError: if there is no such language. The message lists the choices.
    """

    def __init__(
        self,
        language: str = "en",
        you: str | None = None,
        *,
        translations: gettext.NullTranslations | None = None,
    ) -> None:
        reader = None if you is None else check_type(you, str, "you= (a player's name)")
        self._translator = _catalogues.translator_for(language, translations, reader)
        self._translations = translations
        # The latest view's buttons. Each depends on them all, and a hand can have hundreds.
        self._buttons: tuple[View, list[dict[str, Any]], list[str]] | None = None

    @property
    def language(self) -> str:
        """Which of `LANGUAGES` it speaks or, with ``translations``, the tag that you gave."""
        return self._translator.language

    def __call__(
        self, thing: Event | Turn | View | Outcome | Match | Variant | OldMaidError | Card, /
    ) -> str:
        """The thing in words. For a variant, that is its name.

        An error that no person can cause stays in English.

        :raises SetupError: if it is none of those things, or a translation has the wrong fields.
        """
        translator, you = self._translator, self._translator.you
        match thing:
            case Dealt():
                return dealt_text(thing.seen_by(you), translator)
            case PairsLaid():
                return laid_text(thing.seen_by(you), translator)
            case Chosen():
                return chosen_text(thing, translator)
            case Offered():
                return offered_text(thing.seen_by(you), translator)
            case Draw():
                return draw_text(thing.seen_by(you), translator)
            case Passed():
                return passed_text(thing.seen_by(you), translator)
            case Turn():
                return turn_text(thing, translator)
            case View():
                return view_text(thing, face_up_pairs(thing.history), you, translator)
            case Outcome():
                return outcome_text(thing, translator)
            case Match():
                return match_text(scoreboard_of(thing), translator)
            case Variant():
                return translator.text(variant_name(thing.name, translator))
            case OldMaidError():
                return error_text(thing, translator)
            case Card():
                return translator.text(thing)
        raise SetupError(
            "a narrator words an event, a turn, a view, an outcome, a match, a variant, an oldmaid "
            f"error or a card, not {show(thing)}"
        )

    def button(self, message: dict[str, Any], view: View) -> str:
        """Words for one of `wire.moves(view) <oldmaid.wire.moves>`, for the viewer's eyes alone.

        No two buttons of a view read alike. Cards of a fan are numbered from 1.

        :raises SetupError: if it is not a view, the message is not one of its moves, or a
            translation has the wrong fields.
        """
        buttons = self._buttons
        if buttons is None or buttons[0] is not view:
            moves = open_moves(check_type(view, View, "the view"))
            texts = button_texts([move.answer for move in moves], view, self._translator)
            buttons = self._buttons = view, list(map(messages.write, moves)), texts
        _, listed, texts = buttons
        if message not in listed:
            raise SetupError(f"{show(message)} is not one of wire.moves(view)")
        return texts[listed.index(message)]

    def rules(self, variant: Variant) -> str:
        """How to play a variant, in a few short lines that a child can follow.

        :raises SetupError: if it is not a variant, a translation has the wrong fields, or a house
            rule's ``explain`` fails.
        """
        return rules_text(check_type(variant, Variant, "the variant"), self._translator)

    def __repr__(self) -> str:
        return f"Narrator({self.language!r}, you={self._translator.you!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(type(self), translations=self._translations)
        return make, (self.language, self._translator.you)  # A loaded catalogue does not pickle.
