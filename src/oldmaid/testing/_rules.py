"""Checking a house rule.

The referee judges each answer. A stand-in between it and the rule notes what was asked, so that the
same can be asked again, and whether any answer changed the round.
"""

import copy
import inspect
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from .._base.checks import MAX_CARDS, check_int, show
from .._base.errors import LimitError, SetupError
from .._hosting.loops import play
from .._rules.house_rule import EndingRule, HouseRule, check_rules, decides
from .._rules.players import MAX_PLAYERS
from .._rules.turns import Direction, TurnOrder
from .._rules.variants import BABANUKI, CLASSIC, JIJINUKI, Variant
from .._values.outcome import Outcome
from .._values.views import View
from ..languages import LANGUAGES, Narrator
from ._harness import ContractError, Trial, check_spelling, names_to_seat, reporting, require

_DECISIONS = ("ends", "drawer", "offerer", "winners")
_PATIENCE = 30  # A rule that has changed nothing gets this many times as many games.
_BY_CHANCE = 3  # So few rounds with no winner show nothing, even if they are most of those played.
_ANSWERS = """each method takes (self, view), and returns None to change nothing. Otherwise:
  drawer returns the name of a player who has cards; see view.card_counts
  offerer does too, and it cannot be view.turn().drawer
  winners returns a list of names from view.players
  ends returns True or False"""
# A rule may be meant for one of these. Without face_up it cannot see cards, which is the usual
# reason that a rule never applies, so that option is not among them.
_OTHER_OPTIONS: tuple[dict[str, Any], ...] = (
    *({"direction": direction} for direction in Direction),
    *({"turn_order": order} for order in TurnOrder),
    *({flag: True} for flag in ("holder_wins", "elimination", "manual_pairs", "choose_offerer")),
    {"max_players": MAX_PLAYERS},
    {"deck": JIJINUKI.deck, "secret_card": True, "odd_count": 1},
    {"deck": BABANUKI.deck, "secret_card": True, "odd_count": 2},
)


def check_rule(
    rule: HouseRule,
    variant: Variant = CLASSIC,
    *,
    games: int = 50,
    players: int | Iterable[str] | None = None,
) -> None:
    """Check a `~oldmaid.HouseRule` or an `~oldmaid.EndingRule`.

    It must have no misspelt method, give possible answers, give the same answer to the same view,
    let the round end, and explain itself in each built-in language. It must not leave most rounds
    with no winner or no loser, unless its ``winners`` sometimes names the whole table.

    Unless it has only ``explain``, it must also change something at least once. If it has not, it
    gets 30 times as many games, and then games with other options, though never ``face_up``. Some
    rounds have a false pair, before the first draw or later, as any host may allow one.

    :param rule: The rule, as an instance.
    :param variant: What to add it to. It takes the place of any rule there of the same name.
    :param games: How many seeds to try.
    :param players: The names at the table, or a number of players. None tries every size.
    :raises AssertionError: if the rule is at fault.
    :raises SetupError: if another argument is not valid.
    """
    names, games = names_to_seat(players, variant), check_int(games, "games", 1)
    with reporting("before the first seed", "pass MyRule(), where MyRule is a named HouseRule"):
        _check_methods(rule)
        watched = _Watched(rule)
        rules = {each.name: each for each in (*variant.house_rules, watched)}
        variant = variant.replace(house_rules=list(rules.values()))
    for language in LANGUAGES:
        mend = "let explain(self, language) return a string, in English if it lacks the language"
        with reporting(f"explain({language!r}), before the first seed", mend):
            Narrator(language).rules(variant)
    outcomes = []
    for number, trial in enumerate(_trials(variant, names, games)):
        is_extra = number >= games  # These only give the rule more chances to apply.
        if is_extra and (watched.has_applied or not watched.methods):
            break
        trial.has_false_pair = trial.seed % 5 == 4 and not variant.face_up
        is_blind = is_extra and trial.seed % 11 > 0  # Blind rounds are much quicker.
        # A rule need not work with options that it was not written for.
        excused = (SetupError, LimitError, ContractError) if trial.options else ()
        with reporting(str(trial), _ANSWERS, trial.hint), suppress(*excused):
            watched.asked.clear()
            seated = None if is_blind else trial.players
            outcome = play(trial.deal(), seated, max_draws=trial.max_draws)
            watched.ask_again()
            if not is_extra:
                outcomes.append(outcome)
                _check_set_order(trial)
    with reporting(f"{variant}, over all the seeds from 0", _ANSWERS, trial.hint):
        _check_results(watched, [outcome for outcome in outcomes if not outcome.offenders])


def _trials(variant: Variant, names: tuple[str, ...], games: int) -> Iterator[Trial]:
    for seed in range(_PATIENCE * games):
        yield Trial(variant, names, seed)
    for options in _OTHER_OPTIONS:
        if variant.replace(**options) != variant:
            yield from (Trial(variant, names, seed, **options) for seed in range(games))


