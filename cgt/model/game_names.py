"""The ways in which people spell a game's name."""

from __future__ import annotations

import functools
import re

from cgt._index import ALSO_KNOWN_AS, GAMES


def words_in(name: str) -> list[str]:
    """The words of a name, in small letters and without punctuation."""
    return re.findall(r"[^\W_]+", re.sub("['’]", "", name.lower()).replace("&", " and "))


@functools.lru_cache(maxsize=256)
def bare_name(name: str) -> str:
    """What all spellings of a name share.

    >>> bare_name("Wythoff's Game") == bare_name("wythoff")
    True
    """
    name = re.sub(r"(?i)^the[ _-]|(['’]?s)?[ _-]game$", "", name.strip())
    if re.search(r"[./\\]|^-", name):  # a file or a flag, such as hex.sgf or ./hex
        return name
    return "".join(words_in(name)).removesuffix("s")


BUILT_IN = {
    bare_name(spelling): name for name in GAMES for spelling in (*ALSO_KNOWN_AS.get(name, ()), name)
}
"""The name of each of cgt's own games, by the bare form of each of its spellings."""
