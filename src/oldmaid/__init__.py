"""A referee for the card game Old Maid, one draw at a time.

Start with `deal`. The modules ``bots``, ``house_rules``, ``records``, ``wire``, ``languages``,
``odds``, ``svg``, ``pettingzoo`` and ``testing`` are imported by name.
"""

from ._base.cards import Card, Suit
from ._base.errors import (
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
from ._base.randomness import secret_seed
from ._hosting.loops import advance, play, play_async, step, step_async
from ._hosting.match import Match
from ._referee.round import Round, deal
from ._rules.decks import Deck, SidedDeck, StandardDeck, TwinDeck
from ._rules.house_rule import EndingRule, HouseRule
from ._rules.turns import Direction, TurnOrder
from ._rules.variants import (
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
from ._table import Table
from ._values.events import Chosen, Dealt, Draw, Event, Offered, PairsLaid, Passed
from ._values.outcome import Outcome
from ._values.protocols import AsyncPlayer, ChoosingPlayer, Game, PairingPlayer, Player
from ._values.turn import Offer, Turn
from ._values.views import View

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
    "ChoosingPlayer",
    "Chosen",
    "Dealt",
    "Deck",
    "Direction",
    "Draw",
    "EndingRule",
    "Event",
    "Game",
    "GameNotOverError",
    "GameOverError",
    "HouseRule",
    "IllegalMoveError",
    "LimitError",
    "Match",
    "MissingExtraError",
    "Offer",
    "Offered",
    "OldMaidError",
    "Outcome",
    "PairingPlayer",
    "PairsLaid",
    "Passed",
    "Player",
    "RecordError",
    "Round",
    "SetupError",
    "SidedDeck",
    "StaleMoveError",
    "StandardDeck",
    "Suit",
    "Table",
    "Turn",
    "TurnOrder",
    "TwinDeck",
    "Variant",
    "View",
    "WrongPlayerError",
    "advance",
    "deal",
    "play",
    "play_async",
    "secret_seed",
    "step",
    "step_async",
]
