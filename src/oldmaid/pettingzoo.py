"""Old Maid as a PettingZoo environment. It needs the ``pettingzoo`` extra."""

import copy
import warnings
from array import array
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

from . import svg
from ._base import randomness
from ._base.cards import Card
from ._base.checks import check_int, show
from ._base.errors import GameOverError, IllegalMoveError, SetupError, missing_extra
from ._base.text import isolate_bidi
from ._hosting.custom_games import refuse_custom_game
from ._hosting.draw_limit import DrawLimit
from ._referee.internals import counts_in
from ._referee.round import Round, deal
from ._referee.setup import cards_to_deal, check_seating
from ._rules.option_support import Part, check_handled
from ._rules.turns import seats_after
from ._rules.variants import CLASSIC, Variant
from ._values.events import face_up_pairs
from ._values.moves import Move, ask_viewer, call, make
from ._values.protocols import Player
from ._values.turn import Turn, new_offer
from ._values.views import View

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
except ImportError as error:
    raise missing_extra("oldmaid.pettingzoo", "pettingzoo") from error

__all__ = ["Environment", "env", "raw_env"]

_RENDER_MODES = ("ansi", "human", "svg")
_MAX_DEALS = 1000


def env(
    players: int | Iterable[str] = 4,
    variant: Variant = CLASSIC,
    render_mode: str | None = None,
    *,
    max_draws: int | None = None,
) -> "Environment":
    """An environment in which an episode is one round.

    ``reset(options={"dealer": ..., "first": ...})`` chooses these for one episode, as in
    `~oldmaid.deal`. Otherwise the first agent deals.

    :param players: The agents' names, or how many there are.
    :param variant: The rules.
    :param render_mode: How ``render()`` gives a spectator's view: ``"ansi"`` returns text,
        ``"svg"`` returns a picture, and ``"human"`` prints the text, also after each move.
    :param max_draws: After how many draws an episode is truncated. None is after 10,000 in a row
        that have made no pair.
    :raises SetupError: if these cannot make an environment.
    """
    return Environment(players, variant, render_mode, max_draws=max_draws)


raw_env = env
"""PettingZoo's name for an environment without wrappers. `env` adds none, so this is `env`."""


