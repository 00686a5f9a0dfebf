"""Chart each seat's chance of losing, for 2 to 8 players.

Needs: pip install '.[odds]' matplotlib
"""

import argparse

from matplotlib.figure import Figure

import oldmaid
from oldmaid import odds

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("output", nargs="?", default="seat-odds.png")
parser.add_argument("--games", type=int, default=2_000_000, help="for each size of table")
args = parser.parse_args()

sizes = range(2, 9)
figure = Figure(figsize=(9, 5.2), layout="constrained")
grid = figure.add_gridspec(2, 1, height_ratios=[55, 30])
panels = []
for row, in_row in enumerate([sizes[:4], sizes[4:]]):
    cells = grid[row].subgridspec(1, len(in_row), width_ratios=in_row)
    panels += [figure.add_subplot(cells[column]) for column in range(len(in_row))]

for size, panel in zip(sizes, panels, strict=True):
    seats = ["D", *map(str, range(2, size + 1))]
    result = odds.simulate(seats, oldmaid.CLASSIC, games=args.games, seed=1)
    chances = list(result.loses.values())
    print(f"{size} players:", *(f"{chance:6.1%}" for chance in chances), f"±{result.margin:.2%}")
    colours = ["#c8553d" if chance > 1 / size else "#3d7ea6" for chance in chances]
    panel.axhline(100 / size, color="#999", linestyle=":", zorder=0)
    bars = panel.bar(seats, [100 * chance for chance in chances], color=colours)
    panel.bar_label(bars, fmt="%.1f", label_type="center", color="white", size=9)
    panel.set(title=f"{size} players", ylim=(0, 55 if size < 6 else 30), yticks=[])
    panel.spines[["top", "left", "right"]].set_visible(False)

figure.suptitle("Chance of losing a round of Classic, by seat (%)", weight="bold")
figure.supxlabel("Seats in the order of play; D deals. The dotted line is a fair share.", size=10)
figure.savefig(args.output, dpi=130)
