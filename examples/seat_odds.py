"""Chart each seat's chance of losing, for 2 to 8 players.

Needs: pip install '.[odds]' matplotlib
"""

import argparse

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import oldmaid
from oldmaid import odds

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("output", nargs="?", default="seat-odds.png")
parser.add_argument("--games", type=int, default=2_000_000, help="for each size of table")
args = parser.parse_args()

sizes = range(2, 9)
figure = Figure(figsize=(9, 5.2), layout="constrained")
rows = figure.subfigures(2)
panels = [
    *rows[0].subplots(1, 4, sharey=True, width_ratios=sizes[:4]),
    *rows[1].subplots(1, 3, sharey=True, width_ratios=sizes[4:]),
]
for size, panel in zip(sizes, panels, strict=True):
    seats = ["D", *map(str, range(2, size + 1))]
    result = odds.simulate(seats, oldmaid.CLASSIC, games=args.games, seed=1)
    chances = list(result.loses.values())
    print(f"{size} players:", *(f"{chance:6.1%}" for chance in chances), f"±{result.margin:.2%}")
    colours = ["#c8553d" if chance > 1 / size else "#3d7ea6" for chance in chances]
    panel.axhline(1 / size, color="#999", linestyle=":", zorder=0)
    panel.bar_label(
        panel.bar(seats, chances, color=colours), fmt="{:.0%}", label_type="center", color="white"
    )
    panel.set(title=f"{size} players", ylim=(0, 0.55 if size < 6 else 0.3))
    panel.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    panel.spines[["top", "right"]].set_visible(False)

figure.suptitle("Chance of losing a round of Classic, by seat", weight="bold")
figure.supxlabel("Seats in the order of play; D deals. The dotted line is a fair share.", size=10)
figure.savefig(args.output, dpi=130)
