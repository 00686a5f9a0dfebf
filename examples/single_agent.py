"""A single-agent Gymnasium environment, in which bots play the other seats.

Needs: pip install '.[pettingzoo]'
"""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from oldmaid import Player
from oldmaid.bots import Bluffer, Gullible
from oldmaid.pettingzoo import env

Observation = NDArray[np.float32]
AGENT = "Agent"
OPPONENTS = {"Gullible": Gullible, "Bluffer": Bluffer}


class AgainstBots(gymnasium.Env[Observation, np.int64]):
    def __init__(self) -> None:
        self.table = env([AGENT, *OPPONENTS])
        self.bots: dict[str, Player] = {}
        spaces = self.table.observation_space(AGENT)
        assert isinstance(spaces, gymnasium.spaces.Dict)
        self.observation_space = spaces["observation"]
        self.action_space = self.table.action_space(AGENT)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.bots = {name: bot(self._new_seed()) for name, bot in OPPONENTS.items()}
        while True:  # Deal again if the round ends before the agent has had a move.
            dealer = str(self.np_random.choice(self.table.possible_agents))  # Seats differ.
            self.table.reset(seed=self._new_seed(), options={"dealer": dealer})
            if not any(self._let_bots_move()):
                return self.table.observe(AGENT)["observation"], {}

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        legal = self.action_masks()
        # Trainers that know no masks try any action, so the first legal one stands in.
        self.table.step(action if legal[action] else legal.argmax())
        terminated, truncated = self._let_bots_move()
        observation = self.table.observe(AGENT)["observation"]
        return observation, self.table.rewards[AGENT], terminated, truncated, {}

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, for trainers that can use them."""
        return self.table.observe(AGENT)["action_mask"].astype(bool)

    def _let_bots_move(self) -> tuple[bool, bool]:
        """Play until the agent is due. Returns whether the episode is terminated, or truncated."""
        table = self.table
        while True:
            ended = table.terminations[AGENT], table.truncations[AGENT]
            if any(ended) or table.agent_selection == AGENT:
                return ended
            table.step(table.ask(self.bots[table.agent_selection]))

    def _new_seed(self) -> int:
        return int(self.np_random.integers(2**63))


if __name__ == "__main__":
    game, wins = AgainstBots(), 0
    for episode in range(200):
        game.reset(seed=episode)
        terminated = truncated = False
        while not (terminated or truncated):
            action = game.np_random.choice(game.action_masks().nonzero()[0])
            observation, reward, terminated, truncated, info = game.step(action)
        wins += reward > 0
    print(f"Playing at random wins {wins / 200:.0%}")
