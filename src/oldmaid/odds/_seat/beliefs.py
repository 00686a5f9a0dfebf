"""Where the cards may be, given what one viewer has seen.

Under blind play, every hidden history that fits the view is as likely as any other with the same
deal. So each draw is applied to every kind that could have made it, and equal layouts are merged.

A layout is a sorted tuple with a token for each kind in play. To keep layouts few, a token says no
more than the draws to come can test. Kinds share their group's label until they are first seen, a
card is followed only if it will be seen again, and a kind that will not be loses its label.

`Beliefs` carries the weights forwards, from the deal to the last step. To pick one hidden history
with its true chance, `Tracer` picks a path of layouts backwards, from the last step to the deal,
and then plays that path forwards with actual kinds and cards.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from math import fsum, inf
from typing import NamedTuple

from .._deals import Polynomial, exponent, packed
from .._refusals import Budget, too_many_deals_error
from .evidence import Evidence, Step, invalid_view_error
from .hidden_deals import count_deals, polynomials_for
from .replay import DealtKind, HiddenHistory, RandomStream

_MAX_WORK = 5_000_000  # In tokens read.
_WORK_PER_STEP = 100  # Allowed on top, so that a long round with little in doubt is counted.
_EDGE = 8  # What following one draw from one layout costs, in tokens.
_LOOK_AHEAD = 100  # In steps. With no limit, the work would be quadratic in a round's length.

# What a seat can hold of a kind, besides a card's id: nothing, a card that the viewer has never
# seen, or one that they have seen and will not see again.
NONE, UNSEEN, OLD = -1, -2, -3


class Token(NamedTuple):
    """Where the cards of one kind are. Tokens are numbered, so that a layout is quick to hash."""

    group: int | None  # Until the kind is first seen. With neither, it has lost its label.
    kind: int | None
    held: tuple[int, ...]  # By seat.
    unseen: tuple[int, ...] = ()  # The cards that an UNSEEN one may turn out to be.

    @property
    def seat_mask(self) -> int:
        """The seats that hold a card of the kind."""
        return sum(1 << seat for seat, card in enumerate(self.held) if card != NONE)


Layout = tuple[int, ...]  # The numbers of tokens. Kinds that are all laid down have none.
Change = tuple[int | None, float]  # The token after a draw, and the chance of what was seen.
Edge = tuple[Layout, int, Layout, float]  # Before, the token drawn, after, and the weight.


class Effect(NamedTuple):
    """What one step does to tokens."""

    drawn: dict[int, Change]  # For the kind that is drawn.
    renamed: dict[int, int]  # For the others.
    must_move_now: set[int]  # Those that would otherwise be too late for their next sighting.


class Beliefs:
    """The chance of each layout, as of the steps followed so far.

    `watched` is a kind that keeps its label to the end.
    """

    def __init__(self, evidence: Evidence, watched: int | None = None) -> None:
        self.evidence, self.watched = evidence, watched
        self._time = 0  # How many steps have been followed.
        self.tokens: list[Token] = []
        self._numbers: dict[Token, int] = {}
        work = _MAX_WORK * evidence.deal.budget_factor + _WORK_PER_STEP * len(evidence.steps)
        self._budget = Budget(work, too_many_deals_error)
        self._sightings: dict[int, list[int]] = defaultdict(list)  # For each kind, those to come.
        self._last_seen: dict[int | None, int] = {}  # For each card.
        for time, step in reversed(list(enumerate(evidence.steps))):
            self._last_seen.setdefault(step.card, time)
            self._last_seen.setdefault(step.partner, time)
            if step.card is not None:
                self._sightings[evidence.deck.kind_of[step.card]].append(time)
        self.unlabelled = set(range(len(evidence.kinds)))
        self.shares = count_deals(evidence.deal)
        self.dealt = [self._dealt(option.group, option.seat_mask) for option in self.shares.options]
        self.layouts: dict[Layout, float] = defaultdict(float)
        for share, weight in self.shares.weights.items():
            self.layouts[self.layout_of(share)] += weight
        self._normalise()

    def layout_of(self, share: tuple[int, ...]) -> Layout:
        self._budget.spend(len(share) + _EDGE)
        return tuple(sorted(token for option in share if (token := self.dealt[option]) is not None))

    def follow_all_steps(self) -> "Beliefs":
        while self._time < len(self.evidence.steps):
            self.follow_next_step()
        return self

    def follow_next_step(self, record: list[Edge] | None = None) -> Effect:
        """Move on by one step. Its edges are added to `record`, for tracing a path back later."""
        step, live = self.evidence.steps[self._time], set().union(*self.layouts)
        self._time += 1
        self._budget.spend(20 * len(live))
        if step.card is None:
            effect = self._hidden_effect(step, live)
        else:
            kind = self.evidence.deck.kind_of[step.card]
            self._sightings[kind].pop()
            is_new = kind in self.unlabelled
            self.unlabelled.discard(kind)
            effect = self._seen_effect(step, live, kind, is_new)
        after: dict[Layout, float] = defaultdict(float)
        for edge in self._edges(effect):
            _, _, layout, weight = edge
            after[layout] += weight
            if record is not None:
                record.append(edge)
        self.layouts = after
        self._normalise()
        return effect

    def _edges(self, effect: Effect) -> Iterator[Edge]:
        drawn, renamed, must_move_now = effect
        for layout, weight in self.layouts.items():
            due = must_move_now.intersection(layout)
            movers = () if len(due) > 1 else due or dict.fromkeys(layout)
            work = len(layout)
            for token in movers:
                if token not in drawn:
                    continue
                becomes, chance = drawn[token]
                tokens = list(layout)
                tokens.remove(token)
                if renamed:
                    tokens = [renamed.get(each, each) for each in tokens]
                if becomes is not None:
                    tokens.append(becomes)
                tokens.sort()
                work += _EDGE
                yield layout, token, tuple(tokens), weight * chance * layout.count(token)
            self._budget.spend(work)

    def _seen_effect(self, step: Step, live: set[int], kind: int, is_new: bool) -> Effect:
        group = self.evidence.kinds[kind].group
        drawn, renamed = {}, {}
        for number in sorted(live):
            token = self.tokens[number]
            if token.kind == kind or (is_new and token.group == group):
                seen, chance = _seen(self._labelled(token, kind), step)
                if chance and (moved := _moved(seen, step)):
                    moved = self._simplified(moved)
                    if self._can_reach_sighting(moved):
                        drawn[number] = self._number_if_held(moved), chance
            if token.group == group and not self._is_awaited(group):
                renamed[number] = self._number(_anonymous(token))
        return Effect(drawn, renamed, set())

    def _hidden_effect(self, step: Step, live: set[int]) -> Effect:
        drawn: dict[int, Change] = {}
        must_move_now = set()
        for number in sorted(live):
            token = self.tokens[number]
            if (moved := _moved(token, step)) and self._can_reach_sighting(moved):
                drawn[number] = self._number_if_held(moved), 1.0
            if not self._can_reach_sighting(token):
                must_move_now.add(number)
        return Effect(drawn, {}, must_move_now)

    def _can_reach_sighting(self, token: Token) -> bool:
        """Whether hidden draws can still bring a kind to its next sighting."""
        if token.kind is None or not self._sightings[token.kind]:
            return True
        steps, end = self.evidence.steps, self._sightings[token.kind][-1]
        if end - self._time > _LOOK_AHEAD:  # If it cannot, the token is dropped later.
            return True
        ways = {token}
        for step in steps[self._time : end]:
            if step.card is None:
                ways |= {moved for each in ways if (moved := _moved(each, step))}
                self._budget.spend(_EDGE * len(ways))
        return any(_seen(each, steps[end])[1] and _moved(each, steps[end]) for each in ways)

    def _dealt(self, group: int, seat_mask: int) -> int | None:
        seats = range(len(self.evidence.deal.kept))
        token = Token(
            group, None, tuple(UNSEEN if seat_mask >> seat & 1 else NONE for seat in seats)
        )
        return self._number_if_held(token if self._is_awaited(group) else _anonymous(token))

    def _is_awaited(self, group: int) -> bool:
        """Whether an unlabelled kind of this group is watched, or is yet to be seen."""
        return any(
            self.evidence.kinds[kind].group == group
            and (self._sightings[kind] or kind == self.watched)
            for kind in self.unlabelled
        )

    def _labelled(self, token: Token, kind: int) -> Token:
        """The token once it is known to stand for this kind."""
        if token.kind is not None:
            return token
        deck, (_, unseen, in_hand) = self.evidence.deck, self.evidence.kinds[kind]
        held = list(token.held)
        if in_hand is not None and self.evidence.deal.viewer is not None:
            held[self.evidence.deal.viewer] = in_hand
        if len(set(deck.kinds[kind])) == 1:  # Twins: any card of the kind is that card.
            twin = deck.find(deck.kinds[kind][0])
            held = [NONE if card == NONE else twin for card in held]
        return Token(None, kind, tuple(held), unseen)

    def _simplified(self, token: Token) -> Token:
        """The token less all that no later step can test, so that more layouts merge."""
        assert token.kind is not None
        if not self._sightings[token.kind]:
            return _anonymous(token)._replace(
                kind=token.kind if token.kind == self.watched else None
            )
        held = tuple(map(self._followed, token.held))
        return token._replace(held=held, unseen=tuple(sorted(map(self._followed, token.unseen))))

    def _followed(self, card: int) -> int:
        """The card, or OLD if it will not be seen again."""
        return card if card < 0 or self._last_seen.get(card, -1) >= self._time else OLD

    def _number_if_held(self, token: Token) -> int | None:
        return self._number(token) if token.seat_mask else None

    def _number(self, token: Token) -> int:
        if token not in self._numbers:
            self._numbers[token] = len(self.tokens)
            self.tokens.append(token)
        return self._numbers[token]

    def _normalise(self) -> None:
        total = fsum(self.layouts.values())
        if not total:
            raise invalid_view_error()
        self.layouts = {layout: weight / total for layout, weight in self.layouts.items()}

    def token_chances(self) -> Iterator[tuple[Token, float]]:
        """How many kinds have each token, on average."""
        means: dict[int, float] = defaultdict(float)
        for layout, chance in self.layouts.items():
            for number in layout:
                means[number] += chance
        return ((self.tokens[number], mean) for number, mean in means.items())


def _anonymous(token: Token) -> Token:
    return Token(None, None, tuple(NONE if card == NONE else UNSEEN for card in token.held))


def _seen(token: Token, step: Step) -> tuple[Token, float]:
    """The token once the step's cards are shown, and the chance that they would be those."""
    held, unseen, chance = list(token.held), list(token.unseen), 1.0
    held.append(UNSEEN)  # The secret card.
    partners_seat = -1 if step.taker == step.giver else step.taker
    for seat, card in ((step.giver, step.card), (partners_seat, step.partner)):
        if card is None or held[seat] == card:
            continue
        if held[seat] != UNSEEN or card not in unseen:
            return token, 0.0
        chance *= unseen.count(card) / len(unseen)
        unseen.remove(card)
        held[seat] = card
    return token._replace(held=tuple(held[:-1]), unseen=tuple(unseen)), chance


