"""The rules of a variant in words, worked out from its options and its deck."""

from collections.abc import Callable, Hashable, Iterator
from itertools import pairwise

from .._base.cards import Card
from .._base.checks import check_type
from .._rules.deck_index import DeckIndex
from .._rules.house_rule import HouseRule, ask, decides, is_own
from .._rules.option_support import Part, check_handled
from .._rules.turns import Direction, TurnOrder
from .._rules.variants import Variant
from .._words.names import forfeit_text, title_text
from .._words.translator import N_, Translator
from ._catalogues import built_in_language, translator_for

_EXAMPLES = 3  # How many pairs to show of a deck whose pairs follow no simple rule.

_FROM_RIGHT = N_(
    "On your turn, take a card from the player on your right, without seeing it first."
)
_FROM_LEFT = N_("On your turn, take a card from the player on your left, without seeing it first.")
_TURNS = {
    (TurnOrder.DRAW_FROM_PREVIOUS, Direction.LEFT): _FROM_RIGHT,
    (TurnOrder.DRAW_FROM_PREVIOUS, Direction.RIGHT): _FROM_LEFT,
    (TurnOrder.DRAW_FROM_NEXT, Direction.LEFT): _FROM_LEFT,
    (TurnOrder.DRAW_FROM_NEXT, Direction.RIGHT): _FROM_RIGHT,
    (TurnOrder.OFFER_TO_NEXT, Direction.LEFT): N_(
        "On your turn, hold out your cards face down, and the player on your left takes one."
    ),
    (TurnOrder.OFFER_TO_NEXT, Direction.RIGHT): N_(
        "On your turn, hold out your cards face down, and the player on your right takes one."
    ),
}
_DIRECTIONS = {
    Direction.LEFT: N_("Then it is the turn of the player on your left."),
    Direction.RIGHT: N_("Then it is the turn of the player on your right."),
}
# By whether the holder wins, and how many odd cards there are: the aim, and how the round ends.
_AIMS = {
    (False, 1): N_("Get rid of your cards by making pairs. Do not be left with the last one!"),
    (False, 2): N_("Get rid of your cards by making pairs. Do not be left with the last two!"),
    (True, 1): N_("Try to be the one who is left with the last card."),
    (True, 2): N_("Try to be the one who is left with the last two cards."),
}
_ENDINGS = {
    (False, 1): N_(
        "With no cards left, you are safe. "
        "Whoever is left with the last card is {title}, and loses."
    ),
    (False, 2): N_(
        "With no cards left, you are safe. "
        "Play on until one player has both of the last two cards. "
        "That player is {title}, and loses."
    ),
    (True, 1): N_("Whoever is left with the last card is {title}, and wins. Everyone else loses."),
    (True, 2): N_(
        "Play on until one player has both of the last two cards. "
        "That player is {title}, and wins. Everyone else loses."
    ),
}
_EARLY_ENDINGS = {
    False: N_("If the round ends early, those with no cards win, and the others lose."),
    True: N_("If the round ends early, those with no cards lose, and the others win."),
}
# By name, so that they are explained even from a view, which has no rule's code.
_FIRST_OUT_WINS, _FIRST_OUT_ENDS = "First out wins", "First out ends"
_BUILT_IN_RULES = {
    _FIRST_OUT_ENDS: N_("The round ends as soon as someone has no cards left."),
    _FIRST_OUT_WINS: N_("The first player with no cards left wins. Everyone else loses."),
    "Longest hand starts": N_("After the first pairs, whoever has the most cards starts."),
    "Pair draws again": N_("If you take a card and then lay down a pair, take another card."),
}


def explain_built_in(name: str, language: str) -> str:
    """A built-in house rule in words, which are English if the language is not built in."""
    return translator_for(built_in_language(language) or "en", None).gettext(_BUILT_IN_RULES[name])


def rules_text(variant: Variant, translator: Translator) -> str:
    check_handled(variant, Part.NARRATOR)
    return "\n".join(_lines(variant, translator))


def _lines(variant: Variant, translator: Translator) -> Iterator[str]:
    has_own_winners = _any_rule(variant, "winners", _FIRST_OUT_WINS)
    if has_own_winners:
        yield translator.gettext("Get rid of your cards by making pairs.")
    else:
        yield translator.gettext(_AIMS[variant.holder_wins, variant.odd_count])
    yield from _what_pairs(variant, translator)
    if variant.face_up:
        yield translator.gettext("Lay down each pair that you get, face up for all to see.")
    else:
        yield translator.gettext("Put away each pair that you get, face down.")
    if variant.manual_pairs:
        yield from _laying(variant, translator)
    yield from _odd_cards(variant, translator)
    if variant.choose_offerer:
        yield translator.gettext(
            "On your turn, choose any other player who has cards. Take one of their cards, without "
            "seeing it first."
        )
    else:
        yield translator.gettext(_TURNS[variant.turn_order, variant.direction])
    yield translator.gettext(_DIRECTIONS[variant.direction])
    if variant.choose_offerer and variant.turn_order is TurnOrder.OFFER_TO_NEXT:
        yield translator.gettext(
            "But if you have just laid down your last cards, that player misses their turn."
        )
    yield translator.gettext(
        "Before someone takes a card from you, you may raise one to tempt them, or to trick them."
    )
    if not has_own_winners:
        title = title_text(variant.holder_title, translator)
        yield translator.gettext(_ENDINGS[variant.holder_wins, variant.odd_count], title=title)
    if variant.house_rules:
        yield translator.gettext("This table also has house rules, which overrule the others:")
        yield from (_explanation(rule, translator) for rule in variant.house_rules)
    if _any_rule(variant, "ends", _FIRST_OUT_ENDS) and not has_own_winners:
        yield translator.gettext(_EARLY_ENDINGS[variant.holder_wins])
    if variant.forfeit:
        forfeit = forfeit_text(variant.forfeit, translator)
        yield translator.gettext("The forfeit for losing is {forfeit}.", forfeit=forfeit)
    if variant.elimination:
        yield translator.gettext(
            "In a match, whoever loses a round drops out, until one player is left."
        )
    else:
        yield translator.gettext("In a match, whoever loses the fewest rounds wins.")


