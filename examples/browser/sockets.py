"""The pages and sockets of a table. No client can make the others wait."""

import asyncio
import contextlib
import json
import time
from pathlib import Path
from typing import Any

from aiohttp import WSMsgType, web

import oldmaid

from screen import Screen
from table import Table

FOLDER = Path(__file__).parent
HEADERS = {
    "Referrer-Policy": "no-referrer",  # The link is the seat's password.
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
}
MAX_MESSAGE = 4096  # Bytes.
MAX_BACKLOG = 100  # Messages that a client has not read.
BEAT = 2  # Seconds between signs of life, by which a page can tell that the server has frozen.
PING = 10  # Seconds of silence after which a client must answer a ping.


class Client:
    """One open page. Sending only queues a message, so it never waits."""

    def __init__(self, request: web.Request, socket: web.WebSocketResponse, screen: Screen) -> None:
        self.screen = screen
        self._transport, self._socket = request.transport, socket
        self._backlog: asyncio.Queue[dict[str, Any]] = asyncio.Queue(MAX_BACKLOG)

    def send(self, message: dict[str, Any]) -> None:
        try:
            self._backlog.put_nowait(message)
        except asyncio.QueueFull:
            if self._transport:
                self._transport.abort()

    async def deliver(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                try:
                    message = await asyncio.wait_for(self._backlog.get(), BEAT)
                except TimeoutError:
                    message = {}
                await self._socket.send_json(message)


class Room:
    def __init__(
        self,
        table: Table,
        seats: dict[str, str],
        language: str,
        prompts: dict[str, str],
        patience: float,
    ) -> None:
        self.table, self.seats, self.patience = table, seats, patience
        self.language, self.prompts = language, prompts
        self.clients: set[Client] = set()
        self.shown_late: str | None = None

    def application(self) -> web.Application:
        app = web.Application()
        app.router.add_get(r"/{file:page\.(css|js)}", self.asset)
        app.router.add_get("/{token:.*}", self.seat)
        return app

    async def asset(self, request: web.Request) -> web.StreamResponse:
        return web.FileResponse(FOLDER / request.match_info["file"], headers=HEADERS)

    async def seat(self, request: web.Request) -> web.StreamResponse:
        """A seat's link gives the page, and the page opens a WebSocket to the same link."""
        name = self.seats.get(request.match_info["token"])
        if name is None:
            raise web.HTTPNotFound(text=self.prompts["ended"])
        socket = web.WebSocketResponse(max_msg_size=MAX_MESSAGE, heartbeat=PING, compress=False)
        if not socket.can_prepare(request):
            return web.FileResponse(FOLDER / "page.html", headers=HEADERS)
        await socket.prepare(request)
        client = Client(request, socket, Screen(self.table, name, self.language, self.prompts))
        delivery = asyncio.create_task(client.deliver())
        self.clients.add(client)
        try:
            client.send(client.screen.message(self.late()))
            async for message in socket:
                if message.type is not WSMsgType.TEXT:  # As for one that is too long.
                    break
                self.hear(client, message.data)
                await asyncio.sleep(0)  # Let the others have their turn, however fast this one is.
        finally:
            self.clients.remove(client)
            delivery.cancel()
        return socket

    def hear(self, client: Client, text: str) -> None:
        table, name = self.table, client.screen.you
        try:
            match parsed(text):
                case {"type": "dismiss", "result": number}:
                    table.dismiss(name, number)
                case {"type": "let_bot_play", "for": str(absent)}:
                    if absent == self.late():
                        table.absent.add(absent)
                case {"type": "take_seat_back"}:
                    table.absent.discard(name)
                    table.moved_at = time.monotonic()
                case _:
                    table.move(name, text)
        except oldmaid.StaleMoveError:
            pass  # A double click.
        except oldmaid.OldMaidError as error:
            client.send({"error": client.screen.say(error)})
        else:
            self.publish()

    def late(self) -> str | None:
        """The person who is due, if they have kept the table waiting."""
        name, waited = self.table.due(), time.monotonic() - self.table.moved_at
        return name if name and not self.table.is_bot(name) and waited > self.patience else None

    def publish(self) -> None:
        self.shown_late = self.late()
        for client in self.clients:
            client.send(client.screen.message(self.shown_late))

    async def keep_going(self, pause: float) -> None:
        """Let each bot move once it has had time to think, and say when a person is late."""
        while True:
            await asyncio.sleep(BEAT if self.table.save_failed else min(pause / 4, BEAT))
            name, waited = self.table.due(), time.monotonic() - self.table.moved_at
            if name and self.table.is_bot(name) and waited >= pause:
                self.table.let_bot_move(name)
                self.publish()
            elif self.late() != self.shown_late:
                self.publish()


def parsed(text: str) -> object:
    """The JSON in a message, or None. What is not the page's own goes on to wire.apply."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
