"""What the terminal table and the browser table share: their flags, their bots and their words."""

import argparse
import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import oldmaid
from oldmaid import Match, TwinDeck, Variant
from oldmaid.languages import LANGUAGES, Narrator

from . import prompts, word_list
from .usage import UsageError as UsageError
from .variant_names import variant_name
from .word_list import what_pairs

SUIT_LETTERS = {str(suit): suit.value for suit in oldmaid.Suit}
FLAG_AT_FAULT = {  # By an error's code.
    "bad_rounds": "--rounds",
    "rounds_with_elimination": "--rounds",
    "deck_too_small": "--deck",
    "odd_cards_clash": "--deck",
    "unknown_variant": "--variant",
    "unknown_language": "--language",
}


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--variant", help="one of " + ", ".join(map(str, oldmaid.VARIANTS)))
    parser.add_argument("--manual-pairs", action="store_true", help="people find their own pairs")
    parser.add_argument("--face-up", action="store_true", help="show pairs, and refuse wrong ones")
    parser.add_argument("--choose", action="store_true", help="players choose whom to draw from")
    parser.add_argument("--language", default="en", help="one of " + ", ".join(LANGUAGES))
    parser.add_argument("--rounds", type=int, help="in a points match; by default, one each")
    parser.add_argument("--seed", type=int, help="to repeat a match; by default, a secret one")
    word_list.add_flags(parser)


@contextmanager
def errors_in(language: str | None) -> Iterator[None]:
    """Word the library's refusals for the person at the command line, and name their flag."""
    try:
        yield
    except oldmaid.SetupError as error:
        text = Narrator(language or "en")(error)
        if choices := error.details.get("choices"):
            text += f" ({', '.join(choices)})"
        flag = FLAG_AT_FAULT.get(error.code)
        raise UsageError(f"{flag}: {text}" if flag else text) from None


def chosen_variant(args: argparse.Namespace) -> Variant | None:
    """A program may have put a variant of its own in place of the flag's text."""
    with errors_in(args.language):
        variant: Variant | str | None = args.variant
        return Variant.named(variant) if isinstance(variant, str) else variant


def chosen_deck(args: argparse.Namespace) -> TwinDeck | None:
    """The word list, with the odd card that the variant needs. Its file is read only once."""
    if "words" not in args:
        variant = chosen_variant(args) or oldmaid.CLASSIC
        odd = None if variant.secret_card else variant.holder_title
        args.words = word_list.read_deck(args, shared_prompts(args), odd)
    deck: TwinDeck | None = args.words
    return deck


def new_match(
    names: list[str],
    usual: Variant,
    args: argparse.Namespace,
    usual_rounds: int | None = None,
    list_name: str | None = None,
) -> Match:
    if args.seed is not None and not 0 <= args.seed < 2**256:
        raise UsageError("--seed must be from 0 up, and less than 2 to the power of 256")
    variant = chosen_variant(args) or usual
    with errors_in(args.language):
        if deck := chosen_deck(args):
            variant = variant.replace(deck=deck)
            if args.variant is None:
                variant = variant.replace(name=list_name or shared_prompts(args)["word_list"])
        variant = variant.replace(
            manual_pairs=args.manual_pairs or variant.manual_pairs,
            face_up=args.face_up or variant.face_up,
            choose_offerer=args.choose or variant.choose_offerer,
        )
        rounds = usual_rounds if args.rounds is None else args.rounds
        return Match(names, variant, rounds=rounds, seed=args.seed)


def check_same_table(
    path: Path,
    match: Match,
    args: argparse.Namespace,
    own_flags: dict[str, tuple[object, object]],
    to_start_anew: str = "delete the saved match",
) -> None:
    """Refuse to resume if a flag was given, and differs from what was saved."""
    variant = chosen_variant(args)
    is_same_list = word_list.gave(args, shared_prompts(args), match.variant.deck)
    deck = None if is_same_list else chosen_deck(args)
    flags = own_flags | {
        "--variant": (variant and variant_name(variant, "en"), variant_name(match.variant, "en")),
        "--deck": (deck and what_pairs(deck), what_pairs(match.variant.deck)),
        "--face-up": (args.face_up or None, match.variant.face_up),
        "--manual-pairs": (args.manual_pairs or None, match.variant.manual_pairs),
        "--choose": (args.choose or None, match.variant.choose_offerer),
        "--rounds": (args.rounds, match.rounds),
    }
    for flag, (given, saved) in flags.items():
        if given is not None and given != saved:
            raise UsageError(
                f"{path} holds a match that does not fit {flag}. "
                f"Leave that out to carry on, or {to_start_anew} to start a new one."
            )


def load_prompts(program: str, language: str) -> dict[str, str]:
    with errors_in("en"):
        return prompts.load_prompts(program, language)


def shared_prompts(args: argparse.Namespace) -> dict[str, str]:
    return load_prompts("shared", args.language or "en")


def survive_any_terminal() -> None:
    """Where the terminal's encoding lacks a character, show a suit's letter or a question mark."""

    def stand_in(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return SUIT_LETTERS.get(error.object[error.start], "?"), error.start + 1

    codecs.register_error("stand_in", stand_in)
    for stream, errors in ((sys.stdout, "stand_in"), (sys.stdin, "replace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
