"""Every change of position. Nothing here calls a player."""
