"""Shuffle time: once in a round, each player may call for a die that moves all the hands round."""

import random

import oldmaid
from oldmaid import Round, View
from oldmaid.bots import Bluffer, Wary
from oldmaid.languages import Narrator


def shuffle_time(game: Round, caller: str, called: set[str], roll: int) -> None:
    """Move each hand to the left as far as the roll says, passing over those who are out."""
    holders = [name for name in game.players if game.hand(name)]
    if game.is_over() or caller in called or caller not in holders:
        raise ValueError(f"{caller} cannot call for the die")
    places = 1 + (roll - 1) % (len(holders) - 1)  # Never a whole lap.
    takers = holders[places:] + holders[:places]
    game.pass_hands(dict(zip(holders, takers, strict=True)))
    called.add(caller)


def wants_to_call(view: View) -> bool:
    """Everyone here calls when they are down to three cards, and one is a queen."""
    return len(view.hand) <= 3 and any(map(view.variant.may_be_odd, view.hand))


def play_a_round(die: random.Random) -> None:
    game = oldmaid.deal(["Ana", "Ben", "Cem", "Dee"], seed=7)
    called: set[str] = set()
    while not game.is_over():
        drawer = game.turn().drawer
        if drawer not in called and wants_to_call(game.view(drawer)):
            shuffle_time(game, drawer, called, die.randint(1, 6))
            print(f"{drawer} calls for the die. {game.history[-1]}")
        game.draw()
    print(game.outcome())


def play_at_a_table(die: random.Random) -> None:
    """Ana plays against two bots. Her news shows each new hand of hers, and nobody else's."""
    match = oldmaid.Match(["Ana", "Robo", "Rita"], seed=7)
    table = oldmaid.Table(match, bots={"Robo": Bluffer(1), "Rita": Wary(2)})
    called: dict[int, set[str]] = {}  # By round. A host that saves the table saves this beside it.
    while table.advance():
        this_round = called.setdefault(len(match.played), set())
        if "Ana" not in this_round and wants_to_call(table.view("Ana")):
            shuffle_time(match.next_round(), "Ana", this_round, die.randint(1, 6))
        else:
            table.step("Ana")  # A real host would wait for her move.
    say = Narrator(you="Ana")
    for item in table.news("Ana"):
        if isinstance(item, oldmaid.Passed | oldmaid.Outcome):
            print(say(item))


if __name__ == "__main__":
    play_a_round(random.Random(7))
    print()
    play_at_a_table(random.Random(7))
