"""The errors that a person can cause: the code, the details and the wording of each."""

import enum
from typing import Any, NamedTuple, TypeVar

from .._base.checks import MAX_TEXT, check_int, check_text, show
from .._base.errors import (
    CardError,
    GameNotOverError,
    GameOverError,
    IllegalMoveError,
    OldMaidError,
    SetupError,
    StaleMoveError,
    WrongPlayerError,
)
from .._base.text import visible_text
from .list_refusals import LIST_REFUSALS, list_refusal_text
from .translator import ENGLISH, N_, Translator

E = TypeVar("E", bound=enum.Enum)


class Refusal(NamedTuple):
    error: type[OldMaidError]
    details: tuple[str, ...]
    message: str
    to_you: str | None = None  # The message when the field "player" is the reader.
    hint: str | None = None  # For the programmer, who sees it in a traceback.


# The codes and the details are promised to users.
REFUSALS = {
    "stale_move": Refusal(
        StaleMoveError,
        ("at",),
        N_("the move is for turn {given}, but the game has moved on"),
    ),
    "bad_turn_id": Refusal(
        IllegalMoveError,
        (),
        N_("at= (a turn's id) must be a whole number of at least 0, not {given}"),
    ),
    "round_over": Refusal(
        GameOverError, (), N_("the round is over"), hint="Read its outcome(), or deal another."
    ),
    "round_not_over": Refusal(
        GameNotOverError, (), N_("the round is not over"), hint="Draw until is_over() is true."
    ),
    "match_over": Refusal(
        GameOverError, (), N_("the match is over"), hint="Read its winners(), or start another."
    ),
    "match_not_over": Refusal(
        GameNotOverError, (), N_("the match is not over"), hint="Play next_round() until is_over()."
    ),
    "unknown_player": Refusal(
        WrongPlayerError,
        ("players",),
        N_("{given} is not in this game; the players are {players}"),
    ),
    "already_left": Refusal(
        WrongPlayerError,
        ("player",),
        N_("{player} is no longer in the match"),
        N_("you are no longer in the match"),
    ),
    "not_dealt_in": Refusal(
        WrongPlayerError,
        ("player",),
        N_("{player} will play from the next round"),
        N_("you will play from the next round"),
    ),
    "not_your_offer": Refusal(
        WrongPlayerError,
        ("player", "due"),
        N_("it is {due}'s turn to offer, not {player}'s"),
        N_("it is {due}'s turn to offer, not yours"),
    ),
    "not_your_draw": Refusal(
        WrongPlayerError,
        ("player", "due"),
        N_("it is {due}'s turn to draw, not {player}'s"),
        N_("it is {due}'s turn to draw, not yours"),
    ),
    "not_your_choice": Refusal(
        WrongPlayerError,
        ("player", "due"),
        N_("it is {due}'s turn to choose, not {player}'s"),
        N_("it is {due}'s turn to choose, not yours"),
    ),
    "not_your_lay": Refusal(
        WrongPlayerError,
        ("player",),
        N_("it is not {player}'s turn to lay down pairs"),
        N_("it is not your turn to lay down pairs"),
    ),
    "pairs_come_first": Refusal(
        IllegalMoveError,
        ("players",),
        N_("pairs must be laid down first; waiting for {players}"),
        hint="The variant has manual_pairs=True, so call lay_pairs() for each of turn().laying.",
    ),
    "choice_comes_first": Refusal(
        IllegalMoveError,
        ("player",),
        N_("{player} must first choose whom to draw from"),
        N_("you must first choose whom to draw from"),
        hint="The variant has choose_offerer=True, so call choose() with one of turn().choices.",
    ),
    "no_choice_due": Refusal(
        IllegalMoveError,
        (),
        N_("whom to draw from is already decided"),
        hint="A choice needs choose_offerer=True, and is due only while turn().choices has names.",
    ),
    "not_a_choice": Refusal(
        IllegalMoveError, ("players",), N_("the choice must be one of {players}, not {given}")
    ),
    "already_offered": Refusal(
        IllegalMoveError,
        ("player",),
        N_("{player} has already offered; a card must be drawn next"),
        N_("you have already offered; a card must be drawn next"),
    ),
    "not_offered": Refusal(
        IllegalMoveError,
        ("player",),
        N_("{player} has not offered yet"),
        N_("you have not offered yet"),
    ),
    "position_out_of_range": Refusal(
        IllegalMoveError,
        ("size",),
        N_("the position must be a whole number from 0 to {last}, not {given}"),
    ),
    "unknown_card": Refusal(
        CardError,
        (),
        N_("{given} is not a card in this deck; check its spelling (for example, {example})"),
    ),
    "card_not_held": Refusal(
        IllegalMoveError,
        ("player", "card"),
        N_("{face} is not in {player}'s hand"),
        N_("{face} is not in your hand"),
    ),
    "incomplete_order": Refusal(
        IllegalMoveError,
        ("player", "size"),
        N_("the order must list {player}'s hand of {cards}, each card once"),
        N_("the order must list your hand of {cards}, each card once"),
    ),
    "same_card_twice": Refusal(
        IllegalMoveError,
        ("card",),
        N_("{face} is listed twice; each card can be laid down only once"),
    ),
    "false_pairs_not_allowed": Refusal(
        IllegalMoveError, (), N_("false pairs are not allowed at this table")
    ),
    "false_pair_face_up": Refusal(
        IllegalMoveError,
        (),
        N_("pairs are laid face up, so everyone would see a false pair"),
        hint="The variant has face_up=True.",
    ),
    "false_pair_manual": Refusal(
        IllegalMoveError,
        (),
        N_("at this table, pairs are laid down only after the deal and after your own draw"),
        hint="The variant has manual_pairs=True, so lay any two cards with lay_pairs().",
    ),
    "pairs_are_automatic": Refusal(
        IllegalMoveError,
        (),
        N_("at this table, pairs are laid down for you"),
        hint="To lay them by hand, use variant.replace(manual_pairs=True).",
    ),
    "not_two_cards": Refusal(IllegalMoveError, (), N_("a pair must be two cards, not {given}")),
    "not_a_pair": Refusal(
        IllegalMoveError, ("cards",), N_("{first} and {second} are not a pair; try again")
    ),
    "bad_pass": Refusal(
        IllegalMoveError,
        (),
        N_("everyone who gives a hand must get exactly one back"),
        hint="Map each giver to a taker, as in {'Ana': 'Ben', 'Ben': 'Ana'}.",
    ),
    "no_hand_to_pass": Refusal(
        IllegalMoveError,
        ("player",),
        N_("{player} has no cards, and so cannot give or take a hand"),
        N_("you have no cards, and so cannot give or take a hand"),
    ),
    "nothing_to_undo": Refusal(IllegalMoveError, (), N_("there is no move to undo")),
    "round_is_final": Refusal(
        IllegalMoveError,
        (),
        N_("the match has dealt a later round, so this one is final"),
        hint="Undo in a copy() instead.",
    ),
    "bad_message": Refusal(IllegalMoveError, ("problem",), N_("that is not a move: {problem}")),
}

