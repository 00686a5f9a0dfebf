"""All that is public about a match, and that in words."""

from collections.abc import Mapping

import attrs

from .._base.text import columns
from .names import variant_name
from .sentences import seat_name
from .translator import Translator


@attrs.frozen(kw_only=True)
class Scoreboard:
    variant: str
    players: tuple[str, ...]
    rounds: int | None  # The agreed length.
    round: int  # How many have been dealt.
    played: int
    scores: Mapping[str, int]
    late_points: Mapping[str, int]  # The part of a score that is for joining late.
    remaining: tuple[str, ...]
    eliminated: tuple[str, ...]  # In finishing order: whoever lasted longest is first.
    withdrawn: tuple[str, ...]
    winners: tuple[str, ...] | None
    leaving: tuple[str, ...]  # Whom the latest round has eliminated, if that is over.


def progress_text(played: int, agreed: int | None, translator: Translator) -> str:
    if agreed is None:
        return translator.ngettext("{count} round played", "{count} rounds played", played)
    return translator.ngettext(
        "{played} of {count} round played",
        "{played} of {count} rounds played",
        agreed,
        played=played,
    )


def heading(board: Scoreboard, translator: Translator) -> str:
    progress = progress_text(board.played, board.rounds, translator)
    return translator.gettext(
        "{variant}: {progress}",
        variant=variant_name(board.variant, translator),
        progress=progress,
    )


def standings(board: Scoreboard, translator: Translator) -> list[tuple[str, int, str]]:
    """Each player with their losses and any note on them, the best first."""
    scores, rows = board.scores, []
    still_in, left = (
        sorted(names, key=scores.__getitem__) for names in (board.remaining, board.withdrawn)
    )
    for name in (*still_in, *board.eliminated, *left):
        late, notes = board.late_points.get(name, 0), []
        if late:
            notes.append(translator.gettext("+{points} for missed rounds", points=late))
        if name in board.eliminated:
            notes.append(translator.gettext("eliminated"))
        elif name in board.withdrawn:
            notes.append(translator.gettext("withdrew"))
        rows.append((name, scores[name] - late, translator.series(notes)))
    return rows


def verdict(board: Scoreboard, translator: Translator) -> list[str]:
    """Who is out after the latest round, whether the reader is still in, and who has won."""
    lines = []
    if translator.you in board.leaving:
        lines.append(translator.gettext("You are out of the match"))
    elif translator.you in board.players and translator.you not in board.remaining:
        lines.append(translator.gettext("You are no longer in the match"))
    if others := [name for name in board.leaving if name != translator.you]:
        names = translator.listed(others)
        lines.append(
            translator.ngettext(
                "{players} is out of the match",
                "{players} are out of the match",
                len(others),
                players=names,
            )
        )
    if board.winners is None:
        return lines
    winners = board.winners
    others = [name for name in winners if name != translator.you]
    if not others:
        return [*lines, translator.gettext("You win the match")]
    if translator.you in winners:
        return [
            *lines,
            translator.gettext(
                "You share the match with {players}", players=translator.listed(others)
            ),
        ]
    won = translator.ngettext(
        "{players} wins the match",
        "{players} share the match",
        len(others),
        players=translator.listed(others),
    )
    return [*lines, won]


def match_text(board: Scoreboard, translator: Translator) -> str:
    rows = columns(
        # Translators: how many rounds a player has lost.
        (
            seat_name(name, translator.you, translator),
            translator.gettext("lost {rounds}", rounds=lost),
            note,
        )
        for name, lost, note in standings(board, translator)
    )
    return "\n".join(
        [
            heading(board, translator),
            *(f"  {row}" for row in rows),
            *verdict(board, translator),
        ]
    )
