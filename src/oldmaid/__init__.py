"""A referee for the card game Old Maid, one draw at a time.

Start with `deal`. The modules ``bots``, ``records``, ``odds``, ``svg`` and ``pettingzoo`` are
imported by name.
"""

from ._cards import Card, Suit
from ._decks import Deck, StandardDeck, TwinDeck
from ._errors import (
    CardError,
    GameNotOverError,
    GameOverError,
    IllegalMoveError,
    LimitError,
    MissingExtraError,
    OldMaidError,
    RecordError,
    SetupError,
    StaleMoveError,
    WrongPlayerError,
)
from ._events import Dealt, Draw, Event, Offered, PairsLaid
from ._match import Match
from ._outcome import Outcome
from ._playing import play, play_async, step, step_async
from ._protocols import AsyncPlayer, Game, Offer, Player
from ._round import Round, deal
from ._turns import Direction, TurnOrder
from ._variants import (
    BABANUKI,
    BLACK_PETER,
    CLASSIC,
    JIJINUKI,
    PAPAZ_KACTI,
    PASS_RIGHT,
    POUILLEUX,
    REVERSE,
    VARIANTS,
    Variant,
)
from ._views import Turn, View

__all__ = [
    "BABANUKI",
    "BLACK_PETER",
    "CLASSIC",
    "JIJINUKI",
    "PAPAZ_KACTI",
    "PASS_RIGHT",
    "POUILLEUX",
    "REVERSE",
    "VARIANTS",
    "AsyncPlayer",
    "Card",
    "CardError",
    "Dealt",
    "Deck",
    "Direction",
    "Draw",
    "Event",
    "Game",
    "GameNotOverError",
    "GameOverError",
    "IllegalMoveError",
    "LimitError",
    "Match",
    "MissingExtraError",
    "Offer",
    "Offered",
    "OldMaidError",
    "Outcome",
    "PairsLaid",
    "Player",
    "RecordError",
    "Round",
    "SetupError",
    "StaleMoveError",
    "StandardDeck",
    "Suit",
    "Turn",
    "TurnOrder",
    "TwinDeck",
    "Variant",
    "View",
    "WrongPlayerError",
    "deal",
    "play",
    "play_async",
    "step",
    "step_async",
]
