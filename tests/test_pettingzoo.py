import copy
import pickle

import pytest

from helpers import NAMES, ListDeck, Stubborn, load_example
from oldmaid import (
    CLASSIC,
    PASS_RIGHT,
    REVERSE,
    VARIANTS,
    Card,
    Direction,
    Draw,
    GameOverError,
    IllegalMoveError,
    SetupError,
    StandardDeck,
    TwinDeck,
    Variant,
    WrongPlayerError,
    bots,
    deal,
    play,
)
from oldmaid._values.events import face_up_pairs
from oldmaid.house_rules import FirstOutEnds, FirstOutWins, PairDrawsAgain

pytest.importorskip("pettingzoo")

import numpy as np

from oldmaid.pettingzoo import env, raw_env

TINY = Variant("Tiny", TwinDeck(["cat", "dog"]))
CHOICE = CLASSIC.replace(name="Choice", choose_offerer=True)
WITCH = Variant("Witch", StandardDeck(lone="QS"), odd_count=2)
FAMILY = [
    CHOICE,
    PASS_RIGHT.replace(name="Choice to the right", choose_offerer=True),
    WITCH,
    Variant("Joker and secret", StandardDeck(jokers=1), secret_card=True, odd_count=2),
    CLASSIC.replace(name="Short", house_rules=[FirstOutEnds()]),
    WITCH.replace(name="All three", choose_offerer=True, house_rules=[FirstOutEnds()]),
]


def started(*args, seed=1, **options):
    table = env(*args, **options)
    table.reset(seed=seed)
    return table


def finish(table, player=None, seed=0):
    """Play to the end, at random or as a bot. Returns how each agent's episode ended."""
    rng, endings = np.random.default_rng(seed), {}
    for agent in table.agent_iter():
        seen, reward, terminated, truncated, _ = table.last()
        assert table.observation_space(agent).contains(seen)
        assert seen["action_mask"].dtype == np.int8
        assert seen["action_mask"].any() != (terminated or truncated)
        if terminated or truncated:
            endings[agent] = reward, terminated, truncated
            table.step(None)
        else:
            assert reward == 0
            legal = seen["action_mask"].nonzero()[0]
            table.step(table.ask(player) if player else rng.choice(legal))
    return endings


@pytest.mark.filterwarnings("ignore:.*(are recommended|We recommend|probably should|not a NumPy)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(
    ("count", "variant"),
    [(count, CLASSIC) for count in range(2, 9)] + [(4, each) for each in FAMILY] + [(2, CHOICE)],
    ids=str,
)
def test_pettingzoos_own_tests(count, variant, capsys):
    from pettingzoo.test import api_test, seed_test

    api_test(env(count, variant), num_cycles=1000)
    seed_test(lambda: env(count, variant))
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.parametrize("variant", [*VARIANTS, *FAMILY], ids=str)
@pytest.mark.parametrize("count", [2, 5, 8])
def test_every_agent_gets_its_reward_even_if_it_went_out_early(variant, count):
    table = started(count, variant)
    endings, outcome = finish(table), table.view().outcome()
    rewards = dict.fromkeys(outcome.winners, 1) | dict.fromkeys(outcome.losers, -1)
    assert endings == {name: (reward, True, False) for name, reward in rewards.items()}
    assert table.agents == []
    with pytest.raises(GameOverError, match=r"call reset\(\)"):
        table.step(None)


@pytest.mark.parametrize("variant", [TINY, TINY.replace(holder_wins=True)])
def test_deals_that_empty_a_hand_or_end_the_round(variant):
    assert any(deal(3, variant, seed=seed).is_over() for seed in range(60))
    emptied = both_out = 0
    for seed in range(60):
        table = started(3 + seed % 2, variant, seed=seed)
        assert not any(table.terminations.values())
        emptied += 0 in table.view().card_counts.values()
        *others, holder = sorted(finish(table).values(), reverse=not variant.holder_wins)
        assert [-reward for reward, *_ in others] == [holder[0]] * (2 + seed % 2)
        both_out += any(isinstance(e, Draw) and len(e.out) == 2 for e in table.view().history)
    assert emptied
    assert both_out


