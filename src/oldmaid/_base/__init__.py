"""Errors, checks, luck and text. Nothing here knows of cards."""
