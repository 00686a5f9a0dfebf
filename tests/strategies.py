"""Hypothesis strategies for decks, variants and games."""

from contextlib import suppress

from hypothesis import strategies as st

from helpers import CROWD, NAMES, ListDeckWithSides, is_pair
from oldmaid import (
    VARIANTS,
    Card,
    Direction,
    Match,
    Offer,
    SetupError,
    Suit,
    TurnOrder,
    Variant,
    deal,
)
from oldmaid.house_rules import FirstOutEnds, FirstOutWins, LongestHandStarts, PairDrawsAgain
from sample_rules import Impatient, Whim

small_seeds = st.integers(0, 2**64 - 1)
seeds = small_seeds | small_seeds | st.integers(2**64, 2**256 - 1)
FACES = ["A", "7", "10", "T", "Q", "cat", "Cat", "sea lion", "a, b", '<"&\\>', "KS", "é", "🐱", "Z"]
ANY_CARD = [Card(face, suit) for face in FACES for suit in (None, Suit.HEARTS, Suit.SPADES)]


RULES = [FirstOutWins(), LongestHandStarts(), PairDrawsAgain(), Whim(), FirstOutEnds(), Impatient()]
house_rules = st.just([]) | st.lists(st.sampled_from(RULES), unique=True, max_size=3)


@st.composite
def custom_variants(draw):
    """Kinds of any size, made of equal or unequal cards, with sides or not, with any options."""
    pool = list(draw(st.permutations(ANY_CARD)))
    secret = draw(st.booleans())
    sizes = draw(st.lists(st.sampled_from([2, 2, 4, 6]), min_size=5, max_size=9))
    odd_count = draw(st.sampled_from([1, 1, 2]))
    for kind in range(odd_count - secret):
        sizes[kind] -= 1
    kinds, sides, sided = [], {}, draw(st.booleans())
    for size in sizes:
        faces = [pool.pop() for _ in range(draw(st.integers(1, 3)))]
        if sided and len(faces) > 1:  # One answer, to one question or two.
            answer, *questions = faces
            sides |= {answer: True} | dict.fromkeys(questions, False)
            faces = [card for question in questions for card in (question, answer)]
        kinds.append([faces[number % len(faces)] for number in range(size)])
    return Variant(
        "Custom",
        ListDeckWithSides(*kinds, sides=sides),
        direction=draw(st.sampled_from(Direction)),
        turn_order=draw(st.sampled_from(TurnOrder)),
        holder_wins=draw(st.booleans()),
        elimination=draw(st.booleans()),
        secret_card=secret,
        face_up=draw(st.booleans()),
        manual_pairs=draw(st.booleans()),
        choose_offerer=draw(st.booleans()),
        odd_count=odd_count,
        house_rules=draw(house_rules),
        forfeit=draw(st.sampled_from([None, "a song"])),
    )


built_in = st.sampled_from(VARIANTS)
options = st.fixed_dictionaries(
    {
        "face_up": st.booleans(),
        "manual_pairs": st.booleans(),
        "choose_offerer": st.booleans(),
        "house_rules": house_rules,
    }
)
with_options = st.builds(lambda variant, changes: variant.replace(**changes), built_in, options)
variants = built_in | with_options | custom_variants()
tables = st.integers(2, 8).map(lambda count: NAMES[:count])


@st.composite
def deals(draw):
    names, variant = draw(tables), draw(variants)
    if len(variant.deck.cards) > 20 and draw(st.integers(0, 5)) == 5:
        names, variant = CROWD[: draw(st.integers(9, 20))], variant.replace(max_players=20)
    dealer, first = draw(st.sampled_from(names)), draw(st.none() | st.sampled_from(names))
    return deal(names, variant, seed=draw(seeds), dealer=dealer, first=first)


def random_pairs(view, rng):
    """What a child might lay: the true pairs, some of them, other choices of them, or a slip."""
    roll, hand = rng.random(), rng.sample(view.hand, len(view.hand))
    if roll < 0.3:
        return None
    if roll < 0.35 and not view.variant.face_up:
        return [hand[:2]]
    pairs = []
    while hand:
        card = hand.pop()
        if partner := next((each for each in hand if is_pair(view.variant, card, each)), None):
            hand.remove(partner)
            pairs += [(card, partner.code)] if rng.random() < 0.8 else []
    return pairs


def random_move(game, rng):
    """Make any legal move."""
    turn, roll = game.turn(), rng.random()
    cheats = [name for name in game.players if len(game.hand(name)) > 1]
    if turn.laying:
        name = rng.choice(turn.laying)
        game.lay_pairs(random_pairs(game.view(name), rng), by=name)
    elif roll < 0.05 and cheats and not (game.variant.face_up or game.variant.manual_pairs):
        name = rng.choice(cheats)
        game.lay_false_pair(*rng.sample(game.hand(name), 2), by=name)
    elif roll > 0.95:
        holders = [name for name in game.players if game.hand(name)]
        givers = rng.sample(holders, rng.randint(1, len(holders)))
        game.pass_hands(dict(zip(givers, rng.sample(givers, len(givers)), strict=True)))
    elif turn.choices:
        game.choose(rng.choice([None, *turn.choices]))
    elif roll < 0.5 and not turn.offered:
        hand = game.hand(turn.offerer)
        order = rng.choice([None, rng.sample(hand, len(hand))])
        game.offer(Offer(order=order, raised=rng.choice([None, rng.choice(hand)])))
    else:
        game.draw(rng.choice([None, rng.randrange(turn.size)]))


randoms = st.randoms(use_true_random=True)  # Hypothesis still picks the seed.


@st.composite
def rounds(draw):
    """A round at any moment."""
    game, rng = draw(deals()), draw(randoms)
    for _ in range(draw(st.integers(0, 60))):
        if not game.is_over():
            random_move(game, rng)
    return game


@st.composite
def matches(draw):
    """A match at any moment."""
    names, variant, rng = draw(tables), draw(variants), draw(randoms)
    length = None if variant.elimination else draw(st.integers(1, 4))
    match = Match(names, variant, rounds=length, seed=draw(seeds), dealer=rng.choice(names))
    for count in range(draw(st.integers(0, 150))):
        if match.is_over():
            break
        if rng.random() < (0.03 if count else 0.3):
            match.withdraw(rng.choice(match.remaining))
            continue
        if rng.random() < 0.04:
            with suppress(SetupError):
                match.join(rng.choice(CROWD[:10]))
        dealer, first = (rng.choice([None, None, rng.choice(match.remaining)]) for _ in range(2))
        if not (game := match.next_round(dealer, first)).is_over():
            random_move(game, rng)
    return match


_WORDS = [
    "Ana",
    "Ben",
    "QS",
    "2C",
    "3C",
    "owl",
    "draw",
    "offer",
    "false_pair",
    "lay",
    "choose",
    "round",
    "match",
    "rank",
    "\ud800",
]
_words = st.sampled_from(_WORDS) | st.text(max_size=3)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 5) | st.integers() | st.floats() | _words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_words, inner, max_size=3),
    max_leaves=4,
)
