"""The terminal table, through its prompts."""

import os
import re
import signal
import subprocess
import sys

import pytest

from helpers import ROOT, load_example, run_python
from oldmaid import (
    CLASSIC,
    POUILLEUX,
    VARIANTS,
    Chosen,
    LimitError,
    Match,
    Offered,
    PairsLaid,
    Table,
    TwinDeck,
    Variant,
    deal,
    odds,
    records,
)
from oldmaid.languages import Narrator

SCRIPT = ROOT / "examples" / "terminal.py"


@pytest.fixture
def save(tmp_path):
    return tmp_path / "match.json"


def terminal(save, typed, *options, **env):
    return run_python(
        SCRIPT, "--save", save, "--name", "Ana", "--seed", 1, *options, stdin=typed, **env
    )


def is_finished(text):
    return bool(re.search("(wins?|share) the match", text.splitlines()[-1]))


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_a_whole_match(save, variant):
    text = terminal(save, "\n" * 5000, "--variant", variant.name)
    assert text.count("=== Round") == (2 if variant.elimination else 3)
    assert is_finished(text)
    assert not save.exists()


def test_nobody_with_one_card_is_asked_to_raise_it(save):
    text = terminal(save, "\n" * 5000, "--rounds", 6)
    assert "from you; you" in text  # So the player did hold out a last card.
    asked = re.findall(r"from your (\d+) cards?\nYour cards by number", text)
    assert min(map(int, asked)) == 2


def test_a_seed_repeats_the_match(save):
    assert terminal(save, "\n" * 5000) == terminal(save, "\n" * 5000)


def test_typos_are_asked_again_and_the_end_of_input_saves(save):
    start = Match(["Ana", "Bea"], seed=1).next_round()
    mine, hers = (start.hand(name)[0] for name in start.players)
    typed = ["queen", hers.code, f" {mine.code.lower()} ", "0", "99", "two", "²", "\uff12"]
    text = terminal(save, "\n".join(typed) + "\n", "--bots", 1)
    assert (text.count("Type one of your cards"), text.count("Type a number from 1 to")) == (2, 4)
    assert "Bluffing Bea is dealt 26 cards\n" in text
    assert text.endswith("Run the same command to carry on.\n")
    offer, _, _, draw = records.load(save, Table).match.current.history[4:]
    assert (offer.raised, draw.drawer, draw.position) == (mine, "Ana", 1)
    assert f"  {Narrator(you='Ana')(draw)}\n" in text


def test_resuming_carries_on_from_the_same_prompt(save):
    first = terminal(save, "\n")
    record = save.read_bytes()
    second = terminal(save, "")
    assert second.startswith("Resuming")
    assert (second.splitlines()[-8:], save.read_bytes()) == (first.splitlines()[-8:], record)
    assert is_finished(terminal(save, "\n" * 5000))


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_saves(save):
    with subprocess.Popen(
        [sys.executable, SCRIPT, "--save", save, "--seed", "1"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        seen = b""
        while b"Enter for" not in seen and (more := process.stdout.read1()):
            seen += more
        process.send_signal(signal.SIGINT)
        assert b"Saved in" in process.communicate(timeout=60)[0]
    assert process.returncode == 0
    assert not records.load(save, Table).match.is_over()


def test_a_bad_option_or_file_is_explained_and_the_file_is_kept(save):
    with pytest.raises(
        AssertionError, match=r"^Sorry: --variant: there is no game called 'snap' .Classic, "
    ):
        terminal(save, "", "--variant", "snap")
    save.write_text("my notes")
    with pytest.raises(AssertionError, match=r"^Sorry: .*match\.json: line 1"):
        terminal(save, "")
    assert save.read_text() == "my notes"


@pytest.mark.parametrize("language", ["de", "fr", "ja", "tr"])
def test_a_match_in_another_language(save, language):
    text = terminal(save, "\n" * 5000, "--language", language, "--bots", 1)
    assert Narrator(language).rules(VARIANTS[0]) in text
    assert not re.search(r"\b(the|card|draws?|Round)\b", text)


def test_a_terminal_with_no_suit_symbols_gets_their_letters(save):
    text = terminal(save, "\n" * 5000, PYTHONIOENCODING="cp1252")
    assert re.search(r"holding Q[DHS]", text)
    assert is_finished(text)


def test_help_lists_the_variants():
    text = " ".join(run_python(SCRIPT, "--help").split())
    assert all(variant.name in text for variant in VARIANTS)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--variant", "papaz kacti", "--rounds", 2], "--rounds: this game goes on until"),
        (["--rounds", 0], "--rounds: a match can have from 1 to 10000"),
        (["--rounds", 0, "--language", "fr"], "--rounds: une partie peut avoir"),
        (["--seed", -1], "--seed must be"),
        (["--name", " "], "a name cannot be blank"),
        (["--language", "xx"], "--language: .*en, de, fr"),
    ],
)
def test_messages_name_flags(save, options, cause):
    with pytest.raises(AssertionError, match=f"^Sorry: .*{cause}"):
        terminal(save, "", *options)


