"""Who has lost a finished round, and why. Each function takes all of the round's states."""

from collections.abc import Sequence
from itertools import chain, dropwhile

from .._base.cards import Pairs
from .._base.frozen import FrozenDict
from .._rules.variants import losers
from .._values.events import Draw, PairsLaid
from .._values.outcome import Outcome, new_outcome
from .setup import Setup
from .state import State


def false_pairs(setup: Setup, states: Sequence[State]) -> dict[str, Pairs]:
    """Who will be found to have laid false pairs, and which, in the order of the seats.

    Laid pairs are not inspected unless the wrong cards are left over. No draw changes what will be
    left over, so this can be asked before the round ends.
    """
    deck = setup.deck
    if _are_the_odd_cards(setup, deck.unpaired(chain.from_iterable(states[-1].hands))):
        return {}
    found: dict[str, Pairs] = dict.fromkeys(setup.players, ())
    for move in (state.move for state in states):
        if isinstance(move, PairsLaid):
            found[move.player] += tuple(
                (one, other) for one, other in move.pairs or () if not deck.is_pair(one, other)
            )
    return {name: pairs for name, pairs in found.items() if pairs}


def _are_the_odd_cards(setup: Setup, left: list[int]) -> bool:
    """Whether true pairs could have left these cards: one of each kind that is odd."""
    deck, secret = setup.deck, setup.secret
    kinds = set()
    for card in left:
        if deck.kind_of[card] in deck.odd_kinds:
            fits = deck.may_be_odd[deck.by_id[card]]
        else:
            fits = secret is not None and deck.is_pair(deck.by_id[card], deck.by_id[secret])
        if fits:
            kinds.add(deck.kind_of[card])
    return len(left) == len(kinds) == setup.variant.odd_count


def verdict(
    setup: Setup, states: Sequence[State]
) -> tuple[str | None, dict[str, Pairs], tuple[str, ...]]:
    """The holder of the last card, the false pairs that were found, and the losers."""
    names, last, found = setup.players, states[-1], false_pairs(setup, states)
    assert last.end is not None
    # One player has cards, unless a false pair or a house rule ended the round.
    holders = [names[seat] for seat, hand in enumerate(last.hands) if hand]
    holder = None if found or last.end.is_early else holders[0]
    if (winners := last.end.winners) is not None:
        return holder, found, tuple(name for name in names if name not in winners)
    return holder, found, losers(setup.variant, names, holders, found)


def outcome(setup: Setup, states: Sequence[State]) -> Outcome:
    names, variant, deck, last = setup.players, setup.variant, setup.deck, states[-1]
    hands = zip(names, last.hands, strict=True)
    holder, found, lost = verdict(setup, states)
    return new_outcome(
        losers=lost,
        winners=tuple(name for name in names if name not in lost),
        holder=holder,
        odd_cards=FrozenDict({name: deck.hand(hand) for name, hand in hands if hand}),
        offenders=tuple(found),
        false_pairs=FrozenDict(found),
        decided_by=last.end.decided_by if last.end else None,
        missed_pairs=0 if holder is None else last.pairs_left,
        places=_places(setup, states),
        secret_card=None if setup.secret is None else deck.by_id[setup.secret],
        forfeit=variant.forfeit,
        holder_title=variant.holder_title,
    )


def _places(setup: Setup, states: Sequence[State]) -> FrozenDict[str, int]:
    """Hands that the deal emptied tie for first, and those that still have cards for last."""
    hands = dict(zip(setup.players, states[-1].hands, strict=True))
    if setup.variant.manual_pairs:  # The first laying counts as part of the deal.
        states = list(dropwhile(lambda state: not state.draws, states))
    moves = [state.move for state in states]
    in_play = [name for move in moves if isinstance(move, (Draw, PairsLaid)) for name in move.out]
    places = {name: 1 for name, hand in hands.items() if not hand and name not in in_play}
    for name in in_play:
        places[name] = len(places) + 1
    return FrozenDict({name: places.get(name, len(places) + 1) for name in hands})
