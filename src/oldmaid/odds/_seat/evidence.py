"""What a view says about the cards, in seats and card ids, once it is known to be a real deal."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..._base.checks import show
from ..._base.errors import SetupError
from ..._hosting.custom_games import refuse_custom_game
from ..._referee.setup import IDS_PER_ROUND, hand_sizes
from ..._rules.deck_index import DeckIndex
from ..._rules.option_support import Part, check_handled
from ..._rules.turns import TurnSeats, seats_after, turn_table
from ..._rules.variants import VARIANTS
from ..._values.events import Chosen, Dealt, Draw, Event, PairsLaid, Passed
from ..._values.turn import Turn
from ..._values.views import View


class Group(NamedTuple):
    """What the deal showed of a kind. Kinds for which this is the same cannot be told apart."""

    unseen: int  # How many of its cards the viewer has not seen.
    in_hand: bool  # Whether the viewer kept one.
    face_up: tuple[int, ...]  # How many each other seat laid face up.


class Deal(NamedTuple):
    """All that the count of deals depends on."""

    viewer: int | None
    kept: tuple[int, ...]  # How many unseen cards each seat kept,
    laid: tuple[int, ...]  # and how many it laid face down.
    has_secret: bool
    groups: tuple[tuple[Group, int], ...]  # Each with its number of kinds.
    budget_factor: float  # How many times the usual work may be spent.


class Step(NamedTuple):
    """A draw, with the cards if the viewer saw them.

    Each card that is shown at the end is a step from its seat to the same seat.
    """

    giver: int
    taker: int
    paired: bool
    card: int | None
    partner: int | None  # In one step at the end, the secret card, if it is of that kind.


class Kind(NamedTuple):
    group: int
    unseen: tuple[int, ...]  # Its cards that the deal did not show,
    in_hand: int | None  # and the one that the viewer kept.


class Evidence(NamedTuple):
    deck: DeckIndex
    deal: Deal
    kinds: tuple[Kind, ...]
    steps: tuple[Step, ...]


def split_history(view: View) -> tuple[list[Dealt], list[PairsLaid], Sequence[Event]]:
    """The hands dealt, the pairs laid from them, and the moves."""
    history, seats = view.history, len(view.players)
    order = seats_after(seats, view.variant.direction, view.players.index(view.dealer))
    deals = [event for event in history[:seats] if isinstance(event, Dealt)]
    if [event.player for event in deals] != [view.players[seat] for seat in order]:
        raise invalid_view_error()
    lays: list[PairsLaid] = []
    for dealt in deals:
        for event in history[seats + len(lays) :][:1]:
            if isinstance(event, PairsLaid) and event.player == dealt.player:
                lays.append(event)
    return deals, lays, history[seats + len(lays) :]


def evidence_of(view: View) -> Evidence:
    if not isinstance(view, View):
        refuse_custom_game(view, "working out odds")
        raise SetupError(f"odds from one seat start from game.view(name), not from {show(view)}")
    check_handled(view.variant, Part.SEAT_ODDS)
    deals, lays, moves = split_history(view)
    if any(isinstance(event, Dealt) for event in moves):
        raise invalid_view_error()
    if any(isinstance(event, Passed) for event in moves):
        raise SetupError("odds from one seat cannot handle a round in which pass_hands was called")
    _refuse_false_pairs(view, lays, moves)
    if not all(_shows_what_it_should(event, view) for event in view.history):
        raise invalid_view_error()
    dealt = {event.player: event.count for event in deals}
    sizes = hand_sizes(view.variant, len(view.players), view.players.index(view.dealer))
    if [dealt[name] for name in view.players] != sizes:
        raise SetupError(
            "odds from one seat need a whole deck that was shuffled and dealt, "
            "and this view is of chosen hands or of another kind of Game"
        )
    laid = Counter({event.player: 2 * event.count for event in lays})
    kept = [dealt[name] - laid[name] for name in view.players]
    _check_turns(view, kept, moves)
    deal, kinds = _deal(view, deals, lays, kept)
    return Evidence(view.variant.deck, deal, kinds, _steps(view, moves))


def invalid_view_error() -> SetupError:
    return SetupError(
        "odds from one seat need a Round's view, and no Round could have given this one; "
        "it is of another kind of Game, or has been altered"
    )


def _refuse_false_pairs(view: View, lays: list[PairsLaid], moves: Sequence[Event]) -> None:
    if view.is_over():
        among_the_dealt = bool(view.outcome().offenders)
    else:  # A false pair that is laid at once looks like a dealt one, but it is a move.
        among_the_dealt = 0 < (view.turn().id - 1) % IDS_PER_ROUND - len(moves) <= len(lays)
    key = view.variant.deck.pair_key
    shown = any(len(set(map(key, pair))) != 1 for event in lays for pair in event.pairs or ())
    if shown or among_the_dealt or any(isinstance(event, PairsLaid) for event in moves):
        raise SetupError("odds from one seat cannot handle a round with a false pair")


def _shows_what_it_should(event: Event, view: View) -> bool:
    if isinstance(event, Dealt):
        return (event.cards is not None) == (event.player == view.player)
    if isinstance(event, PairsLaid):
        return (event.pairs is not None) == (event.player == view.player or view.variant.face_up)
    if not isinstance(event, Draw):
        return True
    sees_pair = event.paired and (event.drawer == view.player or view.variant.face_up)
    sees_card = sees_pair or view.player in (event.offerer, event.drawer)
    return (event.card is not None, event.partner is not None) == (sees_card, sees_pair)


def _check_turns(view: View, kept: list[int], moves: Sequence[Event]) -> None:
    """Follow the sizes of the hands, and check that every turn went as the rules have it."""
    names, variant, counts = view.players, view.variant, kept.copy()
    turns = turn_table(len(names), variant.direction, variant.turn_order)

    def with_cards() -> int:
        return sum(1 << seat for seat, count in enumerate(counts) if count)

    def checked(turn: Chosen | Draw | Turn, usual: TurnSeats) -> tuple[int, int]:
        if turn.offerer == turn.drawer or not {turn.offerer, turn.drawer} <= set(names):
            raise invalid_view_error()
        offerer, drawer = names.index(turn.offerer), names.index(turn.drawer)
        if variant.house_rules:  # They may have chosen any two players who have cards.
            is_possible = counts[offerer] > 0 and counts[drawer] > 0
        elif variant.choose_offerer:
            is_possible = counts[offerer] > 0 and drawer == usual.drawer
        else:
            is_possible = (offerer, drawer) == (usual.offerer, usual.drawer)
        if not is_possible:
            raise invalid_view_error()
        return offerer, drawer

    usual = turns.first(with_cards(), names.index(view.dealer), first_drawer(view, moves))
    chosen = None  # The seats of a choice that awaits its draw.
    for move in (event for event in moves if isinstance(event, Chosen | Draw)):
        offerer, drawer = seats = checked(move, usual)
        if isinstance(move, Chosen):
            if chosen or not variant.choose_offerer:
                raise invalid_view_error()
            chosen = seats
            continue
        if move.position >= counts[offerer] or chosen not in (None, seats):
            raise invalid_view_error()
        chosen = None
        counts[offerer] -= 1
        counts[drawer] += -1 if move.paired else 1
        usual = turns[with_cards()][usual.next_seat]
    if not view.is_over() and chosen not in (None, checked(view.turn(), usual)):
        raise invalid_view_error()
    if min(kept) < 0 or counts != list(view.card_counts.values()):
        raise invalid_view_error()


def first_drawer(view: View, moves: Sequence[Event]) -> int | None:
    first = moves[0] if moves else None if view.is_over() else view.turn()
    if first is None or isinstance(first, Dealt | PairsLaid | Passed):
        return None
    if first.drawer not in view.players:
        raise invalid_view_error()
    return view.players.index(first.drawer)


def _deal(
    view: View, deals: list[Dealt], lays: list[PairsLaid], kept: list[int]
) -> tuple[Deal, tuple[Kind, ...]]:
    deck, names = view.variant.deck, view.players
    viewer = None if view.player is None else names.index(view.player)
    own = Counter(deck.find(card) for each in deals for card in each.cards or ())
    unseen, in_hand = Counter(deck.ids) - own, own.copy()
    face_up: dict[int, list[int]] = defaultdict(lambda: [0] * len(names))
    face_down = [0] * len(names)
    for event in lays:
        seat = names.index(event.player)
        cards = [deck.find(card) for pair in event.pairs or () for card in pair]
        if seat == viewer:
            in_hand.subtract(cards)
            continue
        unseen.subtract(cards)
        face_down[seat] = 2 * event.count - len(cards)
        for card in cards:
            face_up[deck.kind_of[card]][seat] += 1
    hand = {deck.kind_of[card]: card for card in in_hand.elements()}
    by_kind = defaultdict(list)
    for card in unseen.elements():
        by_kind[deck.kind_of[card]].append(card)
    numbers = range(len(deck.kinds))
    each = [Group(len(by_kind[kind]), kind in hand, tuple(face_up[kind])) for kind in numbers]
    groups = sorted(set(each))
    kinds = (
        Kind(groups.index(each[kind]), tuple(by_kind[kind]), hand.get(kind)) for kind in numbers
    )
    hidden = tuple(0 if seat == viewer else count for seat, count in enumerate(kept))
    adds_up = unseen.total() == sum(hidden) + sum(face_down) + view.variant.secret_card
    if not adds_up or min(*unseen.values(), *in_hand.values(), *face_down) < 0:
        raise invalid_view_error()
    counted = tuple((group, each.count(group)) for group in groups)
    # These are promised an answer, and a rare view takes several times the limit.
    promised = len(names) <= 4 and any(view.variant.deck == each.deck for each in VARIANTS)
    budget_factor = 100 if promised else 1
    deal = Deal(viewer, hidden, tuple(face_down), view.variant.secret_card, counted, budget_factor)
    return deal, tuple(kinds)


def _steps(view: View, moves: Sequence[Event]) -> tuple[Step, ...]:
    deck, seat = view.variant.deck, view.players.index
    steps = [
        Step(
            seat(draw.offerer),
            seat(draw.drawer),
            draw.paired,
            None if draw.card is None else deck.find(draw.card),
            None if draw.partner is None else deck.find(draw.partner),
        )
        for draw in moves
        if isinstance(draw, Draw)
    ]
    if view.is_over():
        hands, odd_kind = shown_hands(view)
        card = view.outcome().secret_card
        secret = None if card is None else deck.find(card)
        for holder, hand in enumerate(hands):
            for kind, shown in hand.items():
                partner = None
                if kind == odd_kind:
                    partner, secret = secret, None
                steps.append(Step(holder, holder, False, shown, partner))
    return tuple(steps)


def shown_hands(view: View) -> tuple[list[dict[int, int]], int]:
    """Each seat's cards at the end of a round, by kind; and the odd kind.

    That is one card in all, unless a house rule ended the round.
    """
    deck, outcome = view.variant.deck, view.outcome()
    hands = [
        {deck.pair_key(card): deck.find(card) for card in outcome.odd_cards.get(name, ())}
        for name in view.players
    ]
    held = Counter(kind for hand in hands for kind in hand)
    odd = [kind for kind, count in held.items() if count % 2]
    if outcome.holder is None:
        is_an_end = outcome.decided_by is not None
    else:
        is_an_end = held.total() == 1 and outcome.holder in outcome.odd_cards
    secret = outcome.secret_card
    expected = list(deck.odd_kinds) if secret is None else [deck.pair_key(secret)]
    sizes_agree = list(map(len, hands)) == list(view.card_counts.values())
    if not (is_an_end and sizes_agree and len(odd) == 1 and odd == expected):
        raise invalid_view_error()
    return hands, odd[0]


def holder_bounds(evidence: Evidence, kind: int | None) -> tuple[int, int]:
    """The seats that surely hold the kind, and those that may, as masks.

    The other kinds are left out, so a seat that this leaves in doubt may in truth be certain.

    :raises SetupError: if the kind is seen where it cannot be.
    """
    deal, deck = evidence.deal, evidence.deck
    if kind is None and deck.odd_kinds:
        [kind] = deck.odd_kinds
    counts = list(deal.kept)
    if deal.viewer is not None:
        counts[deal.viewer] = sum(each.in_hand is not None for each in evidence.kinds)
    own = unseen = 0
    if kind is not None:
        unseen = len(evidence.kinds[kind].unseen)
        if deal.viewer is not None and evidence.kinds[kind].in_hand is not None:
            own = 1 << deal.viewer
    sure, left = own, unseen + own.bit_count()  # No more cards than this are in play.
    possible = own | sum(1 << seat for seat, count in enumerate(deal.kept) if count and unseen)
    for giver, taker, paired, card, _ in evidence.steps:
        gives, takes = 1 << giver, 1 << taker
        if card is not None and deck.kind_of[card] == kind:
            if not possible & gives or (paired and (left < 2 or not possible & takes)):
                raise invalid_view_error()
            sure, possible = sure & ~gives & ~takes, possible & ~gives & ~takes
            if paired:
                left -= 2
            else:
                sure, possible = sure | takes, possible | takes
        elif card is None and possible & gives:
            if paired and possible & takes and left >= 2:
                sure &= ~gives & ~takes
            elif not paired and not sure & takes:
                sure, possible = sure & ~gives, possible | takes
        counts[giver] -= 1
        counts[taker] += -1 if paired else 1
        if not counts[giver]:
            sure, possible = sure & ~gives, possible & ~gives
        if not counts[taker]:
            sure, possible = sure & ~takes, possible & ~takes
        if sure.bit_count() == left:
            possible = sure
    if kind is None:  # It is a secret, so any hand may hold it.
        possible = sum(1 << seat for seat, count in enumerate(counts) if count)
    if possible.bit_count() == 1 and (kind is None or kind in deck.odd_kinds):
        sure = possible
    return sure, possible
