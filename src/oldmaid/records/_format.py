"""What the reader and the writer must agree on."""

from .._base.errors import RecordError
from .._base.text import listed
from .._rules.cards import FIFTY_TWO, Card
from .._rules.variants import Variant, options_beyond

NAME = "oldmaid"

# The keys of a variant, by the version that brought them in. A record is written in the lowest
# version that can hold it, so whatever uses only an old release's features opens there.
_VARIANT_KEYS = {
    1: (
        *("name", "direction", "turn_order", "holder_wins", "elimination", "secret_card"),
        *("holder_title", "forfeit", "deck"),
    ),
}
VERSION = max(_VARIANT_KEYS)

_STANDARD = {card.code: card for card in FIFTY_TWO}


def variant_keys(version: int) -> list[str]:
    return [key for since, keys in _VARIANT_KEYS.items() if since <= version for key in keys]


def version_for(variant: Variant) -> int:
    for version in _VARIANT_KEYS:
        if not (beyond := options_beyond(variant, variant_keys(version))):
            return version
    raise RecordError(f"no record format can hold a variant with {listed(beyond)}")


def plain_card(code: str) -> Card:
    """What a bare string means in a deck. Any other card is written as its rank and suit."""
    return _STANDARD.get(code) or Card(code)


def is_plain(card: Card) -> bool:
    return _STANDARD.get(card.code) == (card if card.suit else None)