@pytest.mark.parametrize(
    "option",
    [
        ("--name", "Ben"),
        ("--bots", 3),
        ("--variant", "reverse"),
        ("--manual-pairs",),
        ("--face-up",),
        ("--choose",),
    ],
)
def test_resuming_with_other_options_is_refused(save, option):
    terminal(save, "")
    with pytest.raises(AssertionError, match=f"does not fit {option[0]}"):
        terminal(save, "", *option)


def save_a_deal(save, holding, variant=CLASSIC):
    """Save a match in which Ana is to lay, and has these cards and no others of their ranks."""
    wanted = set(map(variant.card, holding.split()))
    ranks, variant = {card.rank for card in wanted}, variant.replace(manual_pairs=True)
    for seed in range(100_000):
        match = Match(["Ana", "Bea"], variant, seed=seed)
        if {card for card in match.next_round().hand("Ana") if card.rank in ranks} == wanted:
            return records.save(match, save)
    raise AssertionError("no seed deals that")


def lay(save, lines, *options):
    text = run_python(SCRIPT, "--save", save, *options, stdin="\n".join([*lines, "", ""]))
    history = records.load(save, Table).match.current.history
    laid = next(e for e in history if isinstance(e, PairsLaid) and e.player == "Ana")
    return text, [" ".join(sorted(card.code for card in pair)) for pair in laid.pairs]


@pytest.mark.parametrize(
    ("language", "ways"),
    [
        ("en", ["6h 6d ah as", "6H+6D, AH-AS", "6♥\ufe0f6♦\ufe0f ahas", "h6 & d6; (a a)", "66 AA"]),
        ("en", ["Six of hearts and the six of diamonds, ace with ace", "6 hearts 6, as/ah."]),
        ("de", ["Herz 6 und Karo 6, Pik-Ass mit Herz Ass", "6 und 6, ass ass"]),
        ("fr", ["6 de cœur et 6 de carreau, as de pique avec as de coeur", "6h et 6d as ah"]),
        (
            "ja",
            ["ハートの6とダイヤの6、スペードのエースとハートのエース", "\uff16\u3000\uff16、AとA"],
        ),
        ("tr", ["kupa 6 ve karo 6, MAÇA AS İLE kupa as", "6 ile 6, maca as kupa as"]),
    ],
)
def test_pairs_are_read_as_people_type_them(save, language, ways):
    save_a_deal(save, "6H 6D AH AS")
    lines = [line for way in ways for line in (way, "-", "-")][:-2]
    text, laid = lay(save, lines, "--language", language)
    assert laid == ["6D 6H", "AH AS"]
    assert len(re.findall(r"6.\+6., A.\+A.\n", text)) == len(ways)


def test_a_slip_of_the_keys_lays_nothing_but_a_false_pair_is_laid(save):
    save_a_deal(save, "6H 6D AH AS")
    lines = ["6h", "6h banana", "6 6 6 6", "6h 6s", "6h 6h", "6h ah", "6d 6h", "?"]
    text, laid = lay(save, lines, "--manual-pairs", "--variant", "classic")
    assert laid == ["6H AH"]
    assert text.count("Type two of your cards") == 2
    assert text.count("You do not have that many cards with 6 on them") == 1
    assert (text.count("6♠ is not in your hand"), text.count("6♥ is listed twice")) == (1, 2)
    assert "There is no hint when players lay their own pairs" in text


def test_a_rank_alone_means_the_cards_that_match(save):
    save_a_deal(save, "6C 6D 6H", POUILLEUX)
    assert lay(save, ["6 6"])[1] == ["6D 6H"]


def numbers_in(text):
    """By face, the numbers of the first hand that is shown."""
    listing = re.search(r"((?:\n    \[.*)+)", text)[1]
    return {face: number for number, face in re.findall(r"\[(\d+)\] (.+?)(?=  \[|\n|$)", listing)}


def test_playing_cards_are_laid_by_number_and_no_number_is_a_rank(save):
    save_a_deal(save, "6H 6D AH AS")
    numbers = numbers_in(run_python(SCRIPT, "--save", save))
    assert list(numbers.values()) == [str(number) for number in range(21, 21 + len(numbers))]
    assert lay(save, ["{A♥}+{A♠}".format_map(numbers), "6 6"])[1] == ["AH AS", "6D 6H"]


