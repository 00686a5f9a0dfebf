"""A table in the browser. Each person opens their own link, and bots fill the other seats.

Needs: pip install aiohttp
"""

import argparse
import asyncio
import os
import socket
import sys
from pathlib import Path

from aiohttp import web

sys.path.insert(0, str(Path(__file__).parent.parent))  # For the package `support`.

import oldmaid

from links import folded
from opening import MOST_SEATS, USUAL_SEATS, new_match, open_table
from room import Room
from saving import Folder
from sockets import Site
from support import table_setup as setup
from table import animals


def listen(port: int) -> socket.socket:
    if not 0 <= port < 2**16:
        raise setup.UsageError("--port must be from 0 to 65535")
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise setup.UsageError(
            f"cannot use port {port} ({cause}); choose another with --port"
        ) from None


async def serve(room: Room, links: dict[str, str], listener: socket.socket) -> None:
    runner = web.AppRunner(Site(room, links).application(), shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        tokens = {name: token for token, name in links.items()}
        for name in room.hosted.people:
            print(
                f"{name}: http://127.0.0.1:{listener.getsockname()[1]}/{tokens[name]}", flush=True
            )
        while True:
            await asyncio.sleep(room.tick_interval)
            room.tick()
    finally:
        await runner.cleanup()


def run(args: argparse.Namespace) -> None:
    folder = Folder(args.folder)
    if args.language is None:
        args.language = folder.language()
    prompts = setup.load_prompts("browser", args.language)
    if args.variant and folded(args.variant) == "animals":
        args.variant = animals(prompts)
    # The flags and the port are tried first, so that a bad one leaves no folder behind.
    if not folder.path.exists():
        new_match(args, prompts, people=[])
    with listen(args.port) as listener, folder.locked():
        try:
            hosted, links = open_table(args, prompts, folder)
            room = Room(hosted, args.language, prompts, args.pause, args.patience)
            asyncio.run(serve(room, links, listener))
        except KeyboardInterrupt:
            print("\n" + prompts["saved_yes" if args.yes else "saved"].format(path=args.folder))


def main() -> None:
    setup.survive_any_terminal()
    epilog = "The cards are pictures of animals at first, and with --variant animals."
    parser = argparse.ArgumentParser(description=__doc__, epilog=epilog)
    parser.add_argument("people", nargs="*", help=f"their names; at most {MOST_SEATS}")
    parser.add_argument(
        "--seats", type=int, choices=range(2, MOST_SEATS + 1), help=f"by default, {USUAL_SEATS}"
    )
    setup.add_flags(parser)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--pause", type=float, default=1.2, help="about how long a bot thinks")
    parser.add_argument(
        "--patience", type=float, default=30, help="seconds before a bot is offered for a person"
    )
    parser.add_argument("--folder", type=Path, default=Path("oldmaid-table"), help="for saving")
    parser.add_argument(
        "--new-match",
        action="store_true",
        help="start another, and keep a copy of the saved one; by default it has the same people, "
        "and with no flag for cards or rules the same of those",
    )
    parser.add_argument(
        "--yes", action="store_true", help="replace even a match that this same command began"
    )
    parser.set_defaults(language=None)
    args = parser.parse_args()
    if args.yes and not args.new_match:
        parser.error("--yes goes with --new-match")
    try:
        run(args)
    except (setup.UsageError, oldmaid.OldMaidError, OSError) as error:
        sys.exit(f"Sorry: {error}")


if __name__ == "__main__":
    main()