def _check_methods(rule: HouseRule) -> None:
    check_rules([rule])
    check_spelling(rule, (*_DECISIONS, "explain"))
    own = [method for method in (*_DECISIONS, "explain") if decides(rule, method)]
    mend = "give it a method named ends, drawer, offerer, winners or explain"
    require(own, f"the rule {show(rule.name)} overrides nothing", mend)
    for method in own:
        is_async = inspect.iscoroutinefunction(getattr(rule, method))
        require(not is_async, f"{method}() is async, and the referee never waits", "remove async")


class _Watched(EndingRule):
    """Passes each of the referee's questions on to a rule."""

    def __init__(self, rule: HouseRule) -> None:
        self.name, self._rule, self._unused = rule.name, rule, copy.copy(rule)
        self.methods = [method for method in _DECISIONS if decides(rule, method)]
        self.has_applied = self.has_named_everyone = False
        self.asked: list[tuple[str, View, object]] = []
        for method in self.methods:  # Only these, as each one costs a view after every draw.
            setattr(self, method, partial(self._ask, method))

    def explain(self, language: str, /) -> str:
        return self._rule.explain(language)

    def _ask(self, method: str, view: View) -> object:
        answer = _answer(self._rule, method, view)
        self.asked.append((method, view, answer))
        return answer

    def ask_again(self) -> None:
        """Repeat a round's questions backwards, also to a copy from before the first round."""
        new = copy.copy(self._unused)
        for method, view, answer in reversed(self.asked):
            effect = _effect(method, view, answer)
            for rule in (self._rule, new):
                again = _answer(rule, method, view)
                if _effect(method, view, again) != effect:
                    raise ContractError(
                        f"{method}() answered {show(answer)}, and later {show(again)} to the same "
                        "view, so a saved game would not load as it was played",
                        "work the answer out from the view alone: use no random numbers, and keep "
                        "nothing in self between calls; view.history has all that has happened",
                    )
            self.has_applied |= effect is not None
            self.has_named_everyone |= effect == set(view.players)


def _answer(rule: HouseRule, method: str, view: View) -> object:
    """A list of winners is copied, as a generator can be read only once and a list may change."""
    answer = getattr(rule, method)(view)
    is_list = method == "winners" and isinstance(answer, Iterable) and not isinstance(answer, str)
    return list(islice(answer, MAX_CARDS + 1)) if is_list else answer


def _effect(method: str, view: View, answer: Any) -> object:
    """What an answer changes, or None."""
    if answer is None or method == "ends":
        return answer or None
    if method == "winners":
        return None if set(answer) == set(view.outcome().winners) else set(answer)
    if method == "offerer" and view.turn().choices:
        return answer  # Even the usual offerer takes the choice away.
    return None if answer == getattr(view.turn(), method) else answer


def _check_results(rule: _Watched, outcomes: list[Outcome]) -> None:
    require(
        rule.has_applied or not rule.methods,
        f"the rule {show(rule.name)} never changed anything",
        "see that it can return something other than None or the usual answer. It gets a "
        "spectator's view, with no hand and None for each card that is face down; to see the "
        "pairs, pass a variant with face_up=True. If it is just very rare, raise games=",
    )
    decided = [outcome for outcome in outcomes if outcome.decided_by == rule.name]
    all_lose = sum(not outcome.winners for outcome in decided)
    all_win = sum(not outcome.losers for outcome in decided)
    for count, verb in ((all_lose, "wins"), (all_win, "loses")):
        require(  # A rule that ever names everyone means the table to share its result.
            rule.has_named_everyone or count <= max(len(outcomes) / 2, _BY_CHANCE),
            f"nobody {verb} in {count} of {len(outcomes)} rounds",
            "see that winners() names someone, such as those with the fewest cards. Without it, a "
            "round that ends before anyone is out gives everyone the same result",
        )


class _Name(str):
    """A name with a hash of our choosing. Python gives a string a new one in each process."""

    hash = 0

    def __hash__(self) -> int:
        return self.hash


def _check_set_order(trial: Trial) -> None:
    """Play a round twice, with the same names in two different orders within any set."""
    rounds = []
    for sign in (1, -1):
        names = [_Name(name) for name in trial.names]
        for seat, name in enumerate(names):
            name.hash = sign * (seat + 2)
        try:
            game = trial.deal(names)
            play(game, max_draws=trial.max_draws)
        except (SetupError, LimitError):
            return  # The rule may look these names up in a dict of its own, and not find them.
        rounds.append((game.history, game.outcome().winners))
    require(
        rounds[0] == rounds[1],
        "an answer depends on the order of a set of names, or on hash(), and both change each time "
        "that Python starts, so a saved game would not load as it was played",
        "use a list in place of the set, such as [name for name in view.players if ...]",
    )
