"""Checks on saved files. They also run against 1.0, so they use only what it had."""

import json

from oldmaid import records


def assert_opens_whole(path, **options):
    """Load a saved file, and check that saving it again keeps all that it holds."""
    game = records.load(path, **options)
    saved, again = json.loads(path.read_bytes()), json.loads(records.dumps(game))
    for part in (again, *again.get("rounds", ())):  # Before format 5, people could only leave.
        if "seating" in part:
            part["withdrawn"] = [change["player"] for change in part["seating"]]
    assert _holds_all(again | {"version": saved["version"]}, saved)
    return game


def _holds_all(new, old):
    """Whether two JSON values are equal, but for keys that only the new one has."""
    if isinstance(old, dict):
        return all(key in new and _holds_all(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(_holds_all, new, old))
    return new == old
