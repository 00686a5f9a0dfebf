"""Play a round of each built-in variant, and of one mixed from their options."""

import oldmaid
from oldmaid import Direction

house_rules = oldmaid.BLACK_PETER.replace(
    name="House rules", direction=Direction.RIGHT, holder_wins=True, forfeit="washing up"
)

for variant in (*oldmaid.VARIANTS, house_rules):
    game = oldmaid.deal(["Ana", "Ben", "Cem", "Dee"], variant, seed=7)
    print(f"{variant}: {len(variant.deck.cards)} cards, {game.turn()}")
    print(f"    {oldmaid.play(game)}")