def test_a_playing_card_is_raised_by_number_but_not_by_rank(save):
    text = terminal(save, "6\n23\n", "--bots", 1)
    assert text.count("Type one of your cards") == 1
    offer = next(
        e for e in records.load(save, Table).match.current.history if isinstance(e, Offered)
    )
    assert numbers_in(text)[str(offer.raised)] == "23"


def save_words(save, pairs, **options):
    """Save a match in which Ana is to lay, and holds every one of these pairs."""
    deck = TwinDeck([*pairs, *((f"q{letter}", f"a{letter}") for letter in "abcdefgh")])
    variant = Variant("Words", deck, manual_pairs=True, **options)
    wanted = sorted(face for pair in pairs for face in pair)
    for seed in range(100_000):
        match = Match(["Ana", "Bea"], variant, seed=seed)
        hand = [card.code for card in match.next_round().hand("Ana")]
        if sorted(face for face in hand if face in wanted) == wanted:
            records.save(match, save)
            return numbers_in(run_python(SCRIPT, "--save", save))
    raise AssertionError("no seed deals that")


@pytest.mark.parametrize(
    "pairs",
    [
        [("das Mädchen", "girl"), ("3 + 4", "7"), ("1/2", "0.5")],
        [("1", "9"), ("2", "8"), ("5", "5")],
        [("3 × 4", "12"), ("2 × 6", "12"), ("1 × 2", "2")],
        [("die Frage, -n", "to meet, to see"), ("-", "?"), ("and", "6H")],
        [("7", "007"), ("\u06f7", "2²"), ("22", "[1] x")],
    ],
)
def test_two_numbers_lay_any_pair(save, pairs):
    numbers = save_words(save, pairs, face_up=True)
    assert len(set(numbers.values())) == len(numbers)
    _, laid = lay(save, [f"{numbers[one]} {numbers[other]}" for one, other in pairs])
    assert sorted(laid) == sorted(" ".join(sorted(pair)) for pair in pairs)


def test_a_face_that_is_typed_is_never_taken_for_other_cards(save):
    numbers = save_words(save, [("1 + 2", "3"), ("1/2", "0,5"), ("2 × 2", "4")])
    assert (numbers["3"], numbers["4"]) == ("3", "4")
    lines = ["1 + 2", "1+2", "1/2", "1,2", "2 × 2", "2*2", "1", "1 99", "9" * 3000 + " 1"]
    text, laid = lay(save, lines)
    assert (laid, text.count("For each pair, type the numbers")) == ([], len(lines))


@pytest.mark.parametrize(
    ("language", "ways"),
    [
        ("en", ["1 2", "1,2", " 1 + 2.", "[1] [2]", "#1 AND #2", "1-2"]),
        ("de", ["1 und 2"]),
        ("ja", ["\uff11\u3000\uff12", "1と2", "\uff11\uff0c\uff12", "1、2。"]),
    ],
)
def test_numbers_are_read_as_people_type_them(save, language, ways):
    save_words(save, [("Apfel", "Apple")])
    lines = [line for way in ways for line in (way, "-")][:-1]
    text, laid = lay(save, lines, "--language", language)
    assert laid == ["Apfel Apple"]
    assert text.count("\n    [1] Apfel\n  = [2] Apple\n") == len(ways)


def test_a_card_stays_in_the_list_while_its_equal_is_laid(save):
    numbers = save_words(save, [("Auto", "car"), ("Wagen", "car")])
    text, laid = lay(save, ["{Auto} {car}".format_map(numbers)])
    assert laid == ["Auto car"]
    left = text.split("Still in your hand:")[1].split("Any more?")[0]
    assert (left.count("] car\n"), "Auto" in left) == (1, False)


def test_a_word_is_raised_by_its_number(save):
    variant = Variant("Words", TwinDeck([(f"{n} + 0", f"{n}.0") for n in range(20)]))
    records.save(Match(["Ana", "Bea"], variant, seed=1), save)
    text = terminal(save, "2\n")
    offer = next(
        e for e in records.load(save, Table).match.current.history if isinstance(e, Offered)
    )
    assert numbers_in(text)[offer.raised.code] == "2"


def test_a_whole_match_by_someone_who_misses_every_pair(save):
    text = terminal(save, "\n" * 5000, "--manual-pairs", "--rounds", 1)
    assert "You lay down no pairs" in text
    assert is_finished(text)


def test_with_no_seed_the_randomness_is_secret(save):
    run_python(SCRIPT, "--save", save)
    assert records.load(save).match.seed >= 2**64


def test_there_is_a_hint_at_the_largest_table(save):
    text = terminal(save, "\n" * 8 + "?\n", "--bots", 7)
    assert (text.count("The chance that each player"), text.count("no hint")) == (1, 0)
    view = records.load(save, Table).match.current.view("Ana")
    with pytest.raises(LimitError):
        odds.who_holds(view)  # So the hint was an estimate.


