"""A deck of one's own, in which a sum pairs with its answer. It inherits nothing."""

import oldmaid
from oldmaid import Card


class TimesTable:
    def __init__(self, table: int) -> None:
        self.values = {Card("?"): 0}
        for factor in range(2, 10):
            self.values[Card(f"{factor}×{table}")] = factor * table
            self.values[Card(str(factor * table))] = factor * table

    @property
    def cards(self) -> list[Card]:
        return list(self.values)

    def pair_key(self, card: Card) -> int:
        return self.values[card]


sevens = oldmaid.Variant("Sevens", TimesTable(7), holder_title="Puzzler")
game = oldmaid.deal(["Ana", "Ben", "Cem"], sevens, seed=7)
while not game.is_over():
    print(game.draw().describe())
print(game.outcome())
