"""The pages and sockets of a table. No client can make the others wait."""

import asyncio
import contextlib
import html
from pathlib import Path
from string import Template
from typing import Any

from aiohttp import WSMsgType, web

from oldmaid.languages import Narrator

from room import Room

PAGE = Path(__file__).with_name("page")
FILE_TYPES = {".css": "text/css", ".js": "text/javascript"}  # Windows may guess them wrongly.
HEADERS = {
    "Referrer-Policy": "no-referrer",  # The link is the seat's password.
    "Cache-Control": "no-store",
    # The cards that oldmaid.svg draws have style attributes.
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'; "
    "style-src-attr 'unsafe-inline'",
}
MAX_MESSAGE = 2**18  # Bytes. Enough to lay a whole deck of the longest faces, in any script.
MAX_BACKLOG = 100  # Messages that a client has not read.
BEAT = 2  # Seconds between signs of life, by which a page can tell that the server has frozen.
PING = 10  # Seconds of silence after which a client must answer a ping.


class Client:
    """One open page. Sending only queues a message, so it never waits."""

    def __init__(self, request: web.Request, socket: web.WebSocketResponse) -> None:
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


class Site:
    def __init__(self, room: Room, links: dict[str, str]) -> None:
        self.room, self.links = room, links

    def application(self) -> web.Application:
        app = web.Application()
        app.router.add_get(r"/page/{file:[a-z]+\.(css|js)}", self.asset)
        app.router.add_get(r"/{token:[\w-]*}{rest:.*}", self.seat)
        return app

    async def asset(self, request: web.Request) -> web.StreamResponse:
        path = PAGE / request.match_info["file"]
        return web.FileResponse(path, headers=HEADERS | {"Content-Type": FILE_TYPES[path.suffix]})

    def page(self) -> web.Response:
        """The page, with the words that it needs even if its socket never opens."""
        words = {key: html.escape(self.room.prompts[key]) for key in ("game", "away")}
        template = Template((PAGE / "index.html").read_text(encoding="utf-8"))
        text = template.substitute(words, language=Narrator(self.room.language).language)
        return web.Response(text=text, content_type="text/html", headers=HEADERS)

    async def seat(self, request: web.Request) -> web.StreamResponse:
        """A seat's link gives the page, and the page opens a WebSocket to the same link."""
        token, rest = request.match_info["token"], request.match_info["rest"]
        name = self.links.get(token)
        if name is None:
            raise web.HTTPNotFound(text=self.room.prompts["no_seat"])
        if name not in self.room.hosted.people:
            raise web.HTTPNotFound(text=self.room.prompts["not_in_match"], headers=HEADERS)
        if rest:  # A slash or a full stop was copied with the link.
            raise web.HTTPFound("../" * rest.count("/") + token, headers=HEADERS)
        socket = web.WebSocketResponse(max_msg_size=MAX_MESSAGE, heartbeat=PING, compress=False)
        if not socket.can_prepare(request):
            return self.page()
        await socket.prepare(request)
        client = Client(request, socket)
        visitor = self.room.enter(name, client.send)
        delivery = asyncio.create_task(client.deliver())
        try:
            async for message in socket:
                if message.type is not WSMsgType.TEXT:  # As for one that is too long.
                    break
                self.room.hear(visitor, message.data)
                await asyncio.sleep(0)  # Let the others have their turn, however fast this one is.
        finally:
            self.room.leave(visitor)
            delivery.cancel()
        return socket
