"""Settings as data, and errors for the person who chose them."""

import re

import pytest
from hypothesis import given

from helpers import CROWD
from lobby import CAUSES
from oldmaid import (
    CLASSIC,
    Direction,
    Match,
    RecordError,
    SetupError,
    TurnOrder,
    TwinDeck,
    Variant,
    deal,
    house_rules,
    records,
)
from oldmaid.bots import Blind
from oldmaid.languages import LANGUAGES, Narrator
from sample_rules import Whim
from strategies import RULES, variants


@pytest.mark.parametrize("code", CAUSES)
def test_each_has_its_code_its_details_and_words_with_no_python(code):
    cause, details = CAUSES[code]
    with pytest.raises(SetupError) as caught:
        cause()
    error = caught.value
    assert error.code == code
    assert error.details == details or (details is None and len(error.details["choices"]) > 3)
    texts = [Narrator(language)(error) for language in LANGUAGES]
    assert len(set(texts)) == len(LANGUAGES)
    assert [text for text in texts if re.search(r"[_={]|\w\(", text)] == []
    assert error.to_dict()["message"] == texts[0]


def test_advice_about_python_stays_in_the_error():
    with pytest.raises(SetupError, match=re.escape("variant.replace(max_players=9)")):
        Match(9)


@pytest.mark.parametrize(
    ("players", "code"),
    [
        *((few, "too_few_players") for few in (1, 0, -1, [], iter(["Ana"]))),
        *((many, "too_many_players") for many in (21, 10**5000, CROWD, [*CROWD, "Uma"])),
    ],
    ids=lambda value: type(value).__name__,
)
def test_any_wrong_number_of_players(players, code):
    with pytest.raises(SetupError) as caught:
        deal(players)
    assert caught.value.code == code


def test_an_enums_value_will_do():
    wanted = CLASSIC.replace(direction=Direction.RIGHT, turn_order=TurnOrder.OFFER_TO_NEXT)
    assert CLASSIC.replace(direction="right", turn_order="offer_to_next") == wanted
    assert Variant("Mine", CLASSIC.deck, direction="right").direction is Direction.RIGHT


@pytest.mark.parametrize("typed", ["first out ends", " FIRST-OUT_ENDS ", "The first out ends"])
def test_a_rule_is_found_by_name(typed):
    assert type(house_rules.named(typed)) is house_rules.FirstOutEnds


def test_every_built_in_rule_is_listed_and_is_found_by_its_class_too():
    assert [type(rule).__name__ for rule in house_rules.RULES] == house_rules.__all__
    assert [type(house_rules.named(name)).__name__ for name in house_rules.__all__] == [
        *house_rules.__all__
    ]


@given(variants)
def test_a_variant_is_saved_and_deals_the_same(variant):
    loaded = records.loads(records.dumps(variant), Variant, house_rules=RULES)
    assert loaded == variant
    assert deal(3, loaded, seed=1).view() == deal(3, variant, seed=1).view()


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        (records.dumps(CLASSIC), Match, "record of a variant; load it as a Variant"),
        (records.dumps(Match(2)), Variant, "record of a match; load it as a Match"),
        (records.dumps(CLASSIC.replace(house_rules=[Whim()])), None, "pass that in house_rules="),
        (records.dumps(CLASSIC)[:-2] + ', "seed": "1"}', None, "'seed' does not belong here"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_a_bad_record_of_a_variant(text, kind, cause):
    with pytest.raises(RecordError, match=cause):
        records.loads(text, kind)


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: TwinDeck([("owl", " ")]), "blank_text"),
        (lambda: TwinDeck(["x" * 101]), "text_too_long"),
        (lambda: TwinDeck(["owl"], odd="owl"), "repeated_face"),
        (lambda: TwinDeck(list(map(str, range(300)))), "deck_too_large"),
        (lambda: Variant("Big", TwinDeck(list(map(str, range(256))))), "deck_too_large"),
        (lambda: Variant("None", TwinDeck([], odd=None)), "deck_too_small"),
        (lambda: Narrator(""), "blank_text"),
    ],
)
def test_a_deck_or_a_language_that_was_typed_in(call, code):
    with pytest.raises(SetupError) as caught:
        call()
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("name", "code"),
    [(" ", "blank_name"), ("x" * 101, "name_too_long"), ("A\nna", "name_not_printable")],
)
def test_a_lobby_can_check_its_first_name(name, code):
    with pytest.raises(SetupError) as caught:
        Match([name])
    assert caught.value.code == code


SECRET = int("7" * 70)


@pytest.mark.parametrize(
    ("seed", "advice"),
    [
        (str(SECRET), "pass int(seed)"),
        (str(SECRET).encode(), "pass int(seed)"),
        (float(SECRET), "not a float"),
        ((SECRET,), "not a tuple"),
        (-SECRET, "from 0 to"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_seed_in_the_wrong_form_is_not_shown(seed, advice):
    for make in (lambda: Match(2, seed=seed), lambda: deal(2, seed=seed), lambda: Blind(seed)):
        with pytest.raises(SetupError, match=re.escape(advice)) as caught:
            make()
        assert "77" not in str(caught.value)


@pytest.mark.parametrize("damaged", [str(SECRET), f'"{SECRET} "'])
def test_nor_is_a_damaged_seed_in_a_record(damaged):
    text = records.dumps(Match(2, seed=SECRET)).replace(f'"{SECRET}"', damaged)
    with pytest.raises(RecordError, match="'seed' must be a string") as caught:
        records.loads(text)
    assert "77" not in str(caught.value)