def test_a_deck_that_never_needs_a_draw_is_refused():
    with pytest.raises(SetupError, match="left nothing to draw"):
        started(2, Variant("Instant", ListDeck([Card("cat")] * 3)))


def test_a_seed_gives_that_deal_and_decides_the_episodes_after_it():
    table, seen = env(), []
    for seed in (np.int64(0), None, None, 0, None, None):
        table.reset(seed=seed)
        seen.append(table.view("Player 1"))
    assert seen[0] == deal(4, seed=0).view("Player 1")
    assert seen[:3] == seen[3:]
    assert len(set(seen)) == 3
    assert started(seed=None).view("Player 1") != started(seed=None).view("Player 1")


def test_bots_play_the_same_game_as_outside():
    class Both(bots.Baiter, bots.Wary):
        def draw(self, view):
            return bots.Wary.draw(self, view) or 0

    table, game = started(NAMES[:3]), deal(NAMES[:3], seed=1)
    finish(table, Both(1))
    play(game, dict.fromkeys(NAMES, Both(1)))
    assert table.view("Ana") == game.view("Ana")


def test_an_observation_counts_the_hands_as_they_are():
    table = started(["Ana", "Ben", "Cem"], seed=7)
    table._game.pass_hands({"Ana": "Ben", "Ben": "Cem", "Cem": "Ana"})
    counts = table.observe("Ana")["observation"][-6:-3]
    assert list(counts) == list(table.view().card_counts.values())


def test_endless_play_is_truncated_with_no_reward():
    table = started(2, max_draws=40)
    assert finish(table, Stubborn()) == dict.fromkeys(table.possible_agents, (0, False, True))
    assert sum(isinstance(event, Draw) for event in table.view().history) == 40
    table.reset(seed=1)
    assert all(terminated for _, terminated, _ in finish(table).values())


def test_by_default_only_draws_without_a_pair_count(monkeypatch):
    monkeypatch.setattr("oldmaid._hosting.draw_limit.MAX_DRAWS", 20)
    table = started(2, CLASSIC.replace(deck=TwinDeck([f"w{number}" for number in range(99)])))
    assert all(terminated for _, terminated, _ in finish(table).values())
    table.reset(seed=1)
    assert all(truncated for _, _, truncated in finish(table, Stubborn()).values())


def test_a_round_that_ends_on_the_last_allowed_draw_is_not_truncated():
    table = started(3)
    expected = finish(table)
    length = sum(isinstance(event, Draw) for event in table.view().history)
    assert finish(started(3, max_draws=length)) == expected


@pytest.mark.parametrize("steps", [0, 7, 8])
def test_pickling_in_mid_game(steps):
    table = started(4, REVERSE)
    for _ in range(steps):
        table.step(table.ask(bots.Bluffer(1)))
    clone = pickle.loads(pickle.dumps(table))
    assert finish(clone) == finish(table)
    assert clone.view("Player 1") == table.view("Player 1")
    clone.reset()
    table.reset()
    assert clone.view("Player 1") == table.view("Player 1")


@pytest.mark.parametrize(
    ("variant", "order"), [(CLASSIC, "Ben Cem Ana"), (PASS_RIGHT, "Cem Ben Ana")]
)
def test_the_layout_of_observations_and_actions(variant, order):
    table, order = started(NAMES[:3], variant), order.split()
    key, hand = variant.deck.pair_key, table.view("Ana").hand
    assert table.observe("Ana")["action_mask"].nonzero()[0].tolist() == [
        0,
        *(1 + key(c) for c in hand),
    ]
    assert not table.observe(order[0])["action_mask"].any()
    table.step(np.int32(1 + key(hand[0])))
    assert table.view("Ana").history[-1].raised == hand[0]
    view, seen = table.view(order[0]), table.observe(order[0])
    assert seen["action_mask"].nonzero()[0].tolist() == list(range(14, 14 + len(hand)))
    kinds, raised, rest = np.split(seen["observation"], [13, 26])
    assert kinds.nonzero()[0].tolist() == list(map(key, view.hand))
    assert raised.nonzero()[0].tolist() == [view.turn().raised_at]
    assert rest.reshape(4, 3).tolist() == [
        [0, 0, 1],
        [1, 0, 0],
        [view.card_counts[name] for name in order],
        [view.pair_counts[name] for name in order],
    ]


