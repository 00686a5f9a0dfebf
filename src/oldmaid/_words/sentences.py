"""Every sentence about a round: its events, its turn, its outcome and the table.

Each case has a whole sentence of its own, as other languages order and inflect the parts in their
own ways. A sentence names every card that it is given, so hide cards before you word them.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from .._base.cards import Card, is_playing_card
from .._base.text import columns, looks_of
from .names import forfeit_text, title_text, variant_name
from .translator import N_, Translator

if TYPE_CHECKING:
    from .._values.events import Chosen, Dealt, Draw, Offered, PairsLaid, Passed
    from .._values.outcome import Outcome
    from .._values.turn import Turn
    from .._values.views import View

# Short phrases


def cards_text(count: int, translator: Translator) -> str:
    return translator.ngettext("{count} card", "{count} cards", count)


def pairs_text(count: int, translator: Translator) -> str:
    return translator.ngettext("{count} pair", "{count} pairs", count)


def hand_text(cards: Sequence[Card], translator: Translator) -> str:
    """Playing cards are told apart by spaces alone, and any others by commas."""
    if all(map(is_playing_card, cards)):
        return " ".join(map(translator.text, cards))
    return translator.series(cards)


def seat_name(name: str, reader: str | None, translator: Translator) -> str:
    return translator.gettext("{player} (you)", player=name) if name == reader else name


# Events

# By whether the raised card was taken, what is known of it, and whether it paired. Each row is
# for an onlooker, for the drawer and for the offerer.
_DRAWS = {
    ("plain", "unseen", False): (
        N_("{drawer} draws from {offerer}"),
        N_("You draw from {offerer}"),
        N_("{drawer} draws from you"),
    ),
    ("plain", "unseen", True): (
        N_("{drawer} draws from {offerer} and lays down a pair"),
        N_("You draw from {offerer} and lay down a pair"),
        N_("{drawer} draws from you and lays down a pair"),
    ),
    ("plain", "card", False): (
        N_("{drawer} draws {card} from {offerer}"),
        N_("You draw {card} from {offerer}"),
        N_("{drawer} draws {card} from you"),
    ),
    ("plain", "card", True): (
        N_("{drawer} draws {card} from {offerer} and lays down a pair"),
        N_("You draw {card} from {offerer} and lay down a pair"),
        N_("{drawer} draws {card} from you and lays down a pair"),
    ),
    ("plain", "both", True): (
        N_("{drawer} draws {card} from {offerer} and pairs it with {partner}"),
        N_("You draw {card} from {offerer} and pair it with {partner}"),
        N_("{drawer} draws {card} from you and pairs it with {partner}"),
    ),
    ("raised", "unseen", False): (
        N_("{drawer} draws the raised card from {offerer}"),
        N_("You draw the raised card from {offerer}"),
        N_("{drawer} draws the raised card from you"),
    ),
    ("raised", "unseen", True): (
        N_("{drawer} draws the raised card from {offerer} and lays down a pair"),
        N_("You draw the raised card from {offerer} and lay down a pair"),
        N_("{drawer} draws the raised card from you and lays down a pair"),
    ),
    ("raised", "card", False): (
        N_("{drawer} draws the raised {card} from {offerer}"),
        N_("You draw the raised {card} from {offerer}"),
        N_("{drawer} draws the raised {card} from you"),
    ),
    ("raised", "card", True): (
        N_("{drawer} draws the raised {card} from {offerer} and lays down a pair"),
        N_("You draw the raised {card} from {offerer} and lay down a pair"),
        N_("{drawer} draws the raised {card} from you and lays down a pair"),
    ),
    ("raised", "both", True): (
        N_("{drawer} draws the raised {card} from {offerer} and pairs it with {partner}"),
        N_("You draw the raised {card} from {offerer} and pair it with {partner}"),
        N_("{drawer} draws the raised {card} from you and pairs it with {partner}"),
    ),
}


def dealt_text(event: "Dealt", translator: Translator) -> str:
    if event.player == translator.you:
        text = translator.ngettext(
            "You are dealt {count} card", "You are dealt {count} cards", event.count
        )
    else:
        text = translator.ngettext(
            "{player} is dealt {count} card",
            "{player} is dealt {count} cards",
            event.count,
            player=event.player,
        )
    return _showing(text, hand_text(event.cards or (), translator), translator)


def laid_text(event: "PairsLaid", translator: Translator) -> str:
    if not event.count:
        yours, theirs = N_("You lay down no pairs"), N_("{player} lays down no pairs")
        message = yours if event.player == translator.you else theirs
        text = translator.gettext(message, player=event.player)
    elif event.player == translator.you:
        text = translator.ngettext(
            "You lay down {count} pair", "You lay down {count} pairs", event.count
        )
    else:
        text = translator.ngettext(
            "{player} lays down {count} pair",
            "{player} lays down {count} pairs",
            event.count,
            player=event.player,
        )
    pairs = translator.series(translator.listed(pair) for pair in event.pairs or () if pair)
    return translator.clauses([_showing(text, pairs, translator), *_out(event.out, translator)])


def chosen_text(event: "Chosen", translator: Translator) -> str:
    message = {
        event.drawer: N_("You choose to draw from {offerer}"),
        event.offerer: N_("{drawer} chooses to draw from you"),
    }.get(translator.you or "", N_("{drawer} chooses to draw from {offerer}"))
    return translator.gettext(message, drawer=event.drawer, offerer=event.offerer)


def offered_text(event: "Offered", translator: Translator) -> str:
    size, names = event.size, {"offerer": event.offerer, "drawer": event.drawer}
    if event.offerer == translator.you:
        text = translator.ngettext(
            "You offer {count} card to {drawer}",
            "You offer {count} cards to {drawer}",
            size,
            **names,
        )
    elif event.drawer == translator.you:
        text = translator.ngettext(
            "{offerer} offers you {count} card", "{offerer} offers you {count} cards", size, **names
        )
    else:
        text = translator.ngettext(
            "{offerer} offers {count} card to {drawer}",
            "{offerer} offers {count} cards to {drawer}",
            size,
            **names,
        )
    if event.order:
        text = translator.gettext(
            "{sentence} ({cards})", sentence=text, cards=hand_text(event.order, translator)
        )
    if event.raised_at is None:
        return text
    if event.raised:
        return translator.gettext(
            "{sentence}, with {card} raised", sentence=text, card=event.raised
        )
    return _with_one_raised(text, translator)


def _with_one_raised(sentence: str, translator: Translator) -> str:
    # Translators: the first part is a whole sentence, so this may be a second one.
    return translator.gettext("{sentence}, with one raised", sentence=sentence)


def draw_text(event: "Draw", translator: Translator) -> str:
    taken = "raised" if event.position == event.raised_at else "plain"
    known = "unseen" if not event.card else "both" if event.partner else "card"
    to_onlooker, to_drawer, to_offerer = _DRAWS[taken, known, bool(event.paired or event.partner)]
    message = {event.drawer: to_drawer, event.offerer: to_offerer}.get(
        translator.you or "", to_onlooker
    )
    text = translator.gettext(
        message, drawer=event.drawer, offerer=event.offerer, card=event.card, partner=event.partner
    )
    return translator.clauses([text, *_out(event.out, translator)])


def passed_text(event: "Passed", translator: Translator) -> str:
    clauses = [_hands_moved(event.to, translator)]
    yours, theirs = N_("you now have {cards}"), N_("{player} now has {cards}")
    for name, hand in event.hands.items():
        if hand and event.to.get(name) != name:
            message = yours if name == translator.you else theirs
            clauses.append(
                translator.gettext(message, player=name, cards=hand_text(hand, translator))
            )
    return translator.clauses(clauses)


def _hands_moved(to: Mapping[str, str], translator: Translator) -> str:
    """Where each hand went. If many moved equally far round, one stands for them all."""
    moves = {}
    for giver, taker in to.items():
        if giver != taker:
            # Translators: one hand's move, in a list of them.
            message = {giver: N_("yours to {taker}"), taker: N_("{giver}'s to you")}.get(
                translator.you or "", N_("{giver}'s to {taker}")
            )
            moves[giver] = translator.gettext(message, giver=giver, taker=taker)
    givers = list(moves)
    if not givers:
        return translator.gettext("Every hand stays where it is")
    distances = {(givers.index(to[name]) - seat) % len(givers) for seat, name in enumerate(givers)}
    if len(givers) > 3 and len(distances) == 1:
        move = moves.get(translator.you or "", moves[givers[0]])
        return translator.gettext(
            "{count} hands move round: {move}, and so on", count=len(givers), move=move
        )
    return translator.gettext(
        "Hands change places: {moves}", moves=translator.series(moves.values())
    )


def _showing(sentence: str, cards: str, translator: Translator) -> str:
    return (
        translator.gettext("{sentence}: {cards}", sentence=sentence, cards=cards)
        if cards
        else sentence
    )


def _out(players: tuple[str, ...], translator: Translator) -> list[str]:
    # Translators: this is bad news where the holder wins, and is not about leaving a match.
    clauses = [translator.gettext("you have no cards left")] if translator.you in players else []
    if others := [name for name in players if name != translator.you]:
        names = translator.listed(others)
        clauses.append(
            translator.ngettext(
                "{players} has no cards left",
                "{players} have no cards left",
                len(others),
                players=names,
            )
        )
    return clauses


# The turn


def turn_text(turn: "Turn", translator: Translator) -> str:
    if translator.you in turn.laying:
        return translator.gettext("Your turn to lay down your pairs")
    if turn.laying:
        return translator.ngettext(
            "Waiting for {players} to lay down pairs",
            "Waiting for {players} to lay down their pairs",
            len(turn.laying),
            players=translator.listed(turn.laying),
        )
    if turn.choices and turn.drawer == translator.you:
        return translator.gettext("Your turn to choose whom to draw from")
    if turn.choices:
        return translator.gettext("{drawer} to choose whom to draw from", drawer=turn.drawer)
    size, names = turn.size, {"offerer": turn.offerer, "drawer": turn.drawer}
    if turn.drawer == translator.you:
        text = translator.ngettext(
            "Your turn to draw from {offerer}'s {count} card",
            "Your turn to draw from {offerer}'s {count} cards",
            size,
            **names,
        )
    elif turn.offerer == translator.you:
        text = translator.ngettext(
            "{drawer} to draw from your {count} card",
            "{drawer} to draw from your {count} cards",
            size,
            **names,
        )
    else:
        text = translator.ngettext(
            "{drawer} to draw from {offerer}'s {count} card",
            "{drawer} to draw from {offerer}'s {count} cards",
            size,
            **names,
        )
    return text if turn.raised_at is None else _with_one_raised(text, translator)


def button_texts(answers: Sequence[Any], view: "View", translator: Translator) -> list[str]:
    """Words for each answer that a viewer could give. If two look alike, all get a number."""
    texts = [_button(answer, view, translator) for answer in answers]
    if len(set(map(looks_of, texts))) < len(texts):
        return [f"{number}. {text}" for number, text in enumerate(texts, 1)]
    return texts


def _button(answer: Any, view: "View", translator: Translator) -> str:
    action = view.turn().action
    if action == "lay":  # It does not say which, or how many, as finding them is the game.
        return translator.gettext("Lay down my pairs")
    if action == "choose":
        cards = cards_text(view.card_counts[answer], translator)
        return translator.gettext("Draw from {offerer} ({cards})", offerer=answer, cards=cards)
    if action == "draw":
        is_raised = answer == view.turn().raised_at
        message = N_("Take card {number} (raised)") if is_raised else N_("Take card {number}")
        return translator.gettext(message, number=answer + 1)
    if answer.raised is None:
        return translator.gettext("Do not raise a card")
    return translator.gettext("Raise {card}", card=answer.raised)


# The outcome


def outcome_text(outcome: "Outcome", translator: Translator) -> str:
    you, told = translator.you, False  # Whether the reader has been told how they did.
    if outcome.offenders and outcome.holder is None:
        clauses = [*_losers(outcome, translator), *_false_pairs(outcome, translator)]
        told = you in outcome.losers
    elif outcome.decided_by is not None:
        clauses = [*_winners(outcome, translator), *_left_with(outcome, translator)]
        told = you in outcome.winners
    elif outcome.holder is None:
        won = _winners(outcome, translator) if outcome.winners else []
        lost = _losers(outcome, translator) if outcome.losers or not won else []
        clauses, told = lost + won if you in outcome.losers else won + lost, True
    else:
        clauses = [_holder(outcome, outcome.holder, translator)]
        told = you == outcome.holder and you in outcome.winners
    if missed := outcome.missed_pairs:
        clauses.append(
            translator.ngettext("{count} pair was missed", "{count} pairs were missed", missed)
        )
    if outcome.secret_card:
        clauses.append(translator.gettext("the secret card was {card}", card=outcome.secret_card))
    if outcome.forfeit:
        forfeit = forfeit_text(outcome.forfeit, translator)
        clauses.append(translator.gettext("the forfeit is {forfeit}", forfeit=forfeit))
    if you in outcome.losers and not told:
        clauses.append(translator.gettext("you lose"))
    elif you in outcome.winners and not told:
        clauses.append(translator.gettext("you win"))
    return translator.clauses(clauses)


def _winners(outcome: "Outcome", translator: Translator) -> list[str]:
    others = [name for name in outcome.winners if name != translator.you]
    if not others:
        return [translator.gettext(N_("You win") if outcome.winners else N_("Nobody wins"))]
    names = translator.listed(others)
    if translator.you in outcome.winners:
        return [translator.gettext("You share the win with {players}", players=names)]
    return [translator.ngettext("{players} wins", "{players} win", len(others), players=names)]


def _left_with(outcome: "Outcome", translator: Translator) -> list[str]:
    """The last cards, without the holder's title, which would say that they had lost."""
    yours, theirs = N_("you are left with {cards}"), N_("{player} is left with {cards}")
    return [
        translator.gettext(
            yours if name == translator.you else theirs, player=name, cards=translator.listed(cards)
        )
        for name, cards in outcome.odd_cards.items()
        if cards
    ]