def _any_rule(variant: Variant, method: str, built_in: str) -> bool:
    """Whether a rule has this method. The built-in one that has is known by its name."""
    return any(
        decides(rule, method) if is_own(rule) else rule.name == built_in
        for rule in variant.house_rules
    )


def _explanation(rule: HouseRule, translator: Translator) -> str:
    if rule.name in _BUILT_IN_RULES and not is_own(rule):
        return translator.gettext(_BUILT_IN_RULES[rule.name])  # This may be a user's translation.
    language = built_in_language(translator.language) or translator.language
    return ask(rule, "explain", language, lambda answer: check_type(answer, str, "the answer"))


def _laying(variant: Variant, translator: Translator) -> Iterator[str]:
    yield translator.gettext(
        "Find your pairs yourself: after the deal, and each time that you take a card. "
        "A pair that you miss stays in your hand."
    )
    if variant.face_up:
        yield translator.gettext("If two cards are not a pair, take them back and try again.")
    else:
        yield translator.gettext(
            "Look carefully! If the wrong cards are left at the end, the pairs are checked, and "
            "whoever put away a wrong pair loses the round."
        )


def _what_pairs(variant: Variant, translator: Translator) -> Iterator[str]:
    deck = variant.deck
    kinds = tuple(kind for kind in deck.kinds if len(kind) > 1)  # A lone card gets its own line.
    # The odd kind goes last, as it would be a confusing example of a pair.
    in_order = sorted(kinds, key=lambda kind: len(kind) % 2)
    unlike = [(kind[0], kind[-1]) for kind in in_order if kind[0] != kind[-1]]
    if not unlike:
        yield translator.gettext("Two cards that look the same make a pair.")
    elif not deck.sides and _pairs_by(kinds, lambda card: card.rank):
        yield translator.gettext(
            "Two cards with the same number or letter make a pair, like {pair}.",
            pair=translator.listed(unlike[0]),
        )
    elif not deck.sides and _pairs_by(
        kinds, lambda card: (card.rank, card.suit and card.suit.is_red)
    ):
        yield translator.gettext(
            "A pair needs the same number or letter and also the same colour, like {pair}.",
            pair=translator.listed(unlike[0]),
        )
    else:
        yield from _what_belongs_together(variant, unlike, translator)


def _what_belongs_together(
    variant: Variant, pairs: list[tuple[Card, Card]], translator: Translator
) -> Iterator[str]:
    """Where players find their own pairs, an example would give an answer away."""
    deck = variant.deck
    if variant.manual_pairs:
        yield translator.gettext("Two cards that belong together make a pair.")
    else:
        examples = translator.clauses(map(translator.listed, pairs[:_EXAMPLES]))
        yield translator.gettext(
            "Two cards that belong together make a pair, like {pairs}.", pairs=examples
        )
    if deck.sides and variant.manual_pairs:
        yield translator.gettext(
            "Some cards go with more than one other card. But two questions are never a pair, and "
            "nor are two answers."
        )
    elif deck.sides:
        yield translator.gettext(
            "Some cards go with more than one other card. But {pair} are not a pair.",
            pair=translator.listed(_two_of_one_side(deck)),
        )
    elif any(len(set(kind)) < len(kind) for kind in deck.kinds):
        yield translator.gettext("Two cards that look the same make a pair.")


def _two_of_one_side(deck: DeckIndex) -> tuple[Card, Card]:
    """Two cards with the same partners, and with different faces if there are any."""
    neighbours = (two for kind in deck.kinds for two in pairwise(kind) if not deck.is_pair(*two))
    return min(neighbours, key=lambda two: two[0] == two[1])


def _pairs_by(kinds: tuple[tuple[Card, ...], ...], key: Callable[[Card], Hashable]) -> bool:
    """Whether two cards pair exactly when this key is the same for both."""
    keys = [set(map(key, kind)) for kind in kinds]
    return sum(map(len, keys)) == len(set().union(*keys)) == len(kinds)


def _odd_cards(variant: Variant, translator: Translator) -> Iterator[str]:
    deck = variant.deck
    kinds = [
        [card for card in deck.kinds[kind] if deck.may_be_odd[card]] for kind in deck.odd_kinds
    ]
    lone = [odd[0] for odd in kinds if len(odd) == 1]
    if len(lone) == 1:
        yield translator.gettext("One card has no partner: {card}.", card=lone[0])
    elif lone:
        yield translator.gettext("Two cards have no partner: {pair}.", pair=translator.listed(lone))
    for odd in (odd for odd in kinds if len(odd) > 1):
        if variant.manual_pairs and len({card.rank for card in odd}) > 1:  # They are answers too.
            yield translator.gettext("One card will be left with no partner.")
            continue
        cards = translator.series(dict.fromkeys(odd) if len(odd) > 2 * _EXAMPLES else odd)
        yield translator.gettext("One of these will be left with no partner: {cards}.", cards=cards)
    if variant.secret_card and kinds:
        yield translator.gettext(
            "Another card is hidden before the deal. So a second card has no partner, and nobody "
            "knows which."
        )
    elif variant.secret_card:
        yield translator.gettext(
            "One card is hidden before the deal, so nobody knows which card has no partner."
        )
