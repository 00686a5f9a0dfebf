"""Errors, checks on arguments, randomness, JSON, text and cards. Nothing here knows a rule."""
