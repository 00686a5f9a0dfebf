"""Train a tabular learner against Gullible, who takes whatever is raised.

Needs: pip install '.[pettingzoo]'
"""

import random
from collections import defaultdict

import oldmaid
from oldmaid.bots import Gullible
from oldmaid.pettingzoo import env

variant = oldmaid.Variant("Pets", oldmaid.TwinDeck(["cat", "dog", "owl", "fox"]))
table = env(["Learner", "Gullible"], variant)
opponent, rng = Gullible(), random.Random(1)

# The value of an action in a state: the mean reward of the episodes in which it was taken.
value: dict[tuple[bytes, int], float] = defaultdict(float)
tries: dict[tuple[bytes, int], int] = defaultdict(int)


def episode(explore: float, learn: bool) -> bool:
    """Play one round. Returns whether the learner won."""
    table.reset(seed=rng.getrandbits(64))
    taken, result = set(), 0.0
    for agent in table.agent_iter():
        seen, reward, terminated, truncated, _ = table.last()
        if terminated or truncated:
            result = reward if agent == "Learner" else result
            table.step(None)
        elif agent == "Gullible":
            table.step(table.ask(opponent))
        else:
            assert seen is not None
            state, legal = seen["observation"].tobytes(), seen["action_mask"].nonzero()[0].tolist()
            best = max(legal, key=lambda action: value[state, action])
            action = rng.choice(legal) if rng.random() < explore else best
            taken.add((state, action))
            table.step(action)
    for choice in taken if learn else ():
        tries[choice] += 1
        value[choice] += (result - value[choice]) / tries[choice]
    return result > 0


for trained in range(1001):
    if trained in (0, 30, 100, 300, 1000):
        wins = sum(episode(explore=0, learn=False) for _ in range(500))
        print(f"After {trained:4} episodes the learner wins {wins / 500:.0%}")
    episode(explore=0.3, learn=True)
