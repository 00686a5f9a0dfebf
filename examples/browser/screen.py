"""All that a seat is ever sent. Whatever concerns cards comes from its view."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from oldmaid import Card, Chosen, Draw, Event, PairsLaid, Variant, View, svg
from oldmaid.languages import Narrator

from support.variant_names import variant_name
from table import HostedTable, Result

Group = tuple[Card, ...]  # A card alone, or a pair.


class Notices(NamedTuple):
    """What everyone is told that depends on the time."""

    warned: list[str]  # The people who are late, or soon will be.
    late: list[str]  # The people who have kept the table waiting.
    back: list[str]  # The people who have just taken their seat back from a bot.


@cache
def picture(card: Card, language: str) -> str:
    return svg.card(card, language=language)


def codes(groups: Iterable[Group]) -> list[list[str]]:
    return [[card.code for card in group] for group in groups]


def has_words(variant: Variant) -> bool:
    """Whether the cards must be read. A joker or an odd card among pictures does not count."""
    deck = variant.deck
    kinds = Counter(map(deck.pair_key, deck.cards))
    cards = [card for card in deck.cards if not card.suit and kinds[deck.pair_key(card)] > 1]
    return any(letter.isalnum() for card in cards for letter in card.rank)


class Screen:
    def __init__(self, hosted: HostedTable, you: str, language: str) -> None:
        self.hosted, self.you = hosted, you
        self.say = Narrator(language, you)
        variant = hosted.match.variant
        self.variant_name = variant_name(variant, language)
        self.rules = self.say.rules(variant).splitlines()
        self.has_words = has_words(variant)

    def message(self, notices: Notices) -> dict[str, Any]:
        hosted, say = self.hosted, self.say
        view = hosted.table.view(self.you)
        odd = [card.code for card in view.hand if view.variant.may_be_odd(card)]
        result = hosted.result_for(self.you)
        face_up = view.face_up_pairs()
        return {
            "you": self.you,
            "language": say.language,
            "variant": self.variant_name,
            "rules": self.rules,
            "faces": self._faces(view.hand, *chain(*face_up.values())),
            "face_up": [[name, codes(pairs)] for name, pairs in face_up.items()],
            "scoreboard": hosted.match.to_dict(),
            "bots": list(hosted.table.bots),
            "stand_ins": hosted.stand_ins(),
            "playing": hosted.playing(),
            "view": view.to_dict(),
            "odd": [] if view.variant.secret_card else odd,
            "due": hosted.due(),
            "task": hosted.task(self.you),
            "status": "" if view.is_over() else say(view.turn()),
            **self._moves(view),
            "result": result and self._result(result),
            "skippable": hosted.skippable(),
            **notices._asdict(),
            "save_failed": hosted.save_failed,
        }

    def _faces(self, *groups: Group) -> dict[str, dict[str, str]]:
        """What to show on each of these cards, by its code."""
        if self.has_words:
            return {card.code: {"text": self.say(card)} for card in chain(*groups)}
        return {card.code: {"svg": picture(card, self.say.language)} for card in chain(*groups)}

    def _moves(self, view: View) -> dict[str, Any]:
        """The latest move that changed your hand, and the latest at the table if it is another."""
        news = ""
        for index, event in reversed(list(enumerate(view.history))):
            if groups := self._own_cards(event):
                own_move = {
                    "index": index,
                    "text": self._words(event),
                    "cards": codes(groups),
                    "faces": self._faces(*groups),
                    "taken": isinstance(event, Draw) and event.offerer == self.you,
                }
                return {"own_move": own_move, "news": news}
            if isinstance(event, Chosen | Draw) or (isinstance(event, PairsLaid) and event.count):
                news = news or self._words(event)
        return {"own_move": None, "news": news}

    def _own_cards(self, event: Event) -> tuple[Group, ...]:
        """The cards that an event moved to or from your hand, alone or in pairs."""
        if isinstance(event, PairsLaid) and event.player == self.you:
            return event.pairs or ()
        if isinstance(event, Draw) and self.you in (event.drawer, event.offerer):
            return (tuple(card for card in (event.card, event.partner) if card),)
        return ()

    def _words(self, event: Event) -> str:
        if isinstance(event, PairsLaid) and not (event.face_up and event.count == 1):
            # A list of a dozen pairs is too long to read, and the page shows them as cards.
            event = PairsLaid(player=event.player, count=event.count, out=event.out)
        return self.say(event)

    def _result(self, result: Result) -> dict[str, Any]:
        outcome = result.outcome()
        # Under the winner of a match, "you win" about its last round would only confuse.
        say = Narrator(self.say.language) if result.scoreboard["winners"] else self.say
        return {
            "id": result.id,
            "of_earlier_match": result.match_number != self.hosted.state.match_number,
            "scoreboard": result.scoreboard,
            "outcome": outcome.to_dict(),
            "faces": self._faces(
                *outcome.odd_cards.values(), *chain(*outcome.false_pairs.values())
            ),
            "text": say(outcome),
        }
