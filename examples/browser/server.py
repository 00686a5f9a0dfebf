"""A table in the browser. Each person opens their own link, and bots fill the other seats.

Needs: pip install aiohttp
"""

import argparse
import asyncio
import os
import secrets
import socket
import sys
from pathlib import Path
from typing import Any

from aiohttp import web

sys.path.insert(0, str(Path(__file__).parent.parent))  # For the package `support`.

import oldmaid
from oldmaid import Match
from oldmaid.languages import Narrator

from room import Room
from saving import Folder, Saved
from sockets import Site
from support import table_setup as setup
from table import DamagedSaveError, HostedTable, animals, with_bots


def new_match(args: argparse.Namespace, prompts: dict[str, str]) -> tuple[Match, list[str]]:
    """A match, and the people in it."""
    people = args.people or [prompts["player_name"]]
    names = with_bots(people, args.seats or 4, prompts)
    return setup.new_match(names, animals(prompts), args), people


def check_flags(args: argparse.Namespace, hosted: HostedTable, seed: str | None) -> None:
    people = hosted.people
    flags: dict[str, tuple[object, object]] = {
        f"these names (it is for {', '.join(people)})": (args.people or None, people),
        "--seats": (args.seats and max(args.seats, len(people)), len(hosted.match.players)),
    }
    if args.seed is not None and seed:
        flags["--seed"] = (str(args.seed), seed)
    setup.check_same_table(args.folder, hosted.match, args, flags, "add --new-match")


def open_table(
    args: argparse.Namespace, prompts: dict[str, str], folder: Folder
) -> tuple[HostedTable, dict[str, str]]:
    """The folder's table or else a new one, and the name that goes with each link."""

    def save(table: dict[str, Any]) -> None:
        folder.save(Saved(table, links, seed, Narrator(args.language).language))

    saved = folder.load()
    if saved and not args.new_match:
        hosted, links, seed = (
            HostedTable.from_dict(saved.table, save, args.seed),
            saved.links,
            saved.seed,
        )
        check_flags(args, hosted, seed)
        print(prompts["resuming"].format(path=folder.path))
    else:
        hosted, seed = HostedTable.new(*new_match(args, prompts), save, args.seed), str(args.seed)
        kept = {name: token for token, name in saved.links.items()} if saved else {}
        links = {kept.get(name) or secrets.token_urlsafe(16): name for name in hosted.people}
    save(hosted.to_dict())
    return hosted, links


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


async def serve(args: argparse.Namespace, prompts: dict[str, str]) -> None:
    # The flags and the port are tried first, so that a bad one leaves no folder behind.
    new_match(args, prompts)
    folder = Folder(args.folder)
    with listen(args.port) as listener, folder.locked():
        hosted, links = open_table(args, prompts, folder)
        room = Room(hosted, args.language, prompts, args.pause, args.patience)
        runner = web.AppRunner(Site(room, links).application(), shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            for token, name in links.items():
                print(f"{name}: http://127.0.0.1:{listener.getsockname()[1]}/{token}", flush=True)
            while True:
                await asyncio.sleep(room.tick_interval)
                room.tick()
        finally:
            await runner.cleanup()


def main() -> None:
    setup.survive_any_terminal()
    epilog = "With no --variant, the cards are pictures of animals."
    parser = argparse.ArgumentParser(description=__doc__, epilog=epilog)
    parser.add_argument("people", nargs="*", help="their names")
    parser.add_argument("--seats", type=int, choices=range(2, 9), help="by default, 4")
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
        help="replace the saved match; those who stay, by default everyone, keep their links",
    )
    parser.set_defaults(language=None)
    args = parser.parse_args()
    try:
        saved = Folder(args.folder).load()
        if saved and args.new_match and not args.people:
            args.people = list(saved.links.values())
        if args.language is None:
            args.language = saved.language if saved else "en"
        prompts = setup.load_prompts("browser", args.language)
        try:
            asyncio.run(serve(args, prompts))
        except KeyboardInterrupt:
            print(
                "\n" + prompts["saved_new" if args.new_match else "saved"].format(path=args.folder)
            )
    except DamagedSaveError as error:
        sys.exit(f"Sorry: the table in {args.folder} is damaged: {error}")
    except (setup.UsageError, oldmaid.OldMaidError, OSError) as error:
        sys.exit(f"Sorry: {error}")


if __name__ == "__main__":
    main()
