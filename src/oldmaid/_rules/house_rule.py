"""The protocol for rules that plug in, and calling such a rule's untrusted code."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Protocol, TypeVar, runtime_checkable

from .._base.checks import check_list, check_text, show
from .._base.errors import SetupError
from .._words.refusals import lobby_error

if TYPE_CHECKING:
    from .._values.views import View

T = TypeVar("T")

MAX_RULES = 32


@runtime_checkable
class HouseRule(Protocol):
    """A rule of your own. Subclass this, give it a `name`, and override what it decides.

    Each method gets a spectator's view of the game as it would stand without this rule, but with
    those listed before it. It must be a pure function of that view, and returns None to change
    nothing. With ``manual_pairs``, it is asked once the laying is done.

    If a rule raises, or gives an impossible answer, the move or the deal that it was asked about
    does not happen, and raises a `SetupError` that names the rule.
    """

    name: str
    """What records and views know it by. Rules with one name are equal."""

    def drawer(self, view: "View", /) -> str | None:
        """Who draws next, in place of ``view.turn().drawer``. They must have cards.

        The offerer follows from the turn order, and play goes on from there.
        """
        return None

    def offerer(self, view: "View", /) -> str | None:
        """Whom ``view.turn().drawer`` draws from. That must be another player who has cards."""
        return None

    def winners(self, view: "View", /) -> Iterable[str] | None:
        """Who wins, in place of ``view.outcome().winners``. All the others lose.

        It is not asked if a false pair is found.
        """
        return None

    def explain(self, language: str, /) -> str:
        """Its line in `~oldmaid.languages.Narrator.rules`, for a language code such as ``"de"``."""
        return self.name

    def __eq__(self, other: object) -> bool:
        return self.name == other.name if isinstance(other, HouseRule) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<house rule {show(getattr(self, 'name', None))}>"


@runtime_checkable
class EndingRule(HouseRule, Protocol):
    """A `HouseRule` that can end a round early. Any rule that has an ``ends`` is one."""

    def ends(self, view: "View", /) -> bool:
        """Whether the round ends now. It is asked whenever `~HouseRule.drawer` would be, and first.

        The hands are then shown, and there is no holder. Those with no cards win or, with
        ``holder_wins``, lose. So if it can end before anyone is out, override `~HouseRule.winners`
        too, or everyone has the same result. That method and false pairs count as usual.
        """
        return False


class NameOnly(HouseRule):
    """A rule that was read from JSON, which holds no code."""

    def __init__(self, name: str, *, is_own: bool) -> None:
        self.name, self.is_own = name, is_own


def is_own(rule: HouseRule) -> bool:
    """Whether a rule is the user's, and not a built-in one. A user's rule may have any name."""
    if isinstance(rule, NameOnly):
        return rule.is_own
    return type(rule).__module__ != "oldmaid.house_rules" or rule.name != type(rule).name


def check_rules(rules: Iterable[HouseRule]) -> tuple[HouseRule, ...]:
    checked, names = check_list(rules, "house_rules", MAX_RULES), set()
    for rule in checked:
        if isinstance(rule, type):
            raise SetupError(f"a house rule is a class; pass an instance: {rule.__name__}()")
        if isinstance(rule, str):
            raise SetupError(f"{show(rule)} is not a house rule; look it up with house_rules.named")
        if not isinstance(rule, HouseRule) or not hasattr(rule, "name"):
            raise SetupError(
                f"{show(rule)} is not a house rule; subclass HouseRule, and give it a name"
            )
        if check_text(rule.name, "a house rule's name") in names:
            message = f"two house rules are named {show(rule.name)}; each needs its own"
            raise lobby_error("repeated_rule", message, name=rule.name)
        names.add(rule.name)
        for method in ("ends", "drawer", "offerer", "winners", "explain"):
            if hasattr(rule, method) and not callable(getattr(rule, method)):
                raise SetupError(
                    f"the house rule {show(rule.name)} has a member {method} that is not a method; "
                    "rename it"
                )
    return checked


def rule_names(rules: Iterable[HouseRule]) -> tuple[str, ...]:
    return tuple(rule.name for rule in rules)


def decides(rule: HouseRule, method: str) -> bool:
    """Whether a rule has a method of its own by this name, and so needs asking."""
    if not hasattr(rule, method):
        return False
    return getattr(getattr(rule, method), "__func__", None) is not getattr(EndingRule, method)


def ask(rule: HouseRule, method: str, argument: object, check: Callable[[object], T]) -> T:
    """Call a rule's method and check its answer. Whatever goes wrong, the error names the rule."""
    try:
        return check(getattr(rule, method)(argument))
    except Exception as error:
        cause = str(error) if isinstance(error, SetupError) else repr(error)
        raise SetupError(
            f"the house rule {show(rule.name)} failed in {method}(): {cause}"
        ) from error
