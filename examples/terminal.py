"""Play a match of Old Maid against bots. Stop at any time; the same command resumes it."""

import argparse
import sys
from pathlib import Path

import oldmaid
from oldmaid import Match, Offer, Player, Variant, View, records
from oldmaid.bots import Baiter, Bluffer, Gullible, Learner, Wary

BOTS = {
    "Bluffing Bea": Bluffer,
    "Baiting Bob": Baiter,
    "Learning Lou": Learner,
    "Gullible Gus": Gullible,
    "Wary Wanda": Wary,
    "Bluffing Bo": Bluffer,
    "Learning Liv": Learner,
}


class Person(Player):
    def __init__(self) -> None:
        self.told = 0  # How much of this round's history has been printed.

    def catch_up(self, view: View) -> None:
        for event in view.history[self.told :]:
            if not isinstance(event, oldmaid.Offered):
                print(f"  {event.describe()}")
        self.told = len(view.history)

    def offer(self, view: View) -> Offer | None:
        print(f"\n{view}")
        while answer := input("Raise which card as bait? (Enter for none) ").strip():
            try:
                card = view.variant.card(answer)
            except oldmaid.CardError:
                card = None
            if card in view.hand:
                return Offer(raised=card)
            print("Type one of your cards:", ", ".join(card.code for card in view.hand))
        return None

    def draw(self, view: View) -> int | None:
        print(f"\n{view}")
        turn = view.turn()
        choices = {str(position + 1): position for position in range(turn.size)}
        bait = "" if turn.raised_at is None else f"; {turn.raised_at + 1} is raised"
        while answer := input(f"Take which card? (1-{turn.size}{bait}; Enter for any) ").strip():
            if answer in choices:
                return choices[answer]
            print(f"Type a number from 1 to {turn.size}.")
        return None


def open_match(args: argparse.Namespace) -> Match:
    if args.save.exists():
        print(f"Resuming the match in {args.save}. Delete that file to start a new one.")
        return records.load(args.save, Match)
    names = [args.name, *list(BOTS)[: args.bots]]
    return Match(names, Variant.named(args.variant), rounds=args.rounds, seed=args.seed)


def play_match(match: Match, path: Path) -> None:
    me, person = match.players[0], Person()
    players: dict[str, Player] = {me: person}
    for seat, name in enumerate(match.players[1:]):
        players[name] = BOTS.get(name, Bluffer)(match.seed ^ seat)
    while not match.is_over():
        game, person.told = match.next_round(), 0
        print(f"\n=== Round {len(match.played) + (not game.is_over())} ===")
        while not game.is_over():
            records.save(match, path)
            person.catch_up(game.view(me if me in game.players else None))
            oldmaid.step(game, players)
        person.catch_up(game.view(me if me in game.players else None))
        print(f"\n{game.outcome()}\n\n{match}")
    path.unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--name", default="Player")
    parser.add_argument("--bots", type=int, choices=range(1, 8), default=2)
    parser.add_argument("--variant", default="Classic", help=", ".join(map(str, oldmaid.VARIANTS)))
    parser.add_argument("--rounds", type=int, help="in a points match; by default one each")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--save", type=Path, default=Path("oldmaid-terminal.json"))
    args = parser.parse_args()
    try:
        match = open_match(args)
        try:
            play_match(match, args.save)
        except (KeyboardInterrupt, EOFError):
            records.save(match, args.save)
            print(f"\nSaved in {args.save}. Run the same command to carry on.")
    except (oldmaid.OldMaidError, OSError) as error:
        sys.exit(f"Sorry: {error}")


if __name__ == "__main__":
    main()
