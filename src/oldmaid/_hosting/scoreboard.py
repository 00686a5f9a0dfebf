"""A match in words."""

from typing import TYPE_CHECKING

from .._base.text import Voice, columns
from .._values.table_text import seat_name, variant_name

if TYPE_CHECKING:
    from .match import Match


def progress_text(played: int, agreed: int | None, voice: Voice) -> str:
    if agreed is None:
        return voice.ngettext("{count} round played", "{count} rounds played", played)
    return voice.ngettext(
        "{played} of {count} round played",
        "{played} of {count} rounds played",
        agreed,
        played=played,
    )


def heading(match: "Match", voice: Voice) -> str:
    progress = progress_text(len(match.played), match.rounds, voice)
    return voice.gettext(
        "{variant}: {progress}", variant=variant_name(match.variant, voice), progress=progress
    )


def standings(match: "Match", voice: Voice) -> list[tuple[str, int, str]]:
    """Each player with their losses and why they left, the best first."""
    board = match.to_dict()
    scores, remaining = board["scores"], board["remaining"]
    notes = dict.fromkeys(board["eliminated"], voice.pgettext("of the match", "out"))
    notes |= dict.fromkeys(board["withdrawn"], voice.gettext("withdrew"))
    names = sorted(scores, key=lambda name: (name not in remaining, scores[name]))
    return [(name, scores[name], notes.get(name, "")) for name in names]


def verdict(match: "Match", voice: Voice) -> list[str]:
    """What there is to say of who has won, and of whether the reader is still in."""
    lines = []
    if voice.you in match.players and voice.you not in match.remaining:
        lines.append(voice.gettext("You are out of the match"))
    if not match.is_over():
        return lines
    winners = match.winners()
    others = [name for name in winners if name != voice.you]
    if not others:
        return [voice.gettext("You win the match")]
    if voice.you in winners:
        return [voice.gettext("You share the match with {players}", players=voice.listed(others))]
    won = voice.ngettext(
        "{players} wins the match",
        "{players} share the match",
        len(others),
        players=voice.listed(others),
    )
    return [*lines, won]


def match_text(match: "Match", voice: Voice) -> str:
    rows = columns(
        # Translators: how many rounds a player has lost.
        (seat_name(name, voice.you, voice), voice.gettext("lost {rounds}", rounds=lost), note)
        for name, lost, note in standings(match, voice)
    )
    return "\n".join([heading(match, voice), *(f"  {row}" for row in rows), *verdict(match, voice)])