def observation_of(view):
    """The layout in the manual, worked out from nothing but a view."""
    deck, own = view.variant.deck, view.players.index(view.player)
    kinds = range(len(set(map(deck.pair_key, deck.cards))))
    way = 1 if view.variant.direction is Direction.LEFT else -1
    names = [view.players[(own + way * n) % len(view.players)] for n in range(len(view.players))]
    turn = None if view.is_over() else view.turn()
    held = [deck.pair_key(card) for card in view.hand]
    laid = [deck.pair_key(card) for card, _ in face_up_pairs(view.history)]
    return [
        *(held.count(kind) for kind in kinds),
        *(bool(turn) and turn.raised_at == position for position in kinds),
        *(bool(turn) and not turn.choices and turn.offerer == name for name in names),
        *(bool(turn) and turn.drawer == name for name in names),
        *(view.card_counts[name] for name in names),
        *(view.pair_counts[name] for name in names),
        *(laid.count(kind) for kind in kinds if view.variant.face_up),
    ]


@pytest.mark.parametrize("variant", [*VARIANTS, *FAMILY], ids=str)
@pytest.mark.parametrize("face_up", [False, True])
def test_every_observation_follows_from_that_agents_view(variant, face_up):
    table, rng = started(4, variant.replace(face_up=face_up)), np.random.default_rng(1)
    for _ in table.agent_iter():
        for agent in table.possible_agents:
            seen = table.observe(agent)
            assert seen["observation"].tolist() == observation_of(table.view(agent))
            assert table.observation_space(agent).contains(seen)
            assert not seen["action_mask"].any() or table.view().turn().due == (agent,)
        assert table.state_space.contains(table.state())
        legal = table.last()[0]["action_mask"].nonzero()[0]
        table.step(rng.choice(legal) if legal.size else None)


def test_an_observation_is_the_callers_to_change():
    table = started()
    before = copy.deepcopy(table.observe("Player 1"))
    for values in table.observe("Player 1").values():
        values[:] = 9
    np.testing.assert_equal(table.observe("Player 1"), before)


@pytest.mark.parametrize(
    ("variant", "order"), [(CHOICE, "Ben Cem Dee Ana"), (FAMILY[1], "Dee Cem Ben Ana")]
)
def test_the_actions_that_choose_count_seats_from_the_drawer(variant, order):
    drawer, *others = order.split()
    for action, offerer in enumerate(others, start=27):
        table = started(["Ana", "Ben", "Cem", "Dee"], variant)
        assert (table.agent_selection, table.action_space(drawer).n) == (drawer, 30)
        assert table.observe(drawer)["action_mask"].nonzero()[0].tolist() == [27, 28, 29]
        table.step(action)
        assert table.agent_selection == table.view().turn().offerer == offerer
    assert env(4).action_space("Player 1").n == 27


def test_a_player_who_is_out_cannot_be_chosen():
    table = started(4, CHOICE)
    while len(table.view().turn().choices) != 2:
        table.step(table.ask(bots.Blind()))
    mask = table.last()[0]["action_mask"]
    assert mask.sum() == mask[27:].sum() == 2
    with pytest.raises(IllegalMoveError, match=r"not in .*action_mask"):
        table.step(27 + mask[27:].argmin())


