"""Save a round in the middle of an offer, resume it, and review it draw by draw."""

import tempfile
from pathlib import Path

import oldmaid
from oldmaid import records

game = oldmaid.deal(["Ana", "Ben"], seed=7)
game.draw()
game.offer(oldmaid.Offer(raised=game.hand("Ben")[0]))

with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "round.json")
    records.save(game, path)
    resumed = records.load(path, oldmaid.Round)

print("Saved:  ", game.turn(), "->", oldmaid.play(game))
print("Resumed:", resumed.turn(), "->", oldmaid.play(resumed))

for position in records.replay(resumed):
    if isinstance(move := position.history[-1], oldmaid.Draw):
        print(position.view().card_counts, move.describe())