def _moved(token: Token, step: Step) -> Token | None:
    """The token after its kind makes this draw, if it can."""
    held = list(token.held)
    card, held[step.giver] = held[step.giver], NONE
    if card == NONE or (held[step.taker] != NONE) != step.paired:
        return None
    held[step.taker] = NONE if step.paired else card
    return Token(token.group, token.kind, tuple(held), token.unseen)


class Tracer:
    """Picks hidden histories from the exact count, each with its true chance."""

    def __init__(self, evidence: Evidence) -> None:
        beliefs = Beliefs(evidence)
        self.evidence, self.options, self.dealt = evidence, beliefs.shares.options, beliefs.dealt
        self.shares: dict[Layout, list[tuple[tuple[int, ...], float]]] = defaultdict(list)
        for share, weight in beliefs.shares.weights.items():
            self.shares[beliefs.layout_of(share)].append((share, weight))
        self.effects: list[Effect] = []
        self.sources: list[dict[Layout, list[tuple[tuple[Layout, int], float]]]] = []
        for _ in self.evidence.steps:
            edges: list[Edge] = []
            self.effects.append(beliefs.follow_next_step(edges))
            self.sources.append(defaultdict(list))
            for before, token, after, weight in edges:
                self.sources[-1][after].append(((before, token), weight))
        self.ends, self.totals = list(beliefs.layouts), list(accumulate(beliefs.layouts.values()))

    def pick(self, rng: RandomStream) -> HiddenHistory:
        layout, path = self.ends[rng.index(self.totals)], []
        for sources in reversed(self.sources):
            layout, token = rng.weighted(sources[layout])
            path.append(token)
        tokens, drawn = self._deal(rng.weighted(self.shares[layout]), rng), []
        for step, effect, token in zip(self.evidence.steps, self.effects, path[::-1], strict=True):
            kind = rng.pick([each for each in tokens if tokens[each] == token])
            for other, before in tokens.items():
                if before in effect.renamed:
                    tokens[other] = effect.renamed[before]
            tokens[kind], _ = effect.drawn[token]
            drawn.append(kind.make_step(step, self.evidence))
        return HiddenHistory(list(tokens), drawn)

    def _deal(self, share: tuple[int, ...], rng: RandomStream) -> dict[DealtKind, int | None]:
        """Kinds with blank cards, some kept and the rest laid face down; and their tokens."""
        # These products were within the budget when the deals were counted.
        deal, options = self.evidence.deal._replace(budget_factor=inf), self.options
        polynomials, seats = polynomials_for(deal), range(len(deal.kept) + 1)
        products: list[Polynomial] = [{0: 1.0}]
        for index in share[:-1]:
            products.append(polynomials.times(products[-1], options[index].ways))
        tokens, to_lay = {}, packed(deal.laid)
        for index, others in zip(reversed(share), reversed(products), strict=True):
            group, seat_mask, _, ways = options[index]
            laid = rng.weighted(
                [
                    (cards, n * others[to_lay - cards])
                    for cards, n in ways.items()
                    if to_lay - cards in others
                ]
            )
            to_lay -= laid
            counts = [exponent(laid, seat) + (seat_mask >> seat & 1) for seat in seats]
            tokens[DealtKind(group, counts)] = self.dealt[index]
        return tokens