# What a person can cause at a lobby or a settings screen: the details, and the wording for them.
_AT_A_LOBBY = {
    "blank_name": ((), N_("a name cannot be blank")),
    "name_too_long": (("limit",), N_("a name can have at most {limit} characters")),
    "name_not_printable": ((), N_("a name must be one line of ordinary text")),
    "name_taken": (("name",), N_("the name {name} is taken; choose another")),
    "too_few_players": (("limit",), N_("a game needs at least {limit} players")),
    "too_many_players": (("limit",), N_("at most {limit} can play this game")),
    "table_full": (("limit",), N_("the table is full, with {limit} players")),
    "deck_too_small": (("count",), N_("the deck has too few cards for {count} players")),
    "last_round_dealt": ((), N_("it is too late to join, as the last round has been dealt")),
    "elimination_begun": (
        (),
        N_("it is too late to join or to come back, as this match is played by elimination"),
    ),
    "too_many_joins": (("limit",), N_("nobody else can join this match; start a new one")),
    "bad_rounds": (("limit",), N_("a match can have from 1 to {limit} rounds")),
    "rounds_with_elimination": (
        (),
        N_("this game goes on until one player is left, so it has no set number of rounds"),
    ),
    "unknown_variant": (("choices",), N_("there is no game called {given}")),
    "unknown_rule": (("choices",), N_("there is no house rule called {given}")),
    "unknown_language": (("choices",), N_("there is no language called {given}")),
    "repeated_rule": (("name",), N_("a house rule is chosen twice")),
    "unknown_value": (("setting", "choices"), N_("{given} is not one of the choices")),
    "number_out_of_range": (("setting", "low", "high"), N_("choose a number from {low} to {high}")),
    "blank_text": (("setting",), N_("the text cannot be blank")),
    "text_too_long": (("setting", "limit"), N_("the text can have at most {limit} characters")),
    "text_not_printable": (("setting",), N_("the text must be one line of ordinary text")),
    "deck_too_large": (("limit",), N_("a deck can have at most {limit} cards")),
    "card_miscounted": (("card",), N_("the deck has the wrong number of {face} for that")),
    "odd_cards_clash": (
        ("found", "wanted"),
        N_(
            "the deck does not fit these options: the number of cards with no partner would be "
            "{found}, and it must be {wanted}"
        ),
    ),
    "repeated_face": (("faces",), N_("{faces} is on the list twice")),
    "could_get_stuck": (
        ("faces",),
        N_("the game could get stuck with these cards: {faces}"),
    ),
    "no_card_to_hide": ((), N_("this deck has no card that could be hidden")),
}
REFUSALS |= {code: Refusal(SetupError, *rest) for code, rest in _AT_A_LOBBY.items()}


