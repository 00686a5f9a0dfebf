"""The referee: it checks each move, supplies the luck, and shows each player their share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex

import attrs

from . import _chance, _state
from ._cards import Card
from ._chance import BLOCK, check_seed, shuffled_at, word, words
from ._checks import check_int, check_players, check_type, seat_of, show
from ._errors import IllegalMoveError, SetupError, StaleMoveError, WrongPlayerError
from ._events import Draw, Event, Offered
from ._history import History
from ._logs import HOST, SPECTATOR, Logs, logs_at, without_last
from ._outcome import Outcome
from ._protocols import Offer
from ._state import State, after_deal, after_draw, after_false_pair, after_offer
from ._table import Table, dealer_seat, given_table, shuffled_table
from ._variants import CLASSIC, Variant, pack_of
from ._views import Turn, View, new_turn, new_view, round_is_not_over, round_is_over
from ._words import counted

_OFFERER, _DRAWER = 0, 1


def deal(
    players: int | Iterable[str],
    variant: Variant = CLASSIC,
    *,
    seed: int | None = None,
    dealer: str | None = None,
) -> "Round":
    """Shuffle, deal, and lay down the first pairs.

    :param players: Two to eight names, clockwise. A number means "Player 1", "Player 2" and so on.
    :param variant: The rules.
    :param seed: A number from 0 to 2**64 - 1 that decides all luck. None picks one in secret.
    :param dealer: Who deals. None is the first player.
    """
    names, seed = check_players(players), check_seed(seed)
    return start(shuffled_table(variant, names, dealer_seat(dealer, names), seed), seed)


def start(table: Table, seed: int, state: State | None = None) -> "Round":
    game = object.__new__(Round)
    game._table, game._state = table, state or after_deal(table)
    game._seed, game._fan_key = seed, word(seed, _chance.FAN)
    game._logs, game._sealed = None, False
    return game


class Round:
    """One round, from the deal to the last card. Make one with `deal` or `Round.from_hands`.

    A round knows every card, so it is for the host. Give players a `view`.
    """

    __slots__ = ("__weakref__", "_fan_key", "_logs", "_sealed", "_seed", "_state", "_table")

    _table: Table
    _state: State
    _seed: int
    _fan_key: int
    _logs: Logs | None
    _sealed: bool  # Whether a match has dealt a later round.

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise SetupError("make a round with oldmaid.deal() or Round.from_hands()")

    @staticmethod
    def from_hands(
        hands: Mapping[str, Card | str | Iterable[Card | str]],
        variant: Variant = CLASSIC,
        *,
        seed: int | None = None,
        dealer: str | None = None,
    ) -> "Round":
        """Start from chosen hands: a full deal or an endgame.

        Listed pairs go down at once. Cards that are not listed count as laid down by nobody, so
        they must pair up, apart from the secret card of a variant that has one.

        :param hands: Each player's cards, as a list or as one string such as ``"QS, 7♥ 10d"``.
            The other arguments are those of `deal`.
        """
        if not isinstance(hands, Mapping):
            raise SetupError("the hands must map names to cards, as in {'Ana': 'QS 7H', ...}")
        names = check_players(hands)
        reader = pack_of(check_type(variant, Variant, "the variant")).reader
        cards = {name: reader.cards(hands[name]) for name in names}
        return start(given_table(variant, cards, dealer_seat(dealer, names)), check_seed(seed))

    @property
    def variant(self) -> Variant:
        """The rules."""
        return self._table.variant

    @property
    def players(self) -> tuple[str, ...]:
        """The names, clockwise."""
        return self._table.players

    @property
    def dealer(self) -> str:
        """Who dealt."""
        return self._table.players[self._table.dealer]

    @property
    def seed(self) -> int:
        """The seed. Whoever knows it can work out every card."""
        return self._seed

    @property
    def history(self) -> Sequence[Event]:
        """Every event so far, with all its cards."""
        return self._history(HOST)

    def hand(self, player: str) -> tuple[Card, ...]:
        """A player's cards, sorted."""
        return self._table.pack.hand(self._state.hands[seat_of(player, self.players)])

    def is_over(self) -> bool:
        """Whether no two cards in the hands match. That can be so straight after the deal."""
        return not self._state.pairs_left

    def turn(self) -> Turn:
        """The next draw.

        :raises GameOverError: once the round is over.
        """
        table, state = self._table, self._state
        if not state.pairs_left:
            raise round_is_over()
        offerer, drawer, _ = state.seats
        names, offer = table.players, state.offer
        return new_turn(
            table.first_id + state.moves, names[offerer], names[drawer],
            len(state.hands[offerer]), offer and offer.raised_at, offer is not None,
        )  # fmt: skip

    def outcome(self) -> Outcome:
        """The result.

        :raises GameNotOverError: until the round is over.
        """
        if self._state.pairs_left:
            raise round_is_not_over()
        return _state.outcome(self._table, self._state)

    def view(self, player: str | None = None) -> View:
        """All that a player may know, and no more. None is a spectator."""
        table, state = self._table, self._state
        names = table.players
        seat = SPECTATOR if player is None else seat_of(player, names)
        hand = () if player is None else table.pack.hand(state.hands[seat])
        cards, pairs = tuple(map(len, state.hands)), tuple(state.pairs)
        turn, outcome = (self.turn(), None) if state.pairs_left else (None, self.outcome())
        return new_view(
            player, table.variant, names, names[table.dealer],
            hand, cards, pairs, self._history(seat), turn, outcome,
        )  # fmt: skip

    def offer(
        self, offer: Offer | None = None, *, by: str | None = None, at: int | None = None
    ) -> None:
        """Hold out the offerer's fan. This is optional, and allowed once for each draw.

        :param offer: The order and the raised card. None is a shuffled fan.
        :param by: Who is moving. Anyone but the offerer gets `WrongPlayerError`.
        :param at: The id of the turn that they saw. Any other gets `StaleMoveError`.
        """
        order, raised = self._check_offer(offer, by, at)
        state = self._state
        if raised is None:
            raised_at = None
        elif order is None:
            size = len(state.hands[state.seats[_OFFERER]])
            raised_at = _chance.below(size, self._seed, _chance.BAIT, state.moves)
        else:
            raised_at = order.index(raised)
        self._state = after_offer(self._table, state, raised_at, raised, order)

    def draw(
        self, position: SupportsIndex | None = None, *, by: str | None = None, at: int | None = None
    ) -> Draw:
        """Take a card from the fan, and lay down the pair if it makes one.

        :param position: From 0 to ``turn().size - 1``. None takes a card blind.
        :param by: Who is moving. Anyone but the drawer gets `WrongPlayerError`.
        :param at: The id of the turn that they saw. Any other gets `StaleMoveError`.
        :return: The event, with all its cards. Pass on only what `Draw.seen_by` leaves.
        """
        state = self._state
        if by is not None or at is not None or not state.pairs_left:
            self._check_move(by, at, _DRAWER)
        size = len(state.hands[state.seats[_OFFERER]])
        # The high end of one word shuffles the fan, and its low end says where a blind draw falls.
        bits = words(self._fan_key, state.draws // BLOCK)[state.draws % BLOCK]
        blind = bits % size
        if position is None:
            position = blind
        elif type(position) is not int or not 0 <= position < size:
            position = check_int(position, "the position", 0, size - 1, IllegalMoveError)
        if state.offer and (state.offer.order or state.offer.raised):
            index = self._index_in(state.offer, position)
        else:
            index = shuffled_at((position - blind) % size, size, bits)
        self._state = state = after_draw(self._table, state, position, index)
        return state.move  # type: ignore[return-value]

    def lay_false_pair(
        self, first: Card | str, second: Card | str, *, by: str, at: int | None = None
    ) -> None:
        """Lay down two cards that do not match. Any player may, and is judged at the end.

        :param by: Who lays them.
        :param at: The id of the turn that they saw. Any other gets `StaleMoveError`.
        """
        self._check_move(None, at, _DRAWER)
        seat = seat_of(by, self.players)
        cards = self._check_held(first, by), self._check_held(second, by)
        if cards[0] == cards[1]:
            raise IllegalMoveError(f"{cards[0]} is listed twice; a false pair takes two cards")
        self._state = after_false_pair(self._table, self._state, seat, cards)

    def undo(self) -> None:
        """Take back the last move: an offer, a draw or a false pair.

        The turn's id and the luck go back too, so the same move has the same result again.
        """
        state = self._state
        if self._sealed:
            raise IllegalMoveError("the match has dealt a later round; undo in a copy() instead")
        if state.previous is None:
            raise IllegalMoveError("there is no move to undo")
        if self._logs and self._logs[0] == state.moves:
            self._logs = without_last(self._logs)
        self._state = state.previous

    def copy(self, *, seed: int | None = None) -> "Round":
        """An independent round in the same position, outside any match.

        :param seed: A new seed for the luck to come. None keeps the same future.
        """
        game = object.__new__(Round)
        game._table, game._state, game._logs = self._table, self._state, self._logs
        game._seed, game._fan_key, game._sealed = self._seed, self._fan_key, False
        if seed is not None:
            game._seed = check_seed(seed)
            game._fan_key = word(game._seed, _chance.FAN)
        return game

    def _history(self, viewer: int) -> History:
        _, length, logs = self._logs = logs_at(self._table, self._state, self._logs)
        return History(logs[viewer], length)

    def _check_move(self, by: str | None, at: int | None, role: int) -> None:
        state = self._state
        if at is not None:
            at = check_int(at, "at= (a turn's id)", 0, error=IllegalMoveError)
            if at != self._table.first_id + state.moves:
                raise StaleMoveError(
                    f"the move is for turn {show(at)}, but the game has moved on; take a fresh view"
                )
        if not state.pairs_left:
            raise round_is_over()
        if by is not None and seat_of(by, self.players) != state.seats[role]:
            mover, verb = self.players[state.seats[role]], ("offer", "draw")[role]
            raise WrongPlayerError(f"it is {mover}'s turn to {verb}, not {by}'s")

    def _check_held(self, card: Card | str, player: str) -> Card:
        pack = self._table.pack
        card = pack.reader.card(card)
        if pack.id_of[card] not in self._state.hands[self.players.index(player)]:
            raise IllegalMoveError(f"{card} is not in {player}'s hand")
        return card

    def _check_offer(
        self, offer: Offer | None, by: str | None, at: int | None
    ) -> tuple[tuple[Card, ...] | None, Card | None]:
        """The order and the raised card of an offer that may be made now."""
        self._check_move(by, at, _OFFERER)
        name = self.players[self._state.seats[_OFFERER]]
        if self._state.offer:
            raise IllegalMoveError(f"{name} has already offered; a card must be drawn next")
        if offer is None:
            return None, None
        if not isinstance(offer, Offer):
            raise IllegalMoveError(f"an offer must be an Offer or None, not {show(offer)}")
        raised = None if offer.raised is None else self._check_held(offer.raised, name)
        if offer.order is None:
            return None, raised
        listed = self._table.pack.reader.cards(offer.order)
        order, size = tuple(self._check_held(card, name) for card in listed), len(self.hand(name))
        if not len(order) == len(set(order)) == size:
            raise IllegalMoveError(
                f"the order must list {name}'s hand of {counted(size, 'card')}, each card once"
            )
        return order, raised

    def _index_in(self, offer: Offered, position: int) -> int:
        """Which card of the offerer's hand lies at a position of an arranged or baited fan."""
        state, id_of = self._state, self._table.pack.id_of
        hand = state.hands[state.seats[_OFFERER]]
        if offer.order:
            return hand.index(id_of[offer.order[position]])
        assert offer.raised is not None
        assert offer.raised_at is not None
        raised, others = hand.index(id_of[offer.raised]), len(hand) - 1
        if position == offer.raised_at:
            return raised
        bits = _chance.luck(self._seed, _chance.BEHIND_BAIT, state.draws)
        index = shuffled_at(position - (position > offer.raised_at), others, bits)
        return index + (index >= raised)

    def __repr__(self) -> str:
        progress = "over" if self.is_over() else "in progress"
        draws = counted(self._state.draws, "draw")
        return f"<Round of {self.variant} for {', '.join(self.players)}: {progress}, {draws}>"

    def __copy__(self) -> "Round":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Round":
        game = self.copy()
        game._sealed = self._sealed
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle would recurse down the chain of states, so each goes without its link.
        rows = [attrs.astuple(step, recurse=False)[1:] for step in _state.path_to(self._state)]
        return _unpickle, (self._table, self._seed, self._sealed, rows)


def _unpickle(table: Table, seed: int, sealed: bool, rows: list[tuple[Any, ...]]) -> Round:
    state = None
    for row in rows:
        state = _state.new_state(state, *row)
    game = start(table, seed, state)
    game._sealed = sealed
    return game
