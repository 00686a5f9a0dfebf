"""Finding the code for rules that a record or a view only names."""

from collections.abc import Iterable

from .._rules.house_rule import HouseRule, NameOnly, is_own
from .._rules.variants import Variant
from . import FirstOutEnds, FirstOutWins, LongestHandStarts, PairDrawsAgain

BUILT_IN = FirstOutEnds, FirstOutWins, LongestHandStarts, PairDrawsAgain


def with_code(variant: Variant, given: Iterable[HouseRule] = ()) -> Variant:
    """Replace each bare name by its rule, if that is built in or given.

    A user's rule never takes the place of a built-in one of its name, nor the other way round.
    """
    if not variant.house_rules:
        return variant
    known = {(rule.name, is_own(rule)): rule for rule in (*given, *(kind() for kind in BUILT_IN))}
    rules = [
        known.get((rule.name, rule.is_own), rule) if isinstance(rule, NameOnly) else rule
        for rule in variant.house_rules
    ]
    return variant.replace(house_rules=rules)
