"""What the reply to a shot means, when it is a sentence: "Yes, the submarine is sunk"."""

from __future__ import annotations

import re


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_YES = word_set("yes yeah yep")
_NO = word_set("no nope")
_HIT = word_set("hit hits damaged wounded injured")
_SUNK = word_set("sunk sank sink sinks sinked sunked sunken destroyed drowned")
_MISS = word_set("miss missed misses water splash empty nothing")
_SHIP = word_set("submarine submarines sub ship ships boat battleship")
_NOT = word_set("not t never isnt wasnt hasnt havent didnt dont")  # t as in isn't
_LINKS = word_set(
    "a an the my your our it its that this there here i you we s ve is was has have had been did "
    "do got isn wasn hasn haven didn don and but yet now just only any whole completely sorry oh"
)
DENIALS = _NO | _NOT
TELLING_WORDS = _YES | _NO | _HIT | _SUNK | _MISS | _NOT
REPLY_WORDS = TELLING_WORDS | _SHIP | _LINKS


def meaning(reply: str) -> str | None:
    """Which of miss, hit and sunk the words say. None if they leave it open, or disagree.

    >>> meaning("Yes, but it isn't sunk"), meaning("No, it is not sunk"), meaning("no ship here")
    ('hit', None, 'miss')
    """
    fits = {"miss", "hit", "sunk"}
    clauses = re.split(r"[,;.:!?–—]| - |\b(?:and|but)\b", reply.lower())
    for clause in clauses:
        fits &= _fitting(re.findall(r"[a-z]+", clause))
    words = {*re.findall(r"[a-z]+", reply.lower())}
    if not words & (TELLING_WORDS - _NOT) and not (words & _NOT and words & _SHIP):
        return None
    if fits == {"hit", "sunk"}:
        return "hit"
    if fits == {"miss"} and words & _SUNK:
        return None  # the no of "no, it is not sunk" may be about the sinking alone
    return fits.pop() if len(fits) == 1 else None


def _fitting(words: list[str]) -> set[str]:
    """The replies that one clause allows."""
    fits, denied = {"miss", "hit", "sunk"}, False
    for index, word in enumerate(words):
        following = words[index + 1] if index + 1 < len(words) else ""
        if word in _NOT or word == "nothing" or (word == "no" and following in (_HIT | _SHIP)):
            if denied:
                return set()
            denied = True
        elif word in _NO or word in _MISS:
            fits &= set() if denied else {"miss"}
        elif word in _YES:
            fits &= set() if denied else {"hit", "sunk"}
        elif word in _HIT:
            fits &= {"miss"} if denied else {"hit", "sunk"}
        elif word in _SUNK:
            fits &= {"miss", "hit"} if denied else {"sunk"}
    if denied and not _SUNK.intersection(words):  # "there is no submarine", "it is not"
        fits &= {"miss"}
    return fits