def _holder(outcome: "Outcome", holder: str, translator: Translator) -> str:
    if holder in outcome.winners:
        yours, theirs = N_("You win as {title}"), N_("{player} wins as {title}")
    else:
        yours, theirs = N_("You are {title}"), N_("{player} is {title}")
    title = title_text(outcome.holder_title, translator)
    text = translator.gettext(
        yours if holder == translator.you else theirs, player=holder, title=title
    )
    if cards := outcome.odd_cards.get(holder):
        return translator.gettext(
            "{sentence}, holding {cards}", sentence=text, cards=translator.listed(cards)
        )
    return text


def _losers(outcome: "Outcome", translator: Translator) -> list[str]:
    clauses = []
    if translator.you in outcome.losers:
        cause = N_("You lose for laying a false pair") if outcome.offenders else N_("You lose")
        clauses.append(translator.gettext(cause))
    if others := [name for name in outcome.losers if name != translator.you]:
        count, names = len(others), translator.listed(others)
        if outcome.offenders:
            text = translator.ngettext(
                "{players} loses for laying a false pair",
                "{players} lose for laying a false pair",
                count,
                players=names,
            )
        else:
            text = translator.ngettext("{players} loses", "{players} lose", count, players=names)
        clauses.append(text)
    return clauses or [translator.gettext("Nobody loses")]


