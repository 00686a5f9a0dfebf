"""Which parts of the library handle which of a variant's options.

The referee handles them all. Some other parts restate the rules in their own way, and each of those
asks this table. So an option that a part has not been taught is refused there by name, and is
never ignored.
"""

import enum
from collections.abc import Mapping

import attrs

from .._base.checks import show
from .._base.errors import SetupError
from .._words.translator import listed
from .house_rule import rule_names
from .variants import Variant

# Not an argument of Variant, but it is handled or refused in the same way.
SIDED_DECK = "a sided deck (one with shared answers)"


class Part(enum.Enum):
    """The value is what an error calls it."""

    DATA = "to_dict()"
    NARRATOR = "the narrator"
    ENVIRONMENT = "the environment"
    SEAT_ODDS = "odds from one seat"
    EXACT = "odds.exact"
    COMPILED = "the compiled loop"  # What it cannot handle, it leaves to Round.


_EVERY_PART = frozenset(Part)

HANDLED_BY: Mapping[str, frozenset[Part]] = {
    "name": _EVERY_PART,
    "deck": _EVERY_PART,
    "direction": _EVERY_PART,
    "turn_order": _EVERY_PART,
    "holder_wins": _EVERY_PART,
    "elimination": _EVERY_PART,
    "secret_card": _EVERY_PART,
    "holder_title": _EVERY_PART,
    "forfeit": _EVERY_PART,
    "face_up": _EVERY_PART,
    "max_players": _EVERY_PART,
    # Blind players lay their true pairs, so this changes no blind round from the deal.
    "manual_pairs": _EVERY_PART - {Part.ENVIRONMENT, Part.SEAT_ODDS},
    # A rule sees only what is public, so its choices tell odds from one seat nothing.
    "house_rules": _EVERY_PART - {Part.EXACT, Part.COMPILED},
    "choose_offerer": _EVERY_PART - {Part.EXACT},
    "odd_count": _EVERY_PART - {Part.EXACT, Part.SEAT_ODDS},
    SIDED_DECK: frozenset({Part.DATA, Part.NARRATOR}),
}


def options_in_use(variant: Variant) -> list[str]:
    """The options that are not at their defaults."""
    fields = attrs.fields(type(variant))
    options = [field.name for field in fields if getattr(variant, field.name) != field.default]
    return [*options, SIDED_DECK] if variant.deck.sides else options


def unhandled_options(variant: Variant, part: Part) -> list[str]:
    return [option for option in options_in_use(variant) if part not in HANDLED_BY.get(option, ())]


def check_handled(variant: Variant, part: Part) -> None:
    if options := unhandled_options(variant, part):
        rules = f"house_rules ({', '.join(map(show, rule_names(variant.house_rules)))})"
        options = [rules if option == "house_rules" else option for option in options]
        raise SetupError(f"{part.value} cannot handle a variant with {listed(options)}")