@pytest.mark.parametrize("bot", [bots.Tracker, bots.Blind])
def test_bots_choose_as_they_do_outside(bot):
    class DrawsFirst(bot):
        def draw(self, view):
            return 0

    table, game = started(NAMES[:4], CHOICE), deal(NAMES[:4], CHOICE, seed=1)
    finish(table, DrawsFirst(1))
    play(game, dict.fromkeys(NAMES, DrawsFirst(1)))
    assert table.view("Ana") == game.view("Ana")


def test_a_bots_choice_is_checked():
    class Selfish(bots.Blind):
        def choose(self, view):
            return view.player

    table = started(3, CHOICE)
    with pytest.raises(IllegalMoveError):
        table.ask(Selfish())
    assert table.view() == deal(3, CHOICE, seed=1).view()


@pytest.mark.parametrize("variant", [CLASSIC, CHOICE], ids=str)
def test_masked_actions_are_refused_and_change_nothing(variant):
    table = started(3, variant)
    for _ in range(3):
        agent = table.agent_selection
        before, mask = table.view(agent), table.observe(agent)["action_mask"]
        for action in (*(mask == 0).nonzero()[0], -1, len(mask), None, 1.0):
            with pytest.raises(IllegalMoveError, match="action"):
                table.step(action)
        assert (table.agent_selection, table.view(agent)) == (agent, before)
        table.step(mask.argmax())
    while not table.terminations[table.agent_selection]:
        table.step(table.ask(bots.Blind()))
    with pytest.raises(IllegalMoveError, match="must be None"):
        table.step(0)


def test_rendering_shows_a_spectators_view(capsys):
    assert started().render() is None
    assert started(render_mode="svg").render().startswith("<svg")
    text = started(render_mode="ansi").render()
    assert text == str(deal(4, seed=1).view())
    table = started(render_mode="human")
    table.step(0)
    table.close()
    assert capsys.readouterr().out == f"{text}\n\n"


def test_bad_set_ups():
    with pytest.raises(SetupError, match="render_mode must be one of"):
        env(render_mode="rgb_array")
    with pytest.raises(SetupError, match="max_draws"):
        env(max_draws=0)
    with pytest.raises(SetupError, match=r"call reset\(\) first"):
        env().step(0)
    with pytest.raises(SetupError, match=r"call reset\(\) first"):
        env().last()
    with pytest.raises(SetupError, match="pass an instance"):
        started().ask(bots.Baiter)
    with pytest.raises(IllegalMoveError, match="an offer must be an Offer"):
        started().ask(type("Silly", (bots.Blind,), {"offer": lambda self, view: "QS"})())
    with pytest.raises(WrongPlayerError):
        started().observe(None)


def test_copies_of_an_unseeded_environment_deal_their_own_episodes():
    table = env()
    copies = [table, copy.deepcopy(table), pickle.loads(pickle.dumps(table))]
    for each in copies:
        each.reset()
    assert len({each.view("Player 1") for each in copies}) == 3


def test_reset_chooses_the_dealer_and_the_first_drawer_for_one_episode():
    table, options = env(NAMES[:4]), {"dealer": "Cem", "first": "Ben"}
    table.reset(seed=1, options=options)
    assert table.view("Ana") == deal(NAMES[:4], seed=1, **options).view("Ana")
    for bad in ({"dealer": "Zed"}, ["dealer"]):
        with pytest.raises(SetupError):
            table.reset(seed=2, options=bad)
    with pytest.warns(UserWarning, match="no option 'deeler'"):
        table.reset(options={"deeler": "Ben"})
    other = started(NAMES[:4])
    other.reset()
    assert table.view("Ana") == other.view("Ana")


def test_environments_share_no_metadata():
    env().metadata["render_modes"].clear()
    assert raw_env(2).metadata["render_modes"] == ["ansi", "human", "svg"]


def test_the_state_has_every_hand():
    table = started(NAMES[:3])
    state, key = table.state(), CLASSIC.deck.pair_key
    assert table.state_space.contains(state)
    for name, hand in zip(NAMES, state[:39].reshape(3, 13), strict=False):
        assert hand.nonzero()[0].tolist() == list(map(key, table.view(name).hand))
    assert state[39:].tolist() == table.observe("Ana")["observation"][13:].tolist()


