"""The sentences by which the cells of Submarines are called."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, Self

from cgt.base.errors import AmbiguousMove, InputError, UnreadableMove
from cgt.base.files import FilePath
from cgt.base.words import listing, quote
from cgt.games.ships.rules.fact_tables import (
    BOARD,
    MAX_FACT_LENGTH,
    SIDE,
    Table,
    checked_table,
    parse_table,
    read_table,
    words_of,
)
from cgt.games.ships.rules.fact_wordings import SMALL_WORDS, Sentence, changes_sense, reworded

_ALIKE = 0.75  # one wrong letter in four, or two swapped in five


class Facts:
    """36 sentences, one for each cell: the row gives the start and the cell the end.

    With no argument they are about the energy transition. `path` is a CSV file of six rows,
    each with the start of its sentences (which may be left out) and then six endings.

    >>> facts = Facts()
    >>> facts.fact("E2")
    'Renewable energy sources include geothermal energy.'
    >>> facts.cell("The MEAT indsutry")
    'E4'
    """

    def __init__(self, path: FilePath | None = None) -> None:
        self.starts, self.endings = _energy() if path is None else read_table(path)

    @classmethod
    def of(cls, starts: Iterable[str], endings: Iterable[Iterable[str]]) -> Self:
        """The facts with these six starts, which may be empty, and six rows of six endings.

        >>> products = [[f"{a} times {b}" for b in range(1, 7)] for a in range(1, 7)]
        >>> Facts.of([""] * 6, products).cell("2 times 5")
        'E2'
        """
        rows = [_six_texts(row) for row in _six(endings)]
        facts = cls()
        facts.starts, facts.endings = checked_table(_six_texts(starts), rows)
        return facts

    def fact(self, cell: str) -> str:
        """The whole sentence of a cell."""
        row, column = divmod(BOARD.number(cell), SIDE)
        text = f"{self.starts[row]} {self.endings[row][column]}".strip()
        return text + ("." if self.starts[row] and text[-1] not in ".?!" else "")

    def cell(self, fact: str) -> str:
        """The cell of a sentence, of its ending, or of words that only one sentence has.

        Letter case, accents and small typing errors do not matter, nor do the order of the words
        and a few more that change nothing. If several sentences fit, `AmbiguousMove` asks which.
        """
        said = words_of(fact[: 3 * MAX_FACT_LENGTH])
        alike = cache(_likeness)
        scores = {}
        sentences = [
            Sentence(words_of(start), words_of(ending))
            for start, endings in zip(self.starts, self.endings, strict=True)
            for ending in endings
        ]
        for number, (start, ending) in enumerate(sentences):
            if "".join(said) in ("".join(ending), "".join(start + ending)):
                scores[number] = 2.0
                continue
            if changes_sense(said, start + ending):
                continue
            # Each word that was said must be in the sentence, or nearly.
            wanted = [word for word in said if word not in SMALL_WORDS]
            fits = [max(alike(word, known) for known in start + ending) for word in wanted]
            close = max(alike("".join(said), "".join(w)) for w in (ending, start + ending))
            if fits and min(fits) >= _ALIKE:
                scores[number] = sum(fits) / len(fits)
            elif close >= 0.9 and _ends_like("".join(said), "".join(ending)):  # words run together
                scores[number] = close - 0.1
        scores = scores or dict.fromkeys(reworded(said, sentences), 1.0)
        if not scores:
            raise UnreadableMove(
                f"{quote(fact)} is not one of the facts. Say a cell's ending, such as "
                f"{quote(self.endings[0][0])}, or its name, A1."
            )
        best = max(scores.values())
        found = [n for n, score in scores.items() if score >= best - (0 if best >= 1 else 0.05)]
        if len(found) > 1:
            choices = [f"{BOARD.name(n)} ({self.endings[n // SIDE][n % SIDE]})" for n in found]
            raise AmbiguousMove(f"{quote(fact)} could mean {listing(choices, most=6)}. Which one?")
        return BOARD.name(found[0])

    def __str__(self) -> str:
        rows = []
        for row, start in enumerate(self.starts):
            endings = [
                f"  {BOARD.name(row * SIDE + column)}  {ending}"
                for column, ending in enumerate(self.endings[row])
            ]
            rows.append("\n".join([f"{start} ..." if start else f"Row {row + 1}", *endings]))
        return "\n\n".join(rows)

    def __repr__(self) -> str:
        table = self.starts, self.endings
        return "Facts()" if table == _energy() else f"Facts.of{table!r}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Facts) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.endings)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def _six(given: Any) -> list[Any]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    items = list(islice(given, SIDE + 1)) if several else []
    if len(items) != SIDE:
        raise InputError(f"Facts need {SIDE} starts, and {SIDE} rows of {SIDE} endings.")
    return items


def _six_texts(given: Any) -> list[str]:
    items = _six(given)
    for item in items:
        if not isinstance(item, str):
            raise InputError(f"A fact must be text, not {quote(item)}.")
    return items


def _ends_like(typed: str, ending: str) -> bool:
    """A long start must not carry a wrong ending."""
    return any(_likeness(typed[-max(1, len(ending) + n) :], ending) >= 0.9 for n in (0, -1, 1))


def _likeness(typed: str, known: str) -> float:
    """From 0 to 1. A number with a wrong digit is another number, not a typing error."""
    if re.findall(r"\d+", typed) != re.findall(r"\d+", known):
        return 0.0
    matcher = SequenceMatcher(None, typed, known, autojunk=False)
    return matcher.ratio() if matcher.real_quick_ratio() >= _ALIKE else 0.0


@cache
def _energy() -> Table:
    path = Path(__file__).with_name("energy_facts.csv")
    return parse_table(path.read_text("utf-8"), path)
