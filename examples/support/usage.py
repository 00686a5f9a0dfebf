"""Mistakes at the command line, which the scripts report in one line."""


class UsageError(Exception):
    """Something that the person at the command line can put right."""
