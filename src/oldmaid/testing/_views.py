"""Checking what a game shows: that its views agree, tell the truth and give no card away."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import get_args

from .. import wire
from .._base.cards import Card
from .._base.checks import check_type, show
from .._base.errors import RecordError
from .._referee.round import Round
from .._values.events import Dealt, Draw, Event, PairsLaid, Passed
from .._values.outcome import Outcome
from .._values.protocols import Game
from .._values.turn import Turn
from .._values.views import View
from .._words.translator import listed
from ._harness import ContractError, require

Views = Mapping[str | None, View]

_TOO_LUCKY = 1e-9


def views_of(game: Game) -> Views:
    viewers = (None, *game.players)
    return {name: check_type(game.view(name), View, "the result of view()") for name in viewers}


def check_views(game: Game) -> Views:
    views = views_of(game)
    require(
        views == views_of(game),
        "two calls of view() gave different views, with no move between them",
        "change the game only in its moves",
    )
    public = views[None]
    for name, view in views.items():
        _check_agreement(game, name, view, public)
        _check_history(name, view, public)
    held = Counter(card for view in views.values() for card in view.hand)
    if extra := held - Counter(game.variant.deck.cards):
        raise ContractError(
            f"the hands hold {listed(extra)} more often than the deck does",
            "deal from variant.deck.cards, take a card out of one hand when it goes to another, "
            "and give each view only its player's hand",
        )
    if game.is_over():
        _check_outcome(game.outcome(), views)
    else:
        _check_turn(game.turn(), public)
    return views


def _check_agreement(game: Game, name: str | None, view: View, public: View) -> None:
    call, is_over = f"view({name!r})", bool(game.is_over())
    now = game.outcome() if is_over else game.turn()
    for field, found, wanted in (
        ("player", view.player, name),
        ("players", view.players, tuple(game.players)),
        ("variant", view.variant, game.variant),
        ("turn or outcome", view.outcome() if view.is_over() else view.turn(), now),
        ("dealer", view.dealer, public.dealer),
        ("card_counts", view.card_counts, public.card_counts),
        ("pair_counts", view.pair_counts, public.pair_counts),
    ):
        if found != wanted:
            raise ContractError(
                f"{call} has the {field} {found!r}, where {wanted!r} was expected",
                "build each view from the game as it is now; only player, hand and history differ",
            )
    count = 0 if name is None else view.card_counts[name]
    require(
        len(view.hand) == count,
        f"the hand in {call} has {len(view.hand)} cards, and should have {count}",
        "give a view only its player's cards, as many as card_counts says, and a spectator none",
    )


def _check_history(name: str | None, view: View, public: View) -> None:
    mend = "build the view with history=[event.seen_by(player) for event in all_events]"
    for event in view.history:
        if not isinstance(event, Event):
            kinds = ", ".join(kind.__name__ for kind in get_args(Event))
            raise ContractError(f"the history holds {show(event)}", f"use only {kinds}")
        if (seen := event.seen_by(name)) is not event and seen.to_dict() != event.to_dict():
            raise ContractError(f"view({name!r}) shows hidden cards: {event.describe()}", mend)
    require(
        [each.seen_by(None) for each in view.history] == [e.seen_by(None) for e in public.history],
        f"view({name!r}) and a spectator's view do not list the same events",
        mend,
    )


def _check_turn(turn: Turn, public: View) -> None:
    counts = public.card_counts
    require(
        {turn.offerer, turn.drawer, *turn.laying, *turn.choices} <= set(counts),
        f"the turn names someone who is not at the table: {turn!r}",
        "use the names in players",
    )
    if turn.laying:
        problem = "the turn has laying, and nobody would be asked to lay"
        require(public.variant.manual_pairs, problem, "give the variant manual_pairs=True")
        return  # The rest may still change.
    for offerer in turn.choices or [turn.offerer]:
        require(
            offerer != turn.drawer and counts[offerer],
            f"{turn.drawer} is to draw from {offerer}, who has {counts[offerer]} cards",
            "let the drawer draw from another player who has cards, or end the game",
        )
    require(
        turn.choices or turn.size == counts[turn.offerer],
        f"the turn's size is {turn.size}, and {turn.offerer} has {counts[turn.offerer]} cards",
        "set size to the number of cards in the offerer's hand",
    )
    require(
        turn.offered or turn.raised_at is None,
        "the turn has a raised card before anything is offered",
        "set raised_at back to None after each draw",
    )


def _check_outcome(outcome: Outcome, views: Views) -> None:
    players = views[None].players
    winners = tuple(name for name in players if name not in outcome.losers)
    losers = tuple(name for name in players if name in outcome.losers)
    require(
        (outcome.winners, outcome.losers) == (winners, losers),
        f"the winners are {outcome.winners} and the losers {outcome.losers}, of {players}",
        "put each player in just one of the two, in the order of the seats",
    )
    require(
        outcome.holder is None or (outcome.holder in players and views[outcome.holder].hand),
        f"the holder, {show(outcome.holder)}, is not a player who has cards",
        "name the player who is left with the odd card, or None",
    )
    for name, cards in outcome.odd_cards.items():
        require(
            name in players and Counter(cards) == Counter(views[name].hand),
            f"odd_cards gives {show(name)} cards that are not their hand",
            "list the hand of each player who still has cards",
        )


def check_out(events: Sequence[Event], before: Mapping[str, int], after: Mapping[str, int]) -> None:
    """Check ``out`` in the events of the deal or of one move, given the card counts around it.

    A game may refill or swap hands. So a player must be named if the events empty their hand and it
    stays empty, and may be named if just one of those two happens.
    """
    mend = "set out on each Draw and PairsLaid to those whom it leaves with no cards, offerer first"
    counts = Counter(before)
    named = [name for event in events if isinstance(event, Draw | PairsLaid) for name in event.out]
    gone = [name for name in before if before[name] and not after[name]]
    for event in events:
        changes = _changes_to_counts(event, counts)
        counts.update(changes)
        if isinstance(event, Draw | PairsLaid):
            emptied = [name for name in changes if changes[name] < 0 and counts[name] <= 0]
            allowed = [name for name in dict.fromkeys(emptied + gone) if name in event.out]
            require(list(event.out) == allowed, f"out is wrong in {event!r}", mend)
            for name in emptied:
                problem = f"{name} has no cards left, and is not out in {event!r}"
                require(after.get(name) or name in named, problem, mend)


def _changes_to_counts(event: Event, counts: Mapping[str, int]) -> dict[str, int]:
    match event:
        case Dealt():
            return {event.player: event.count}
        case PairsLaid():
            return {event.player: -2 * event.count}
        case Draw():
            return {event.offerer: -1, event.drawer: -1 if event.paired else 1}
        case Passed():
            return {taker: counts[giver] - counts[taker] for giver, taker in event.to.items()}
    return {}


def check_wire(view: View) -> None:
    try:
        wire.read_view(json.dumps(view.to_dict()))
    except (RecordError, TypeError) as error:
        raise ContractError(
            f"view({view.player!r}) cannot be sent as JSON and read back: {error}",
            "use the game's own names, cards from variant.deck, plain numbers and True or False",
        ) from error


class Shuffles:
    """Guesses at cards as if they were not shuffled, and fails a game if it is right too often."""

    def __init__(self) -> None:
        # For each fault, how likely it is that luck made every guess right. A wrong one clears it.
        self._luck: dict[str, float | None] = {}
        self._deals: dict[object, object] = {}

    def note_deal(self, game: Game) -> None:
        """Guess that the hands are those of the last game with these rules, size and dealer."""
        table = game.variant, len(game.players), game.players.index(game.view().dealer)
        hands = [game.view(name).hand for name in game.players]
        # The library shuffles for a Round, so only its seed can be at fault: hands may be chosen.
        deal = game.seed if isinstance(game, Round) else hands
        if table in self._deals:
            self._guess(
                deal == self._deals[table],
                1 / len(game.variant.deck.cards),
                "every seed deals the same hands",
                "pass the seed on, and shuffle the deck with random.Random(seed). If your game "
                "starts from chosen hands, give it two sets of them, and let seed % 2 pick one",
            )
        self._deals[table] = deal

    def note_draw(self, draw: Draw, offerers_view: View) -> None:
        """Guess the card as if the fan were in one of the orders that hands are kept in."""
        for order, fan in (
            ("sorted order", list(offerers_view.hand)),
            ("the order that its cards came", _as_they_came(offerers_view)),
        ):
            self._guess(
                fan[draw.position] == draw.card,
                fan.count(fan[draw.position]) / len(fan),
                f"the fan is always in {order}, so the drawer can tell where a card is",
                "shuffle the fan whenever the offer is None or has no order",
            )

    def _guess(self, is_right: bool, chance: float, fault: str, mend: str) -> None:
        luck = self._luck.get(fault, 1.0)
        luck = self._luck[fault] = luck * chance if luck and is_right else None
        require(luck is None or luck > _TOO_LUCKY, fault, mend)


def _as_they_came(view: View) -> list[Card]:
    came: list[Card | None] = []
    for event in view.history:
        if isinstance(event, Dealt):
            came += event.cards or ()
        elif isinstance(event, Draw):
            came.append(event.card)
        elif isinstance(event, Passed):
            came += event.hands.get(view.player or "", ())
    last_came = {card: index for index, card in enumerate(came)}
    return sorted(view.hand, key=lambda card: last_came.get(card, -1))
