"""Play a match of Old Maid against bots. Stop at any time; the same command resumes it."""

import argparse
import re
import sys
from collections import Counter
from pathlib import Path

import oldmaid
from oldmaid import (
    Card,
    ChoosingPlayer,
    Offer,
    PairingPlayer,
    Table,
    View,
    odds,
    records,
    wire,
)
from oldmaid.bots import Baiter, Bluffer, Gullible, Learner, Wary
from oldmaid.languages import Narrator

from support import table_setup as setup
from support.numbered_hand import NumberedHand, narrow
from support.seeds import bot_seeds
from support.typed_pairs import read_playing_cards, simplified

LONGEST_ANSWER = 4000  # Characters: enough for all the pairs of any hand, by number.
HINT_SAMPLES = 64  # Few, as the player is waiting. The standard error is 0.4 / √64, or 5%.
BOTS = {
    "Bluffing Bea": Bluffer,
    "Baiting Bob": Baiter,
    "Learning Lou": Learner,
    "Gullible Gus": Gullible,
    "Wary Wanda": Wary,
    "Bluffing Bo": Bluffer,
    "Learning Liv": Learner,
}


class Person(PairingPlayer, ChoosingPlayer):
    def __init__(self, say: Narrator, prompts: dict[str, str]) -> None:
        self.say, self.prompts = say, prompts

    def lay_pairs(self, view: View) -> list[tuple[Card, Card]]:
        """Gather pairs, over as many lines as the player likes, until an empty line."""
        hand = self.show_hand(view)
        first_prompt = self.prompts["ask_pairs" if hand.has_suits else "ask_numbers"]
        pairs: list[tuple[Card, Card]] = []
        while answer := self.ask(view, self.prompts["ask_more_pairs"] if pairs else first_prompt):
            if narrow(answer) in ("-", "ー"):  # A Japanese keyboard's dash.
                pairs = pairs[:-1]
            else:
                try:
                    typed = self.read_cards(answer, view, hand, cards_left(view, pairs))
                    pairs = list(
                        view.check_lay([*pairs, *zip(typed[::2], typed[1::2], strict=True)])
                    )
                except setup.UsageError as error:
                    print(error)
                except oldmaid.IllegalMoveError as error:
                    print(self.say(error))
            if pairs:
                print(self.prompts["pairs_chosen"].format(pairs=hand.show_pairs(pairs)))
            if left := cards_left(view, pairs):
                print(self.prompts["cards_left"].format(cards=hand.show(left)))
        return pairs

    def read_cards(self, text: str, view: View, hand: NumberedHand, left: list[Card]) -> list[Card]:
        """An even number of cards, by their numbers or, for playing cards, by their names."""
        by_number = hand.read(text, self.prompts["joining_words"].split())
        by_name = read_playing_cards(text, view.variant, self.prompts) if hand.has_suits else []
        named = by_name or by_number
        if not named or len(named) % 2:
            raise setup.UsageError(self.prompts["type_pairs" if hand.has_suits else "type_numbers"])
        cards = [each for each in named if isinstance(each, Card)]
        for place, rank in enumerate(named):
            if isinstance(rank, str):  # A rank alone means a card of that rank in the hand.
                spare = list(Counter(card for card in left if card.rank == rank) - Counter(cards))
                if not spare:
                    raise setup.UsageError(self.prompts["too_few"].format(rank=rank))
                cards.insert(place, spare[0])
        return cards

    def choose(self, view: View) -> str | None:
        print(f"\n{self.say(view)}")
        # Players are numbered by seat, so that a number means the same player all through a round.
        choices = {
            seat: name for seat, name in enumerate(view.players) if name in view.turn().choices
        }
        menu = ", ".join(f"{seat} {name}" for seat, name in choices.items())
        while answer := self.ask(view, self.prompts["ask_choose"].format(players=menu)):
            names = players_meant(answer, choices)
            if len(names) == 1:
                return names[0]
            print(self.prompts["ambiguous_name" if names else "type_player"])
        return None

    def offer(self, view: View) -> Offer | None:
        if len(view.hand) == 1:
            return None  # There is no choice of which to raise.
        hand = self.show_hand(view)
        while answer := self.ask(view, self.prompts["ask_raise"]):
            by_number = hand.read(answer)
            try:
                offer = Offer(raised=by_number[0] if len(by_number) == 1 else answer)
                view.check_offer(offer)
            except (oldmaid.CardError, oldmaid.IllegalMoveError):
                print(self.prompts["type_card"].format(cards=hand.show(view.hand)))
            else:
                return offer
        return None

    def draw(self, view: View) -> int | None:
        print(f"\n{self.say(view)}")
        turn = view.turn()
        if turn.raised_at is not None:
            print(self.prompts["raised"].format(number=turn.raised_at + 1))
        while answer := self.ask(view, self.prompts["ask_draw"].format(size=turn.size)):
            if answer.isdecimal() and len(answer) < 4 and 1 <= int(answer) <= turn.size:
                return int(answer) - 1
            print(self.prompts["type_number"].format(size=turn.size))
        return None

    def show_hand(self, view: View) -> NumberedHand:
        hand = NumberedHand(view, self.say)
        print(f"\n{self.say(view)}")
        print(self.prompts["numbers"].format(cards=hand.show(view.hand)))
        return hand

    def ask(self, view: View, prompt: str) -> str:
        while True:
            answer = input(f"{prompt} ").strip()
            if len(answer) > LONGEST_ANSWER:
                print(self.prompts["too_long"])
            elif narrow(answer) == "?":
                self.hint(view)
            else:
                return answer

    def hint(self, view: View) -> None:
        if view.variant.manual_pairs:
            print(self.prompts["no_hint_by_hand"])
            return
        try:
            chances = odds.who_holds(view, samples=HINT_SAMPLES)
        except (oldmaid.LimitError, oldmaid.SetupError):
            print(self.prompts["no_hint"])
            return
        print(self.prompts["hint"])
        for name, chance in chances.items():
            print(f"{rounded(chance):>6}  {name}")


