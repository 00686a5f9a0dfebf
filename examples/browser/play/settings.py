"""From the form to a variant and a match."""

from oldmaid import Match, Variant, house_rules

from form import Form
from pasted_list import PastedList
from table import animals, with_bots

HOUSE_RULES = ("first_out_ends", "first_out_wins", "longest_hand_starts", "pair_draws_again")


class Settings:
    def __init__(self, form: Form) -> None:
        self.form = form
        name = form.fields.get("variant")
        self.game = animals(form.prompts) if name is None else Variant.named(name)
        odd = None if self.game.secret_card else self.game.holder_title
        self.words = PastedList(form, odd) if form.fields.get("list", "").strip() else None

    def match(self, name: str) -> Match:
        """A match with a secret seed, in which this person has the first seat."""
        seats, prompts = 1 + int(self.form.fields["bots"]), self.form.prompts
        names = with_bots([name.strip() or prompts["player_name"]], seats, prompts)
        return Match(names, self.variant(), rounds=self.form.number("rounds"))

    def variant(self) -> Variant:
        variant, fields = self.game, self.form.fields
        if self.words:
            variant = variant.replace(deck=self.words.deck)
            if "variant" not in fields:
                variant = variant.replace(name=self.form.prompts["word_list"])
        return variant.replace(
            manual_pairs="manual_pairs" in fields,
            face_up="face_up" in fields,
            choose_offerer="choose_offerer" in fields,
            direction=fields.get("direction", variant.direction),
            house_rules=[house_rules.named(rule) for rule in HOUSE_RULES if rule in fields],
        )
