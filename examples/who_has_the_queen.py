"""Plot, draw by draw, where one player believes the odd queen to be, against where she is.

Needs: pip install matplotlib
"""

import argparse

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

import oldmaid
from oldmaid import odds

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("output", nargs="?", default="who-has-the-queen.png")
parser.add_argument("--seed", type=int, default=23)
args = parser.parse_args()

viewer, names = "Ana", ["Ana", "Ben", "Cem", "Dee"]
game = oldmaid.deal(names, oldmaid.CLASSIC, seed=args.seed)
beliefs, truths = [], []
while True:
    beliefs.append(odds.who_holds(game.view(viewer)))
    truths.append([name for name in names if any(map(game.variant.may_be_odd, game.hand(name)))])
    print(*(f"{chance:4.0%}" for chance in beliefs[-1].values()), " truly:", *truths[-1])
    if game.is_over():
        break
    game.draw()

figure = Figure(figsize=(9, 5.2), layout="constrained")
panels = figure.subplots(len(names), sharex=True, sharey=True)
edges = [draw - 0.5 for draw in range(len(beliefs) + 1)]
for name, panel in zip(names, panels, strict=True):
    holds = [name in holders for holders in truths]
    chances = [belief[name] for belief in beliefs]
    panel.stairs(holds, edges, fill=True, color="#f6c9bd", label="holds a queen")
    panel.stairs(chances, edges, baseline=None, color="#1d4f73", lw=2, label=f"{viewer}'s odds")
    panel.set(ylabel=name, ylim=(-0.05, 1.05))
    panel.xaxis.set_major_locator(MaxNLocator(integer=True))
    panel.yaxis.set_major_formatter(PercentFormatter(1))
    panel.spines[["top", "right"]].set_visible(False)

panels[-1].set_xlabel("draws so far")
figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
figure.suptitle(f"Who has the queen? What {viewer} can work out, and the truth", weight="bold")
figure.savefig(args.output, dpi=130)
