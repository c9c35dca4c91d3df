"""A real piece of ink, as collect.py stores it."""
from typing import NamedTuple

# The shades of grey that are kept.
LEVELS = 8


class Crop(NamedTuple):
    # The set and document that it is from.
    group: str
    source: str
    # Its columns in the store.
    start: int
    width: int
    truth: str
    held_out: bool
