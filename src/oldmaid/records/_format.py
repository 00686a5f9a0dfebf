"""What the reader and the writer must agree on. A record is always in the newest version."""

from .._base.json_reader import MIB

NAME = "oldmaid"
VERSION = 5
MAX_BYTES = 64 * MIB
