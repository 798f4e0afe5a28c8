"""The details that tell one position's title from another's: in full if short, else a digest."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from cgt.base.words import listing, printable

LONGEST = 80  # characters of detail; the picture of an 8x8 board has 71
_DIGITS = 12
_MOST_ITEMS = 13
_PLAIN_NAME = re.compile(r"\w+(?:[ .-]\w+)*")


def digest(text: str) -> str:
    """A short code for a text: `#` and the first 12 hexadecimal digits of its SHA-256.

    >>> digest("abc")
    '#ba7816bf8f01'
    """
    import hashlib

    return "#" + hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:_DIGITS]


def has_digest(title: str) -> bool:
    """Whether a title leaves some details to a digest."""
    return re.search(f"#[0-9a-f]{{{_DIGITS}}}", title) is not None


def details(text: str) -> str:
    """The text itself if it fits on a line of a title, and else its digest."""
    return text if len(text) <= LONGEST and text.isprintable() else digest(text)


def groups(**named: Iterable[object]) -> str:
    """Lists of places under their headings, as details. An empty list is left out.

    >>> groups(blue=["Utah", "Ohio"], red=["A, B"], gone=[])
    "blue Utah, Ohio; red 'A, B'"
    """
    lists = {heading: ", ".join(map(_name, places)) for heading, places in named.items()}
    return details("; ".join(f"{heading} {text}" for heading, text in lists.items() if text))


def whole_listing(items: Sequence[object]) -> str:
    """All the items as they stand in a sentence, or the first few and a digest of them all.

    >>> whole_listing([1, 2, 5])
    '1, 2 and 5'
    """
    text = listing(items, "and", most=_MOST_ITEMS - 1)
    return text if len(items) <= _MOST_ITEMS else f"{text} ({digest(repr(list(items)))})"


def _name(place: object) -> str:
    """Quotes keep a name with punctuation from reading as several."""
    name = str(place)
    return name if _PLAIN_NAME.fullmatch(name) else printable(repr(name))
