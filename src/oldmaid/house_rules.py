"""Ready-made house rules, for ``variant.replace(house_rules=[...])``.

They decide through the public API alone, so they are examples to copy. Records of games that use
them load without their being passed.
"""

from collections.abc import Iterable
from typing import final

from ._base.checks import show
from ._rules.house_rule import EndingRule, HouseRule, NameOnly, is_own
from ._rules.turns import Direction
from ._rules.variants import Variant
from ._values.events import Draw, PairsLaid
from ._values.views import View
from ._words.names import find_named, simplified
from ._words.refusals import check_typed, lobby_error
from .languages._rules import explain_built_in

# The rules alone, so that a program can list them.
__all__ = ["FirstOutEnds", "FirstOutWins", "LongestHandStarts", "PairDrawsAgain"]


@final
class FirstOutEnds(EndingRule):
    """The round ends as soon as anyone has no cards. They win, and all who have cards lose.

    With ``holder_wins`` it is the other way round.
    """

    name = "First out ends"

    def ends(self, view: View, /) -> bool:
        return 0 in view.card_counts.values()

    def explain(self, language: str, /) -> str:
        return explain_built_in(FirstOutEnds.name, language)


@final
class FirstOutWins(HouseRule):
    """Whoever goes out first wins, and all the others lose. The round is still played out.

    Players whom the deal leaves with no cards share the win.
    """

    name = "First out wins"

    def winners(self, view: View, /) -> list[str]:
        return [name for name, place in view.outcome().places.items() if place == 1]

    def explain(self, language: str, /) -> str:
        return explain_built_in(FirstOutWins.name, language)


@final
class LongestHandStarts(HouseRule):
    """Whoever has the most cards, once the dealt pairs are down, makes the first draw.

    A tie goes to whoever would have drawn sooner, so ``first=`` only settles ties.
    """

    name = "Longest hand starts"

    def drawer(self, view: View, /) -> str | None:
        if any(isinstance(event, Draw) for event in reversed(view.history)):
            return None
        names = view.players if view.variant.direction is Direction.LEFT else view.players[::-1]
        usual = names.index(view.turn().drawer)
        return max(names[usual:] + names[:usual], key=lambda name: view.card_counts[name])

    def explain(self, language: str, /) -> str:
        return explain_built_in(LongestHandStarts.name, language)


@final
class PairDrawsAgain(HouseRule):
    """A player who lays down a pair after their draw draws again, if they still have cards."""

    name = "Pair draws again"

    def drawer(self, view: View, /) -> str | None:
        laid_by_hand = False
        for event in reversed(view.history):
            if isinstance(event, PairsLaid) and view.variant.manual_pairs:
                laid_by_hand = event.count > 0
            elif isinstance(event, Draw):
                paired = event.paired or laid_by_hand
                return event.drawer if paired and view.card_counts[event.drawer] else None
        return None

    def explain(self, language: str, /) -> str:
        return explain_built_in(PairDrawsAgain.name, language)


RULES: tuple[HouseRule, ...] = (
    FirstOutEnds(),
    FirstOutWins(),
    LongestHandStarts(),
    PairDrawsAgain(),
)
"""One of each built-in rule, for a settings screen to list."""


def named(name: str) -> HouseRule:
    """The built-in rule of that name, whatever its case, accents, spaces and hyphens.

    :raises SetupError: if there is none. The message lists the choices.
    """
    known = {simplified(rule.name): rule for rule in RULES}
    if rule := find_named(check_typed(name, "a house rule's name", "house_rules"), known):
        return rule
    choices = [rule.name for rule in RULES]
    message = f"there is no house rule named {show(name)}; choose from {', '.join(choices)}"
    raise lobby_error("unknown_rule", message, choices=choices, given=show(name))


def with_code(variant: Variant, given: Iterable[HouseRule] = ()) -> Variant:
    """Replace each bare name by its rule, if that is built in or given.

    A user's rule never takes the place of a built-in one of its name, nor the other way round.
    """
    if not variant.house_rules:
        return variant
    known = {(rule.name, is_own(rule)): rule for rule in (*given, *RULES)}
    rules = [
        known.get((rule.name, rule.is_own), rule) if isinstance(rule, NameOnly) else rule
        for rule in variant.house_rules
    ]
    return variant.replace(house_rules=rules)
