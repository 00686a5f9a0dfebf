"""Matches, and the loops that ask players for moves. Nothing here touches a file."""
