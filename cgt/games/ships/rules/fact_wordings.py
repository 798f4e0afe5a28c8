"""Which fact is meant by a call in a player's own words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cgt.games.ships.rules.replies import DENIALS, REPLY_WORDS, TELLING_WORDS, word_set

SMALL_WORDS = word_set("a an and are by for from in is of on or the to")
_NEUTRAL = word_set(
    "it its our we you i s that this there with as at be can such like one some also think say "
    "include includes including means example examples kind kinds type types form forms way ways "
    "reason reasons use uses using usage production producing making install installing "
    "installation process sector energy power"
)
_DOUBTS = TELLING_WORDS | word_set(
    "non nor neither cannot without except almost nearly hardly barely half partly maybe perhaps "
    "probably"
)
_OPPOSITES = word_set(
    "stop stopping end ending ban banning avoid avoiding against anti less fewer reduce reducing "
    "reduction prevent preventing replace replacing instead"
)
_MOST_NEW_WORDS = 2


class Sentence(NamedTuple):
    start: list[str]
    ending: list[str]


def changes_sense(said: list[str], sentence: list[str]) -> bool:
    """Whether a denial, an opposite, a doubt or a reply was said where the sentence has none."""
    for index, word in enumerate(said):
        if word in _OPPOSITES and _stem(word) not in _stems(sentence):
            return True
        if word not in _DOUBTS:
            continue
        if word not in sentence:
            return True
        # At the end it may belong to the reply, although the sentence has it elsewhere.
        rest = said[index:]
        if word in DENIALS and REPLY_WORDS.issuperset(rest) and sentence[-len(rest) :] != rest:
            return True
    return False


def reworded(said: list[str], sentences: list[Sentence]) -> Iterator[int]:
    """The sentences that the words fit, in any order and with any grammatical endings.

    Neutral words may be added to half of an ending. Other words may be added only to a whole
    ending, since in place of one of its own they could say the opposite; and never last, where
    they could belong to the reply.
    """
    heard = _stems(said)
    telling = [word for word in said if word not in (SMALL_WORDS | _NEUTRAL)]
    known = _stems(word for start, ending in sentences for word in start + ending)
    for number, sentence in enumerate(sentences):
        start, ending = _stems(sentence.start), _stems(sentence.ending)
        if changes_sense(said, sentence.start + sentence.ending):
            continue
        if not _stems(telling) & (ending - start):
            continue
        if any(not word.isalpha() and word not in said for word in sentence.ending):
            continue
        names_row = 2 * len(heard & start) > len(start)
        new = [word for word in telling if _stem(word) not in (start | ending)]
        if not new:
            fits = names_row or 2 * len(heard & ending) >= len(ending)
        else:
            fits = (
                ending <= heard
                and (names_row or len(ending) > 1)
                and len(new) <= _MOST_NEW_WORDS
                and telling[-1] not in new
                and all(word.isalpha() for word in new)
                and not _stems(new) & known
            )
        if fits:
            yield number


def _stems(words: Iterable[str]) -> set[str]:
    return {_stem(word) for word in words if word not in SMALL_WORDS}


def _stem(word: str) -> str:
    """The same for rise, rises and rising, and for industry and industrial."""
    stem = re.sub(r"(?<=...)(ies|ial|ing|ion|ed|es|al|e|s|y)$", "", word)
    return re.sub(r"([a-z])\1$", r"\1", stem)
