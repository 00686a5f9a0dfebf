"""Step through one round, a draw at a time."""

import oldmaid

game = oldmaid.deal(["Ana", "Ben", "Cem"], oldmaid.CLASSIC, seed=7)
print(game.view("Ana"), end="\n\n")

while not game.is_over():
    print(game.draw())

print()
print(game.outcome())