class Environment(AECEnv[str, dict[str, NDArray[Any]], SupportsIndex | None]):
    """The ``AECEnv`` that `env` makes. Beyond PettingZoo's API it has the members below."""

    metadata = {  # noqa: RUF012 (each environment takes a copy)
        "name": "oldmaid_v0",
        "render_modes": list(_RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int | Iterable[str],
        variant: Variant,
        render_mode: str | None,
        *,
        max_draws: int | None,
    ) -> None:
        refuse_custom_game(players, "the environment")
        self.possible_agents = list(check_seating(players, variant))
        seats = len(self.possible_agents)
        cards = cards_to_deal(variant, seats)
        check_handled(variant, Part.ENVIRONMENT)
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise SetupError(
                f"render_mode must be one of {list(_RENDER_MODES)}, not {show(render_mode)}"
            )
        self.render_mode = render_mode
        self.metadata = copy.deepcopy(self.metadata)
        self._variant, self._layout = variant, _Layout(variant, self.possible_agents, cards)
        self._max_draws = None if max_draws is None else check_int(max_draws, "max_draws", 1)
        self._game: Round | None = None
        self._limit = DrawLimit(self._max_draws)
        self._face_up: list[Card] = []  # One card of each pair, kept so that no view is needed.
        self._is_truncated = False
        self._seed: int | None = None  # Taken at the first reset, so that copies get their own.
        self._deal_count = 0
        self._asked: dict[tuple[str, int], Player] = {}  # By agent and identity.

        actions, highs, kinds = self._layout.actions, self._layout.highs, self._layout.kinds
        self.state_space = spaces.Box(
            0, np.array([1] * (kinds * seats) + highs[kinds:], np.float32), dtype=np.float32
        )
        self.action_spaces = {name: spaces.Discrete(actions) for name in self.possible_agents}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            name: spaces.Dict(
                observation=spaces.Box(0, np.array(highs, np.float32), dtype=np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for name in self.possible_agents
        }
        self._seat([])
        self.agent_selection = self.possible_agents[0]

    def view(self, agent: str | None = None) -> View:
        """An agent's `~oldmaid.View`, which has all that it observes. None is a spectator.

        :raises SetupError: before the first reset.
        :raises WrongPlayerError: if there is no such agent.
        """
        return self._round().view(agent)

    def ask(self, player: Player) -> int:
        """The action that a bot would take for the selected agent.

        An order that it gives its fan is ignored, a blind draw takes position 0, and a blind choice
        of offerer follows the episode's seed. When the round ends, each bot that was asked in it
        hears `~oldmaid.Player.round_over`.

        :raises SetupError: before the first reset, or if it is not a player or is async.
        :raises GameOverError: once the round is over.
        :raises IllegalMoveError, CardError: if its answer is refused.
        """
        game, layout, agent = self._round(), self._layout, self.agent_selection
        move = ask_viewer(player, game.view(agent))
        self._asked[agent, id(player)] = player
        if move.action == "choose":
            trial = game.copy()  # To learn where a blind choice falls.
            make(trial, move)
            return layout.choice(agent, trial.turn().offerer)
        if move.action == "draw":
            return layout.first_draw + int(move.answer or 0)
        return 0 if move.answer.raised is None else 1 + layout.kind_of[move.answer.raised]

    def state(self) -> NDArray[np.float32]:
        """Every hand, and then the first agent's observation less its hand. It is for a critic.

        :raises SetupError: before the first reset.
        """
        seen = [self.observe(agent)["observation"] for agent in self.possible_agents]
        kinds = self._layout.kinds
        return np.concatenate([*(each[:kinds] for each in seen), seen[0][kinds:]])

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        chosen = _deal_options(options)
        start, dealt = self._seed, self._deal_count
        if seed is not None or start is None:
            start, dealt = randomness.check_fast_seed(seed), 0
        # No agent may be done at reset, so skip deals with no draws.
        for number in range(dealt, dealt + _MAX_DEALS):
            deal_seed = (
                randomness.derived_seed(start, randomness.EPISODE, number) if number else start
            )
            game = deal(self.possible_agents, self._variant, seed=deal_seed, **chosen)
            if not game.is_over():
                break
        else:
            raise SetupError(f"{_MAX_DEALS} deals in a row left nothing to draw; use a larger deck")
        self._seed, self._deal_count, self._asked = start, number + 1, {}
        self._game, self._limit = game, DrawLimit(self._max_draws)
        self._face_up = [card for card, _ in face_up_pairs(game.history)]
        self._seat(self.possible_agents)
        self.agent_selection = game.turn().due[0]

    def step(self, action: SupportsIndex | None) -> None:
        game = self._round()
        if not self.agents:
            raise GameOverError("the episode is over; call reset()")
        if game.is_over() or self._is_truncated:
            if action is not None:
                raise IllegalMoveError("the episode has ended, so the action must be None")
            self._was_dead_step(None)
            return
        last = self._layout.actions - 1
        move = self._decode(check_int(action, "the action", 0, last, IllegalMoveError), game.turn())
        if draw := make(game, move):
            if draw.face_up and draw.card:
                self._face_up.append(draw.card)
            self._limit.count_draw(draw.paired)
        # Players who are out stay to the end, as only then is it known whether they won.
        if game.is_over():
            losers = game.outcome().losers
            self.rewards = {name: -1.0 if name in losers else 1.0 for name in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
            for (agent, _), player in self._asked.items():
                call(player, "round_over", agent, game.view)
        elif self._limit.left:
            self.agent_selection = game.turn().due[0]
        else:
            self._is_truncated = True
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        may_act = agent == self.agent_selection and not self._is_truncated
        return self._layout.observation(agent, self._round(), self._face_up, may_act=may_act)

    def render(self) -> str | None:
        if self.render_mode == "svg":
            return svg.render(self.view())
        if self.render_mode == "human":
            print(self.view(), end="\n\n")
        return str(self.view()) if self.render_mode == "ansi" else None

    def close(self) -> None:
        return  # There is nothing to release.

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_asked": {}}  # A copy must not tell the original's bots of its games.

    def _round(self) -> Round:
        if self._game is None:
            raise SetupError("there is no episode yet; call reset() first")
        return self._game

    def _seat(self, agents: list[str]) -> None:
        self.agents = list(agents)
        self._is_truncated = False
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos = {name: {} for name in agents}

    def _decode(self, action: int, turn: Turn) -> Move:
        layout, agent = self._layout, self.agent_selection
        if turn.choices:
            for offerer in turn.choices:
                if action == layout.choice(agent, offerer):
                    return Move("choose", agent, turn.id, offerer)
        elif turn.offered:
            if 0 <= (position := action - layout.first_draw) < turn.size:
                return Move("draw", agent, turn.id, position)
        elif action == 0:
            return Move("offer", agent, turn.id)
        else:
            for card in self._round().hand(agent):
                if action == 1 + layout.kind_of[card]:
                    return Move("offer", agent, turn.id, new_offer(raised=card))
        raise IllegalMoveError(f"action {action} is not in {isolate_bidi(agent)}'s action_mask")


class _Layout:
    """How the actions are numbered, and where each part of an observation lies."""

    def __init__(self, variant: Variant, agents: list[str], cards: int) -> None:
        deck, seats = variant.deck, len(agents)
        self.kinds = kinds = len(deck.kinds)
        self.kind_of = {card: deck.pair_key(card) for card in deck.by_id}
        self.first_draw = 1 + kinds
        self.first_choice = self.first_draw + kinds
        self.actions = self.first_choice + (seats - 1 if variant.choose_offerer else 0)
        # By agent: everyone's name, from its own on in the direction of play.
        self.seen_from: dict[str, list[str]] = {}
        for own, agent in enumerate(agents):
            *others, _ = seats_after(seats, variant.direction, own)
            self.seen_from[agent] = [agents[seat] for seat in (own, *others)]

        self.highs: list[int] = []  # The most that each value of an observation can be.
        self._hand = self._add_part([1] * kinds)
        self._raised = self._add_part([1] * kinds)
        self._offerer = self._add_part([1] * seats)
        self._drawer = self._add_part([1] * seats)
        self._cards = self._add_part([kinds] * seats)
        self._pairs = self._add_part([cards // 2] * seats)
        if variant.face_up:
            self._face_up = self._add_part([max(len(kind) // 2, 1) for kind in deck.kinds])
        self._zeros = array("f", [0] * len(self.highs))

    def _add_part(self, highs: list[int]) -> int:
        """Add a part to the observation, and say where it starts."""
        start = len(self.highs)
        self.highs += highs
        return start

    def choice(self, drawer: str, offerer: str) -> int:
        """The action that chooses this offerer."""
        return self.first_choice + self.seen_from[drawer].index(offerer) - 1

    def observation(
        self, agent: str, game: Round, face_up: list[Card], *, may_act: bool
    ) -> dict[str, NDArray[Any]]:
        """The agent's hand, and what is public. Making a view for each would be much slower."""
        # Python's own arrays are filled in faster than NumPy's, and NumPy takes them as they are.
        values, mask = self._zeros[:], bytearray(self.actions)
        held, names = [self.kind_of[card] for card in game.hand(agent)], self.seen_from[agent]
        for kind in held:
            values[self._hand + kind] = 1
        for name, cards, pairs in counts_in(game):
            place = names.index(name)
            values[self._cards + place], values[self._pairs + place] = cards, pairs
        for card in face_up:
            values[self._face_up + self.kind_of[card]] += 1
        if not game.is_over():
            turn = game.turn()
            if turn.raised_at is not None:
                values[self._raised + turn.raised_at] = 1
            if not turn.choices:  # Until the drawer has chosen, there is no offerer.
                values[self._offerer + names.index(turn.offerer)] = 1
            values[self._drawer + names.index(turn.drawer)] = 1
            if may_act:
                for action in self._legal_actions(turn, held):
                    mask[action] = 1
        return {
            "observation": np.frombuffer(values, np.float32),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def _legal_actions(self, turn: Turn, held: list[int]) -> Iterable[int]:
        if turn.choices:
            return [self.choice(turn.drawer, offerer) for offerer in turn.choices]
        if turn.offered:
            return range(self.first_draw, self.first_draw + turn.size)
        return [0] + [1 + kind for kind in held]


def _deal_options(options: object) -> dict[str, Any]:
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise SetupError(f"the options must be a dict, not {show(options)}")
    # PettingZoo's own api_test passes the key "options", and others may pass keys for wrappers.
    for key in options.keys() - {"dealer", "first", "options"}:
        warnings.warn(f"reset() has no option {show(key)}; it has dealer and first", stacklevel=3)
    return {key: options.get(key) for key in ("dealer", "first")}