def test_a_hint_comes_from_the_players_own_view(save):
    text = terminal(save, "?\n")
    for name, chance in odds.who_holds(records.load(save, Table).match.current.view("Ana")).items():
        assert f" {round(chance * 10) * 10}%  {name}\n" in text


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPT.parent)
    return load_example("terminal")


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (0.001, "<10%"), (0.14, "10%"), (0.57, "60%"), (0.999, ">90%"), (1, "100%")],
)
def test_a_hint_is_rounded_but_never_to_a_certainty(script, chance, shown):
    assert script.rounded(chance) == shown


def test_a_hint_that_is_too_much_work_is_said_to_be(script, monkeypatch, capsys):
    def refuse(view, samples):
        raise LimitError("too much work")

    monkeypatch.setattr(odds, "who_holds", refuse)
    script.Person(Narrator("en"), {"no_hint": "No hint."}).hint(deal(3).view())
    assert capsys.readouterr().out == "No hint.\n"


def save_a_choice(save):
    """Save a match in which Ana is to choose among three, two of whom share a first name."""
    names = ["Ana", "Bluffing Bea", "Baiting Bob", "Bluffing Bo"]
    match = Match(names, CLASSIC.replace(choose_offerer=True), seed=1)
    game = match.next_round()
    while game.turn().due != ("Ana",):
        game.draw()
    assert sorted(game.turn().choices) == sorted(names[1:])
    records.save(match, save)
    return game


def choice_after(game, save):
    event = records.load(save, Table).match.current.history[len(game.history)]
    assert isinstance(event, Chosen)
    return event.offerer


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1", "Bluffing Bea"),
        ("\uff12", "Baiting Bob"),
        (" BO ", "Bluffing Bo"),
        ("baiting  bob.", "Baiting Bob"),
        ("3 Bluffing Bo", "Bluffing Bo"),
    ],
)
def test_a_player_is_chosen_by_name_or_number(save, typed, meant):
    game = save_a_choice(save)
    text = terminal(save, f"{typed}\n", "--choose", "--variant", "classic")
    assert "Draw from whom? (1 Bluffing Bea, 2 Baiting Bob, 3 Bluffing Bo; Enter" in text
    assert choice_after(game, save) == meant


def test_a_choice_that_is_unclear_is_asked_again_and_enter_chooses_blind(save):
    game = save_a_choice(save)
    text = terminal(save, "Ana\n0\n4\n1 2\n!\nbluffing\n\n")  # It resumes without the flag.
    assert (text.count("Type one of those names"), text.count("fits more than one")) == (5, 1)
    blind = game.copy()
    blind.choose()
    assert choice_after(game, save) == blind.turn().offerer


@pytest.mark.parametrize("options", [["--manual-pairs"], ["--language", "ja"]])
def test_a_whole_match_with_a_choice(save, options):
    text = terminal(save, "\n" * 5000, "--choose", "--rounds", 1, *options)
    assert "1 Bluffing Bea, 2 Baiting Bob" in text
    assert not save.exists()


def test_there_is_a_hint_for_a_choice(save):
    game = save_a_choice(save)
    text = terminal(save, "?\n")
    shown = {name: int(percent) / 100 for percent, name in re.findall(r"(\d+)%  (.+)", text)}
    exact = dict(odds.who_holds(game.view("Ana")))
    assert shown == pytest.approx(exact, abs=0.15)  # It is rounded, and may be an estimate.


def test_a_line_that_is_far_too_long_is_refused_unread(save):
    assert "That line is too long." in terminal(save, "a" + "\u0315\u0300" * 3000 + "\n")


def test_a_match_that_1_3_saved_resumes_and_plays_as_it_did(save):
    save.write_bytes((ROOT / "tests/examples/saved_by_1_3/terminal.json").read_bytes())
    text = terminal(save, "\n" * 5000)
    assert text.endswith("You share the match with Bluffing Bea and Baiting Bob\n")


def test_stopping_and_resuming_changes_no_bots_play(save):
    whole = terminal(save, "\n" * 5000, "--bots", 3)
    terminal(save, "\n" * 9, "--bots", 3)
    assert terminal(save, "\n" * 5000).split("=== Round 2")[1] == whole.split("=== Round 2")[1]


def test_a_list_has_the_same_name_in_any_language(save):
    (words := save.with_name("lesson2.csv")).write_text("owl,Eule\nfox,Fuchs\nbee,Biene\ncat,Katze")
    assert "lesson2, dealt by" in terminal(save, "", "--deck", words, "--encoding", "utf-8")
    assert "lesson2, ausgeteilt" in terminal(save, "", "--language", "de")
