"""Decks, players' names, turns and variants. Nothing here knows of a game in progress."""