def test_face_up_pairs_are_added_to_the_observation():
    plain, shown = started(3), started(3, CLASSIC.replace(face_up=True))
    usual, pairs = np.split(shown.observe("Player 1")["observation"], [-13])
    assert usual.tolist() == plain.observe("Player 1")["observation"].tolist()
    assert pairs.sum() == sum(shown.view().pair_counts.values())
    finish(shown)
    assert shown.observe("Player 2")["observation"][-13:].tolist() == [2] * 11 + [1, 2]
    assert shown.state_space.contains(shown.state())


def test_bots_that_were_asked_hear_the_result_once_and_only_of_their_own_table():
    heard = []

    class Listener(bots.Blind):
        def round_over(self, view):
            heard.append((view.player, view.outcome()))

    table, bot = started(NAMES[:2]), Listener()
    for _ in range(2):
        table.step(table.ask(bot))
    finish(pickle.loads(pickle.dumps(table)))
    finish(table, bot)
    assert heard == [(name, table.view().outcome()) for name in NAMES[:2]]
    table.reset()
    finish(table)
    assert len(heard) == 2


@pytest.mark.filterwarnings("ignore")
def test_terminate_illegal_wrapper_makes_a_masked_action_a_loss():
    from pettingzoo.utils import TerminateIllegalWrapper

    table = TerminateIllegalWrapper(env(2), illegal_reward=-1)
    table.reset(seed=1)
    table.last()
    table.step(26)
    assert (table.rewards["Player 1"], table.terminations["Player 1"]) == (-1, True)


def test_the_single_agent_example_passes_gymnasiums_check():
    from gymnasium.utils.env_checker import check_env

    table = load_example("single_agent").AgainstBots()
    check_env(table, skip_render_check=True)
    rewards = set()
    for seed in range(30):
        table.reset(seed=seed)
        done = False
        while not done:
            _, reward, done, _, _ = table.step(table.action_masks().argmax())
        rewards.add(reward)
    assert rewards == {-1, 1}


@pytest.mark.parametrize(
    ("changes", "name"),
    [
        ({"manual_pairs": True}, "manual_pairs"),
        ({"deck": TwinDeck([("3 × 4", "12"), ("2 × 6", "12")])}, "a sided deck"),
    ],
)
def test_an_option_that_it_lacks_is_refused_by_name(changes, name):
    with pytest.raises(SetupError, match=f"the environment cannot handle a variant with {name}"):
        env(2, CLASSIC.replace(**changes))


def test_house_rules_decide_the_turns_and_the_rewards_at_a_large_table():
    variant = CLASSIC.replace(house_rules=[FirstOutWins(), PairDrawsAgain()], max_players=20)
    table, rewards = env(12, variant), {}
    table.reset(seed=1)
    for agent in table.agent_iter():
        seen, rewards[agent], done, _, _ = table.last()
        assert table.observation_space(agent).contains(seen)
        assert done or table.view().turn().due == (agent,)
        table.step(None if done else table.ask(bots.Blind()))
    firsts = [name for name, place in table.view().outcome().places.items() if place == 1]
    assert {name for name in rewards if rewards[name] == 1} == set(firsts)
    assert len(firsts) < 11


def test_an_episode_with_no_seed_keeps_a_fast_one():
    game = env()
    game.reset()
    assert game._round().seed < 2**64


@pytest.mark.parametrize("method", ["offer", "round_over"])
def test_an_async_player_is_refused_as_everywhere_else(method):
    async def later(self, view):
        return None

    player, table = type("Remote", (bots.Blind,), {method: later})(1), env(2)
    table.reset(seed=1)

    def play_on():
        while True:
            table.step(table.ask(player))

    with pytest.raises(SetupError, match=rf"Remote.{method}\(\) is async"):
        play_on()