def rounded(chance: float) -> str:
    """A chance to the nearest 10%, but 0% or 100% only if it is certain."""
    if 0 < chance < 0.1:
        return "<10%"
    if 0.9 < chance < 1:
        return ">90%"
    return f"{round(chance, 1):.0%}"


def cards_left(view: View, pairs: list[tuple[Card, Card]]) -> list[Card]:
    """The hand without these pairs. True pairs come first, so "6 6" means the sixes that match."""
    left = Counter(view.hand) - Counter(card for pair in pairs for card in pair)
    matching = {card for pair in view.true_pairs() for card in pair}
    return sorted(left.elements(), key=lambda card: card not in matching)


def players_meant(answer: str, choices: dict[int, str]) -> list[str]:
    """Those whose number or name fits the answer, as with "2", "bob" or "2 Baiting Bob"."""
    typed = words_of(answer)
    return [name for seat, name in choices.items() if typed and typed <= words_of(f"{seat} {name}")]


def words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", simplified(text)))


def open_table(args: argparse.Namespace, prompts: dict[str, str]) -> Table:
    if args.save.exists():
        try:
            table = records.load(args.save, Table)
        except oldmaid.RecordError as error:
            raise setup.UsageError(f"{error}\n{prompts['cannot_resume']}") from None
        flags: dict[str, tuple[object, object]] = {
            "--name": (args.name, table.match.players[0]),
            "--bots": (args.bots, len(table.match.players) - 1),
            "--seed": (args.seed, table.match.seed),
        }
        setup.check_same_table(args.save, table.match, args, flags)
        print(prompts["resuming"].format(path=args.save))
    else:
        names = ["Player" if args.name is None else args.name, *list(BOTS)[: args.bots or 2]]
        # A list is called after its file, which still fits if the language is changed.
        list_name = args.deck and args.deck.stem[:100]
        table = Table(setup.new_match(names, oldmaid.CLASSIC, args, list_name=list_name))
    if not table.bots:  # It is new, or the save holds only a match.
        seeds = bot_seeds(args.seed)
        for name in table.match.players[1:]:
            table.seat(name, BOTS.get(name, Bluffer)(next(seeds)))
    return table


def play_match(table: Table, args: argparse.Namespace, prompts: dict[str, str]) -> None:
    match, me = table.match, table.match.players[0]
    say = Narrator(args.language, you=me)
    person = Person(say, prompts)
    print(f"=== {prompts['how_to_play']} ===\n{say.rules(match.variant)}")
    while True:
        print(f"\n=== {prompts['round'].format(number=match.to_dict()['round'])} ===")
        told = 0
        while table.advance(deal=False):
            records.save(table, args.save)
            told = tell_news(table.view(me), told, say)
            table.apply(wire.ask(person, table.view(me)), by=me)
        tell_news(table.view(me), told, say)
        print(f"\n{say(table.view(me).outcome())}\n\n{say(match)}")
        if match.is_over():
            break
        match.next_round()
    args.save.unlink(missing_ok=True)


def tell_news(view: View, told: int, say: Narrator) -> int:
    """Print the events from `told` on, and return how many there are in all."""
    for event in view.history[told:]:
        if not isinstance(event, oldmaid.Chosen | oldmaid.Offered):  # The draw says enough.
            print(f"  {say(event)}")
    return len(view.history)


def main() -> None:
    setup.survive_any_terminal()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--name", help="yours; by default, Player")
    parser.add_argument("--bots", type=int, choices=range(1, 8), help="by default, 2")
    setup.add_flags(parser)
    parser.add_argument("--save", type=Path, default=Path("oldmaid-terminal.json"), help="a file")
    args = parser.parse_args()
    try:
        prompts = setup.load_prompts("terminal", args.language)
        table = open_table(args, prompts)
        try:
            play_match(table, args, prompts)
        except (KeyboardInterrupt, EOFError):
            records.save(table, args.save)
            print("\n" + prompts["saved"].format(path=args.save))
    except (setup.UsageError, oldmaid.OldMaidError, OSError) as error:
        sys.exit(f"Sorry: {error}")


if __name__ == "__main__":
    main()
