"""Which match a command opens: the one in its folder, or a new one.

Without --new-match the saved match is resumed, if the flags fit it. With --new-match it is
replaced, and a copy is kept. But after a crash people repeat their last command, so the command
that began an unfinished match resumes it, unless they confirm that they want another.
"""

import argparse
import sys
from typing import Any

from oldmaid import Match
from oldmaid.languages import Narrator

from links import folded, with_links
from saving import Folder, Saved
from support import table_setup as setup
from support.word_list import what_pairs
from table import DamagedSaveError, HostedTable, animals, with_bots

USUAL_SEATS, MOST_SEATS = 4, 8
GAME_FLAGS = ("deck", "variant", "manual_pairs", "face_up", "choose")  # The cards and the rules.


def open_table(
    args: argparse.Namespace, prompts: dict[str, str], folder: Folder
) -> tuple[HostedTable, dict[str, str]]:
    """The table, and the name that goes with each link that the folder has ever given out."""

    def save(table: dict[str, Any]) -> None:
        folder.save(Saved(table, links, seed, Narrator(args.language).language, command))

    saved, old = None, None
    try:
        if saved := folder.load():
            old = HostedTable.from_dict(saved.table, save, args.seed)
    except DamagedSaveError as error:
        problem = prompts["cannot_open"].format(path=folder.path, cause=error)
        if not args.new_match:
            raise setup.UsageError(f"{problem}\n{prompts['start_beside']}") from None
        print(problem)

    known_links = saved.links if saved else {}
    if saved and old and should_resume(args, prompts, saved, old.match):
        check_flags(args, old, saved.seed)
        hosted, seed, command = old, saved.seed, saved.command
        flag = "--yes" if args.new_match else "--new-match"
        print(prompts["resuming"].format(path=folder.path, flag=flag))
    else:
        known = old.people if old else list(known_links.values())
        match, people = new_match(args, prompts, known, old.match if old else None)
        hosted = HostedTable.new(match, people, save, args.seed)
        seed, command = str(args.seed), command_of(args)
        if copy := folder.keep_copy():
            print(prompts["kept"].format(path=copy))
    links = with_links(known_links, hosted.people)
    save(hosted.to_dict())
    return hosted, links


def new_match(
    args: argparse.Namespace, prompts: dict[str, str], people: list[str], old: Match | None = None
) -> tuple[Match, list[str]]:
    """A match and its people. What the flags leave out may come from the match before it."""
    people = args.people or people or [prompts["player_name"]]
    if len(people) > MOST_SEATS:
        raise setup.UsageError(prompts["too_many_people"].format(limit=MOST_SEATS))
    seats = len(old.players) if old and not args.people else USUAL_SEATS
    names = with_bots(people, args.seats or seats, prompts)
    if old is None or any(getattr(args, flag) for flag in GAME_FLAGS):
        return setup.new_match(names, animals(prompts), args), people
    has_own_length = old.rounds != len(old.players)  # The default is a round for each player.
    match = setup.new_match(names, old.variant, args, old.rounds if has_own_length else None)
    print(prompts["same_game"])
    return match, people


def command_of(args: argparse.Namespace) -> str:
    """The part of a command that decides its match. The port, for one, is no part of it."""
    flags = ("new_match", "people", "seats", "rounds", "seed", *GAME_FLAGS)
    return " ".join(f"{flag}={getattr(args, flag)}" for flag in flags)


def should_resume(
    args: argparse.Namespace, prompts: dict[str, str], saved: Saved, match: Match
) -> bool:
    if not args.new_match:
        return True
    if args.yes or match.is_over() or saved.command != command_of(args):
        return False
    deck = setup.chosen_deck(args)
    if deck and what_pairs(deck) != what_pairs(match.variant.deck):
        return False  # The file has been edited, or other rows are chosen.
    return not confirms(prompts["ask_replace"].format(path=args.folder))


def confirms(question: str) -> bool:
    """Whether someone at a terminal says yes. With no terminal, nobody is asked."""
    try:
        return sys.stdin.isatty() and folded(input(f"{question} ")) in ("y", "yes")
    except EOFError:
        return False


def check_flags(args: argparse.Namespace, hosted: HostedTable, seed: str | None) -> None:
    people = hosted.people
    given, saved = list(map(folded, args.people)), list(map(folded, people))
    flags: dict[str, tuple[object, object]] = {
        f"these names (it is for {', '.join(people)})": (given or None, saved),
        "--seats": (args.seats and max(args.seats, len(people)), len(hosted.match.players)),
    }
    if args.seed is not None and seed:
        flags["--seed"] = (str(args.seed), seed)
    setup.check_same_table(args.folder, hosted.match, args, flags, "add --new-match")