def refusal(code: str, error: type[OldMaidError] | None = None, /, **fields: Any) -> OldMaidError:
    """The error for a code, of the code's usual class unless another is given."""
    kind = REFUSALS[code]
    made = (error or kind.error)(_worded(kind, fields, ENGLISH))
    made.code, made.details, made._fields = code, {key: fields[key] for key in kind.details}, fields
    if kind.hint:
        made.add_note(kind.hint)
    return made


def lobby_error(code: str, message: object, /, **fields: Any) -> OldMaidError:
    """A refusal whose ``str`` is a message for the programmer, which may give advice on Python."""
    made = refusal(code, **fields)
    made.args, made._for_people = (str(message),), str(made)  # noqa: SLF001
    return made


def check_number(value: object, setting: str, low: int, high: int) -> int:
    """`check_int` for a setting that a person may have chosen."""
    try:
        return check_int(value, setting, low, high)
    except SetupError as error:
        code = "number_out_of_range"
        raise lobby_error(code, error, setting=setting, low=low, high=high) from None


def check_member(value: object, kind: type[E], setting: str) -> E:
    """A member of an enum, from itself or its value."""
    try:
        return kind(value)
    except ValueError:
        choices = [member.value for member in kind]
        message = f"{setting} must be a {kind.__name__} or one of {choices}, not {show(value)}"
        raise lobby_error(
            "unknown_value", message, setting=setting, choices=choices, given=show(value)
        ) from None


def check_typed(value: object, what: str, setting: str | None = None, limit: int = MAX_TEXT) -> str:
    """`check_text` for what a person may have typed: a setting, or else their name."""
    try:
        return check_text(value, what, limit)
    except SetupError as error:
        if not isinstance(value, str):
            raise
        noun = "name" if setting is None else "text"
        if len(value) > limit:
            code = f"{noun}_too_long"
        else:
            code = f"{noun}_not_printable" if visible_text(value) else f"blank_{noun}"
        raise lobby_error(code, error, setting=setting, limit=limit) from None


def with_culprit(error: OldMaidError, culprit: str) -> OldMaidError:
    """The same error, with a message that says whose answer caused it."""
    made = type(error)(f"{culprit} was refused: {error}")
    vars(made).update(vars(error))
    return made


def error_text(error: OldMaidError, translator: Translator) -> str:
    """An error that no person can cause is in no catalogue, and stays in English."""
    if error.code in LIST_REFUSALS:
        return list_refusal_text(error.code, error.details, translator)
    if error._fields is None:
        return str(error)
    return _worded(REFUSALS[error.code], dict(error._fields), translator)


def _worded(kind: Refusal, fields: dict[str, Any], translator: Translator) -> str:
    for key in {"players", "faces"} & fields.keys():
        fields = fields | {key: translator.series(fields[key])}
    if "size" in fields:
        fields = fields | {
            "cards": translator.ngettext("{count} card", "{count} cards", fields["size"])
        }
    to_you = (
        kind.to_you
        if translator.you is not None and fields.get("player") == translator.you
        else None
    )
    return translator.gettext(to_you or kind.message, **fields)
