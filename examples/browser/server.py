"""A table in the browser. Each person opens their own link, and bots fill the other seats.

Needs: pip install aiohttp
"""

import argparse
import asyncio
import contextlib
import json
import secrets
import sys
from pathlib import Path
from typing import Any

from aiohttp import web

import oldmaid
from oldmaid import Match, Offer, Variant, records
from oldmaid.bots import Baiter, Bluffer, Gullible, Wary

ANIMALS = Variant("Animals", oldmaid.TwinDeck(list("🐶🐢🐝🐰🦊🐻🐼🐸🐳🐧🐙🦄"), odd="👵"))
BOT_NAMES = ["Robo", "Beep", "Gizmo", "Sprocket", "Widget", "Bolt", "Pixel", "Chip"]
PAGE = Path(__file__).with_name("page.html")


class Table:
    """One match. No await comes between a move and its save, so it needs no lock."""

    def __init__(self, args: argparse.Namespace) -> None:
        args.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path, seats = args.folder / "match.json", args.folder / "seats.json"
        if self.path.exists():
            print(f"Resuming the table in {args.folder}. Delete that folder to start a new one.")
            self.match = records.load(self.path, Match)
        else:
            spare = [name for name in BOT_NAMES if name not in args.people]
            names = args.people + spare[: max(args.seats - len(args.people), 0)]
            variant = Variant.named(args.variant) if args.variant else ANIMALS
            self.match = Match(names, variant, rounds=args.rounds, seed=args.seed)
            seats.write_text(json.dumps({secrets.token_urlsafe(16): n for n in args.people}))
            self.match.next_round()
            records.save(self.match, self.path)
        self.seats: dict[str, str] = json.loads(seats.read_text())
        self.bots = {
            name: (Bluffer, Gullible, Baiter, Wary)[seat % 4](self.match.seed ^ seat)
            for seat, name in enumerate(self.match.players)
            if name not in self.seats.values()
        }
        self.sockets: dict[web.WebSocketResponse, str] = {}

    @property
    def game(self) -> oldmaid.Round:
        return self.match.current or self.match.next_round()

    def message_for(self, name: str) -> dict[str, Any]:
        """All that a seat is ever sent. Whatever concerns cards comes from its view."""
        view = self.game.view(name if name in self.game.players else None)
        news = [event for event in view.history[-12:] if not isinstance(event, oldmaid.Offered)]
        return {
            "you": name,
            "view": view.to_dict(),
            "odd": [card.code for card in view.hand if view.variant.may_be_odd(card)],
            "news": [event.describe() for event in news[-4:]],
            "result": str(view.outcome()) if view.is_over() else None,
            "bots": list(self.bots),
            "scores": list(self.match.scores.items()),
            "round": len(self.match.played) + (not view.is_over()),
            "rounds": self.match.rounds,
            "champions": self.match.winners() if self.match.is_over() else None,
        }

    def move(self, name: str, move: dict[str, Any]) -> None:
        if move["type"] == "deal":
            if (old := self.match).is_over():
                self.match = Match(old.players, old.variant, rounds=old.rounds)
            self.match.next_round()  # A second click finds the round in progress, and keeps it.
        elif move["type"] == "offer":
            self.game.offer(Offer(raised=move["raised"]), by=name, at=move["at"])
        elif move["type"] == "draw":
            if not self.game.is_over() and not self.game.turn().offered:
                raise oldmaid.StaleMoveError("the fan has not been offered yet")
            self.game.draw(move["position"], by=name, at=move["at"])
        else:
            raise KeyError(move["type"])

    async def publish(self) -> None:
        records.save(self.match, self.path)  # First, so that nobody sees what a crash could undo.
        for socket, name in list(self.sockets.items()):
            with contextlib.suppress(ConnectionError):
                await socket.send_json(self.message_for(name))

    async def run_bots(self, pause: float) -> None:
        while True:
            waiting = None if self.game.is_over() else self.game.turn()
            await asyncio.sleep(pause / 2)
            if self.game.is_over() or (turn := self.game.turn()) != waiting:
                continue
            if turn.offered and turn.drawer in self.bots:
                self.game.draw(self.bots[turn.drawer].draw(self.game.view(turn.drawer)))
            elif not turn.offered and turn.offerer in self.bots:
                self.game.offer(self.bots[turn.offerer].offer(self.game.view(turn.offerer)))
            else:
                continue
            await self.publish()

    async def handle(self, request: web.Request) -> web.StreamResponse:
        """A seat's link gives the page, and the page opens a WebSocket to the same link."""
        name = self.seats.get(request.match_info["token"])
        if name is None:
            raise web.HTTPNotFound(text="Open your own seat link, as printed by the server.")
        socket = web.WebSocketResponse(max_msg_size=4096)
        if not socket.can_prepare(request):
            return web.FileResponse(PAGE, headers={"Referrer-Policy": "no-referrer"})
        await socket.prepare(request)
        self.sockets[socket] = name
        try:
            await socket.send_json(self.message_for(name))
            async for message in socket:
                try:
                    self.move(name, json.loads(message.data))
                except oldmaid.StaleMoveError:
                    pass  # A double click.
                except oldmaid.OldMaidError as error:
                    await socket.send_json({"error": str(error)})
                except (KeyError, TypeError, ValueError, RecursionError):
                    await socket.send_json({"error": "that message is not a move"})
                else:
                    await self.publish()
        finally:
            del self.sockets[socket]
        return socket


async def serve(args: argparse.Namespace) -> None:
    table, app = Table(args), web.Application()
    app.router.add_get("/{token:.*}", table.handle)
    runner = web.AppRunner(app, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", args.port).start()
        for token, name in table.seats.items():
            print(f"{name}: http://127.0.0.1:{runner.addresses[0][1]}/{token}", flush=True)
        await table.run_bots(max(args.pause, 0.01))
    finally:
        await runner.cleanup()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("people", nargs="*", default=["Player"], help="their names")
    parser.add_argument("--seats", type=int, choices=range(2, 9), default=4)
    parser.add_argument("--variant", help="a built-in one, in place of the animal cards")
    parser.add_argument("--rounds", type=int, help="by default, one for each seat")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--pause", type=float, default=1.2, help="about how long a bot thinks")
    parser.add_argument("--folder", type=Path, default=Path("oldmaid-table"))
    try:
        asyncio.run(serve(parser.parse_args()))
    except KeyboardInterrupt:
        print("\nThe table is saved. Run the same command to carry on.")
    except (ValueError, OSError) as error:
        sys.exit(f"Sorry: {error}")


if __name__ == "__main__":
    main()
