"""All that a seat is ever sent. Whatever concerns cards comes from its view."""

from typing import Any

from oldmaid import Draw, Offered, View
from oldmaid.languages import Narrator

from table import Result, Table


class Screen:
    def __init__(self, table: Table, you: str, language: str, prompts: dict[str, str]) -> None:
        self.table, self.you, self.prompts = table, you, prompts
        self.say = Narrator(language, you)

    def message(self, late: str | None) -> dict[str, Any]:
        """`late` is the person whom everyone has waited too long for, if there is one."""
        table, say = self.table, self.say
        view = table.game.view(self.you if self.you in table.game.players else None)
        news = [event for event in view.history[-12:] if not isinstance(event, Offered)]
        odd = [card.code for card in view.hand if view.variant.may_be_odd(card)]
        result = table.unread.get(self.you)
        return {
            "you": self.you,
            "language": say.language,
            "prompts": self.prompts,
            "rules": say.rules(view.variant).splitlines(),
            "scoreboard": table.match.to_dict(),
            "heading": say(table.match).splitlines()[0],
            "bots": [name for name in table.match.players if table.is_bot(name)],
            "view": view.to_dict(),
            "odd": [] if view.variant.secret_card else odd,
            "status": say(view.outcome() if view.is_over() else view.turn()),
            "news": [say(event) for event in news[-4:]],
            "drawn": self._last_draw(view),
            "result": result and self._result(result),
            "late": late,
            "save_failed": table.save_failed,
        }

    def _last_draw(self, view: View) -> dict[str, Any] | None:
        for index, event in reversed(list(enumerate(view.history))):
            if isinstance(event, Draw) and event.drawer == self.you:
                return event.to_dict() | {"index": index, "text": self.say(event)}
        return None

    def _result(self, result: Result) -> dict[str, Any]:
        match = result.match
        outcome = match.played[-1].outcome()
        verdict = self.say(match).splitlines()[1 + len(match.players) :]  # After the scores.
        return {
            "number": result.number,
            "outcome": outcome.to_dict(),
            "lines": [self.say(outcome), *verdict],
            "match_over": match.is_over(),
        }