def _false_pairs(outcome: "Outcome", translator: Translator) -> list[str]:
    yours, theirs = N_("you laid {first} with {second}"), N_("{player} laid {first} with {second}")
    return [
        translator.gettext(
            yours if name == translator.you else theirs, player=name, first=first, second=second
        )
        for name, pairs in outcome.false_pairs.items()
        for first, second in pairs
    ]


# The table


def status_text(view: "View", translator: Translator) -> str:
    return (
        outcome_text(view.outcome(), translator)
        if view.is_over()
        else turn_text(view.turn(), translator)
    )


def view_text(
    view: "View", laid: Sequence[Sequence[Card]], reader: str | None, translator: Translator
) -> str:
    """The table, with the pairs laid face up. It has the hand only if that is the reader's."""
    variant = variant_name(view.variant.name, translator)
    lines = [
        translator.gettext("{variant}, dealt by {dealer}", variant=variant, dealer=view.dealer)
    ]
    lines += [
        f"  {row}"
        for row in columns(_seat(view, name, reader, translator) for name in view.players)
    ]
    return "\n".join(
        [*lines, *known_cards(view, laid, reader, translator), status_text(view, translator)]
    )


def known_cards(
    view: "View", laid: Sequence[Sequence[Card]], reader: str | None, translator: Translator
) -> list[str]:
    lines = []
    if view.variant.face_up and laid:
        if all(is_playing_card(card) for pair in laid for card in pair):
            cards = " ".join("+".join(map(translator.text, pair)) for pair in laid)
        else:  # A face may be a sum, with a plus sign of its own.
            cards = translator.clauses(translator.listed(pair) for pair in laid)
        lines.append(translator.gettext("Pairs on the table: {cards}", cards=cards))
    if view.hand and view.player == reader:
        lines.append(
            translator.gettext("Your hand: {cards}", cards=hand_text(view.hand, translator))
        )
    return lines


def _seat(view: "View", name: str, reader: str | None, translator: Translator) -> tuple[str, ...]:
    count = view.card_counts[name]
    if view.is_over():
        fan = hand_text(view.outcome().odd_cards.get(name, ()), translator)
    else:
        raised_at = view.turn().raised_at if view.turn().offerer == name else None
        fan = "".join("^" if position == raised_at else "#" for position in range(count))
    return (
        seat_name(name, reader, translator),
        pairs_text(view.pair_counts[name], translator),
        cards_text(count, translator) if count else translator.gettext("no cards"),
        fan,
    )
