"""The referee: it checks each move, supplies the randomness, and makes each player's view."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from operator import methodcaller
from typing import Any, SupportsIndex

from .._base.cards import Card
from .._base.errors import SetupError
from .._base.randomness import check_seed
from .._base.text import counted, isolate_bidi
from .._rules.players import seat_of
from .._rules.variants import CLASSIC, Variant
from .._values import move_checks
from .._values.events import Draw, Event, PairsLaid
from .._values.outcome import Outcome
from .._values.turn import Offer, Turn, new_turn
from .._values.views import View, new_view
from .._words.refusals import refusal
from .._words.translator import ENGLISH
from .chance import Chance
from .judging import outcome
from .rulings import apply_house_rules, is_asked
from .setup import Setup, check_seating, chosen_seat, dealer_seat, given_setup, shuffled_setup
from .state import (
    State,
    after_choice,
    after_deal,
    after_draw,
    after_false_pair,
    after_lay,
    after_offer,
    after_pass,
    choices_in,
    resume_turn,
)

_Histories = dict[str | None, tuple[Event, ...]]


def deal(
    players: int | Iterable[str],
    variant: Variant = CLASSIC,
    *,
    seed: int | None = None,
    dealer: str | None = None,
    first: str | None = None,
) -> "Round":
    """Shuffle, deal, and lay down the first pairs, unless the variant has ``manual_pairs``.

    :param players: The names, clockwise: from two to the variant's ``max_players``. A number means
        "Player 1", "Player 2" and so on.
    :param variant: The rules.
    :param seed: A number from 0 to 2**256 - 1 that decides all randomness. None takes a
        `secret_seed`. Players can work out one below 2**64 from the cards that they see.
    :param dealer: Who deals. None is the first player.
    :param first: Who makes the first draw or, if they have no cards, the next player who has.
        None leaves it to the turn order. It does not change the cards that a seed deals.
    :raises SetupError: if these cannot make a round.
    """
    names, seed = check_seating(players, variant), check_seed(seed)
    seat, first_seat = dealer_seat(dealer, names), chosen_seat(first, names)
    return start(shuffled_setup(variant, names, seat, seed, first=first_seat), seed)


class DealCount:
    """How many rounds a match has dealt.

    A match shares this with its rounds, so one change both starts a round and makes the last final.
    """

    value = 0


def start(setup: Setup, seed: int, deal_count: DealCount | None = None) -> "Round":
    game = _assemble(setup, [], Chance(seed), {}, deal_count)
    game._add(after_deal(setup))
    return game


def _assemble(
    setup: Setup,
    states: list[State],
    chance: Chance,
    histories: _Histories,
    deal_count: DealCount | None,
) -> "Round":
    game = object.__new__(Round)
    game._setup, game._states, game._chance = setup, states, chance
    game._histories, game._deal_count = histories, deal_count
    game._outcome = None
    return game


class Round:
    """One round, from the deal to the last card. Make one with `deal` or `Round.from_hands`.

    A round knows every card, so it is for the host. Give players a `view`.

    Besides what each move lists, it raises `SetupError` if a `HouseRule` fails.
    """

    __slots__ = (
        "__weakref__",
        "_chance",
        "_deal_count",
        "_histories",
        "_outcome",
        "_setup",
        "_states",
    )

    _setup: Setup
    _states: list[State]
    _chance: Chance
    _deal_count: DealCount | None  # None outside a match.
    # These two are kept for speed. A viewer's history may lack the latest moves.
    _histories: _Histories
    _outcome: Outcome | None

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise SetupError("make a round with oldmaid.deal() or Round.from_hands()")

    @staticmethod
    def from_hands(
        hands: Mapping[str, Card | str | Iterable[Card | str]],
        variant: Variant = CLASSIC,
        *,
        seed: int | None = None,
        dealer: str | None = None,
        first: str | None = None,
    ) -> "Round":
        """Start from chosen hands: a full deal or an endgame.

        Listed pairs go down at once, unless the variant has ``manual_pairs``. Cards that are not
        listed count as laid down by nobody, so they must pair up, apart from the secret card of a
        variant that has one.

        :param hands: Each player's cards, as a list or as one string such as ``"QS, 7♥ 10d"``.
            The other arguments are those of `deal`.
        :raises CardError: if a card is not in the deck.
        :raises SetupError: if the hands or the other arguments cannot make a round.
        """
        if not isinstance(hands, Mapping):
            raise SetupError("the hands must map names to cards, as in {'Ana': 'QS 7H', ...}")
        names = check_seating(hands, variant)
        deck = variant.deck
        cards = {name: deck.find_all(hands[name]) for name in names}
        seat, first_seat = dealer_seat(dealer, names), chosen_seat(first, names)
        return start(given_setup(variant, cards, seat, first=first_seat), check_seed(seed))

    @property
    def variant(self) -> Variant:
        """The rules."""
        return self._setup.variant

    @property
    def players(self) -> tuple[str, ...]:
        """The names, clockwise."""
        return self._setup.players

    @property
    def dealer(self) -> str:
        """Who dealt."""
        return self._setup.players[self._setup.dealer]

    @property
    def seed(self) -> int:
        """The seed. Whoever knows it can work out every card."""
        return self._chance.seed

    @property
    def history(self) -> Sequence[Event]:
        """Every event so far, with all its cards."""
        return (*self._setup.opening(), *[state.move for state in self._states if state.move])

    def hand(self, player: str) -> tuple[Card, ...]:
        """A player's cards, sorted.

        :raises WrongPlayerError: if the name is not in the round.
        """
        return self._setup.deck.hand(self._states[-1].hands[seat_of(player, self.players)])

    def is_over(self) -> bool:
        """Whether no two cards in the hands match. That can be so straight after the deal.

        With ``manual_pairs``, it also ends when only one player has cards, and never while anyone
        has yet to lay. Two odd cards must be in one hand, and an `EndingRule` can end it sooner.
        """
        return self._states[-1].end is not None

    def turn(self) -> Turn:
        """The next draw.

        :raises GameOverError: once the round is over.
        """
        now = self._states[-1]
        if now.end:
            raise refusal("round_over")
        setup, seats, offer = self._setup, now.seats, now.offer
        return new_turn(
            id=now.turn_id,
            offerer=setup.players[seats.offerer],
            drawer=setup.players[seats.drawer],
            size=len(now.hands[seats.offerer]),
            raised_at=offer.raised_at if offer else None,
            offered=offer is not None,
            laying=now.laying,
            choices=choices_in(setup, now) if setup.lays_or_chooses else (),
        )

    def outcome(self) -> Outcome:
        """The result.

        :raises GameNotOverError: until the round is over.
        """
        if not self._states[-1].end:
            raise refusal("round_not_over")
        if self._outcome is None:
            self._outcome = outcome(self._setup, self._states)
        return self._outcome

    def view(self, player: str | None = None) -> View:
        """All that a player may know, and no more. None is a spectator.

        :raises WrongPlayerError: if the name is not in the round.
        """
        setup, now = self._setup, self._states[-1]
        hand = () if player is None else setup.deck.hand(now.hands[seat_of(player, setup.players)])
        return new_view(
            player=player,
            variant=setup.variant,
            players=setup.players,
            dealer=setup.players[setup.dealer],
            hand=hand,
            card_counts=tuple(map(len, now.hands)),
            pair_counts=tuple(now.pair_counts),
            history=self._history(player),
            turn=None if now.end else self.turn(),
            outcome=self.outcome() if now.end else None,
        )

    def choose(
        self, offerer: str | None = None, *, by: str | None = None, at: int | None = None
    ) -> None:
        """Choose whom the drawer draws from, in a variant with ``choose_offerer``.

        :param offerer: One of ``turn().choices``. None chooses blind.
        :param by: Who is moving, if the host wants that checked.
        :param at: The id of the turn that they saw, if the host wants that checked.
        :raises StaleMoveError: if ``at`` is not this turn's id.
        :raises GameOverError: once the round is over.
        :raises WrongPlayerError: if ``by`` is not the drawer.
        :raises IllegalMoveError: if no choice is due, or the offerer is not among the choices.
        """
        setup, now = self._setup, self._states[-1]
        _check_in_progress(now, at)
        turn = self.turn()
        mover = turn.drawer if by is None else by
        move_checks.check_turn(turn, "choose", mover, None, setup.players)
        name = move_checks.check_choice(turn, offerer)
        if name is None:
            name = self._chance.choice(turn.choices, now.draws)
        self._states.append(after_choice(setup, now, setup.players.index(name)))

    def offer(
        self, offer: Offer | None = None, *, by: str | None = None, at: int | None = None
    ) -> None:
        """Hold out the offerer's fan. This is optional, and allowed once for each draw.

        :param offer: The order and the raised card. None is a shuffled fan.
        :param by: Who is moving, if the host wants that checked.
        :param at: The id of the turn that they saw, if the host wants that checked.
        :raises StaleMoveError: if ``at`` is not this turn's id.
        :raises GameOverError: once the round is over.
        :raises WrongPlayerError: if ``by`` is not the offerer.
        :raises CardError: if a card is not in the deck.
        :raises IllegalMoveError: if an offer already stands, a card is not in the hand, the order
            is not the whole hand, someone has yet to lay or to choose, or an argument has the
            wrong type.
        """
        now = self._states[-1]
        order, raised = self._check_offer(now, offer, by, at)
        if raised is None:
            raised_at = None
        elif order is None:
            size, moves = len(now.hands[now.seats.offerer]), len(self._states) - 1
            raised_at = self._chance.raised_at(size, moves)
        else:
            raised_at = order.index(raised)
        self._states.append(after_offer(self._setup, now, order, raised, raised_at))

    def draw(
        self, position: SupportsIndex | None = None, *, by: str | None = None, at: int | None = None
    ) -> Draw:
        """Take a card from the fan, and lay down any pair, unless that is left to the players.

        :param position: From 0 to ``turn().size - 1``. None takes a card blind, and first makes
            any choice that is due, also blind.
        :param by: Who is moving, if the host wants that checked.
        :param at: The id of the turn that they saw, if the host wants that checked.
        :return: The event, with all its cards. Pass on only what `Draw.seen_by` leaves.
        :raises StaleMoveError: if ``at`` is not this turn's id.
        :raises GameOverError: once the round is over.
        :raises WrongPlayerError: if ``by`` is not the drawer.
        :raises IllegalMoveError: if the fan has no such position, someone has yet to lay or to
            choose, or ``at`` is not a number.
        """
        setup, now = self._setup, self._states[-1]
        if by is not None or at is not None or now.end or setup.lays_or_chooses:
            if position is None and choices_in(setup, now):
                return self._choose_and_draw(by, at)
            self._check_move(now, "draw", by, at)
        if position is not None:
            position = move_checks.check_position(position, len(now.hands[now.seats.offerer]))
        position, index = self._chance.draw(position, setup, now)
        state, draw = after_draw(setup, now, position, index)
        if setup.variant.house_rules:
            self._add(state)
        else:  # Then this is all that `_add` would do.
            self._states.append(state)
        return draw

    def lay_pairs(
        self,
        pairs: Iterable[tuple[Card | str, Card | str]] | None = None,
        *,
        by: str,
        at: int | None = None,
    ) -> None:
        """Lay down a player's pairs, in a variant with ``manual_pairs``.

        Each player in ``turn().laying`` does this once, in any order. Any two cards may be laid,
        and are judged at the end.

        :param pairs: Such as ``[("6H", "6D")]``. An empty list lays nothing, and None lays
            `View.true_pairs`.
        :param by: Who lays them.
        :param at: The id of the turn that they saw, if the host wants that checked.
        :raises StaleMoveError: if ``at`` is not this turn's id.
        :raises GameOverError: once the round is over.
        :raises WrongPlayerError: if ``by`` is not due to lay.
        :raises CardError: if a card is not in the deck.
        :raises IllegalMoveError: unless each pair is two cards of that player's hand; if a pair is
            false and the variant has ``face_up``; or if the variant lacks ``manual_pairs``.
        """
        setup, now = self._setup, self._states[-1]
        _check_in_progress(now, at)
        seat = move_checks.check_may_lay(by, now.laying, setup.variant, setup.players)
        if pairs is None:
            hand = now.hands[seat] if now.draws else setup.dealt[seat]
            laid = move_checks.true_pairs(setup.deck, hand)
        else:
            laid = move_checks.check_pairs(pairs, setup.variant, by, now.hands[seat])
        self._add(after_lay(setup, now, seat, laid))

    def lay_false_pair(
        self, first: Card | str, second: Card | str, *, by: str, at: int | None = None
    ) -> None:
        """Lay down two cards that do not match. Any player may, and is judged at the end.

        :param by: Who lays them.
        :param at: The id of the turn that they saw, if the host wants that checked.
        :raises StaleMoveError: if ``at`` is not this turn's id.
        :raises GameOverError: once the round is over.
        :raises WrongPlayerError: if ``by`` is not in the round.
        :raises CardError: if a card is not in the deck.
        :raises IllegalMoveError: unless they are two cards of that player's hand, or if the
            variant has ``face_up`` or ``manual_pairs``.
        """
        setup, now = self._setup, self._states[-1]
        _check_in_progress(now, at)
        seat = seat_of(by, setup.players)
        if setup.variant.manual_pairs:
            raise refusal("false_pair_manual")
        if setup.variant.face_up:
            raise refusal("false_pair_face_up")
        laid = move_checks.check_pairs([(first, second)], setup.variant, by, now.hands[seat])
        self._add(after_false_pair(setup, now, seat, laid))

    def pass_hands(self, to: Mapping[str, str], *, at: int | None = None) -> None:
        """Let whole hands change places, between draws. It is for the host to say when and why.

        The turn and any choice of offerer stand, but an offer is cancelled. No house rule is asked.

        :param to: The taker for each giver, as in ``{"Ana": "Ben", "Ben": "Ana"}``. Someone who is
            left out, or is their own taker, keeps their hand.
        :param at: The id of the turn that it is meant for, if the host wants that checked.
        :raises StaleMoveError: if ``at`` is not this turn's id.
        :raises GameOverError: once the round is over.
        :raises WrongPlayerError: if a name is not in the round.
        :raises IllegalMoveError: unless there are givers, and each has cards and gets one hand
            back; or if someone has yet to lay.
        """
        setup, now = self._setup, self._states[-1]
        _check_in_progress(now, at)
        if now.laying:
            raise refusal("pairs_come_first", players=list(now.laying))
        seats = move_checks.check_pass(to, setup.players, now.hands)
        self._states.append(after_pass(setup, now, seats))

    def undo(self) -> None:
        """Take back the last move: a choice, an offer, a draw, a laying of pairs or a pass.

        The turn's id and the randomness go back too, so the same move has the same result again.
        It is for search and analysis, and not for play between people, who have seen the card.

        :raises IllegalMoveError: if there is no move, or a match has dealt a later round.
        """
        if self._deal_count and self._deal_count.value > self._setup.number:
            raise refusal("round_is_final")
        moves = len(self._states) - 1
        if not moves:
            raise refusal("nothing_to_undo")
        # What is kept for speed goes first, as the round is still right without it.
        self._outcome = None
        for viewer, seen in self._histories.items():
            self._histories[viewer] = seen[: len(self._setup.opening()) + moves - 1]
        self._states.pop()

    def copy(self, *, seed: int | None = None) -> "Round":
        """An independent round in the same state, outside any match.

        :param seed: A new seed for the fans to come. None keeps the same future.
        :raises SetupError: if the seed is out of range.
        """
        chance = self._chance if seed is None else Chance(check_seed(seed))
        return _assemble(self._setup, self._states.copy(), chance, self._histories.copy(), None)

    def _choose_and_draw(self, by: str | None, at: int | None) -> Draw:
        """Two moves, made in a copy so that either both happen or neither does."""
        trial = self.copy()
        trial.choose(by=by, at=at)
        draw = trial.draw()
        self._states = trial._states
        self._histories = trial._histories
        return draw

    def _history(self, viewer: str | None) -> tuple[Event, ...]:
        opening, seen = self._setup.opening(), self._histories.get(viewer)
        if seen is None:
            seen = tuple(map(methodcaller("seen_by", viewer), opening))
        news = []  # The first state has no move, and stands for all the opening events.
        for state in self._states[len(seen) - len(opening) + 1 :]:
            news.append(state.move.seen_by(viewer))  # type: ignore[union-attr]
        seen = self._histories[viewer] = seen + tuple(news)
        return seen

    def _add(self, state: State) -> None:
        """Make a new state the present, once any house rules have had their say."""
        histories = self._histories
        if is_asked(self._setup, state):
            trial = self.copy()  # The rules need views of a state that may yet be refused.
            trial._states.append(state)
            apply_house_rules(self._setup, trial._states, trial._fresh_view)
            histories = trial._histories
        if isinstance(state.move, PairsLaid):
            resume_turn(self._setup, self._states[-1], state, state.move)
        self._states.append(state)
        self._histories = histories

    def _fresh_view(self) -> View:
        self._outcome = None  # A house rule may have changed it.
        return self.view()

    def _check_move(self, now: State, action: str, by: str | None, at: int | None) -> None:
        """Check that an offer or a draw is due, and check `by` and `at` if they are given."""
        setup = self._setup
        due = setup.players[now.seats.offerer if action == "offer" else now.seats.drawer]
        # A plainly valid move skips the full checks, as they need a Turn to be made.
        if (
            now.end
            or (setup.lays_or_chooses and (now.laying or choices_in(setup, now)))
            or not (at is None or (type(at) is int and at == now.turn_id))
            or not (by is None or (type(by) is str and by == due))
        ):
            _check_in_progress(now, at)
            mover = due if by is None else by
            move_checks.check_turn(self.turn(), action, mover, None, setup.players)

    def _check_offer(
        self, now: State, offer: Offer | None, by: str | None, at: int | None
    ) -> tuple[tuple[Card, ...] | None, Card | None]:
        self._check_move(now, "offer", by, at)
        setup, seat = self._setup, now.seats.offerer
        return move_checks.check_offer(
            offer, setup.deck, setup.players[seat], now.hands[seat], offered=now.offer is not None
        )

    def __repr__(self) -> str:
        progress = "over" if self.is_over() else "in progress"
        draws = counted(self._states[-1].draws, "draw")
        variant, players = isolate_bidi(self.variant.name), ENGLISH.series(self.players)
        return f"<Round of {variant} for {players}: {progress}, {draws}>"

    def _repr_svg_(self) -> str:
        return self.view()._repr_svg_()

    def __copy__(self) -> "Round":
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Round":
        other = self.copy()
        other._deal_count = copy.deepcopy(self._deal_count, memo)
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        return _assemble, (self._setup, self._states, self._chance, {}, self._deal_count)


def _check_in_progress(now: State, at: int | None) -> None:
    if at is not None:
        move_checks.check_at(at, now.turn_id)
    if now.end:
        raise refusal("round_over")
