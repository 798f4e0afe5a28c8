"""Collect regions and borders from any source, and report what cannot be on a board."""

from __future__ import annotations

import re
import unicodedata
from typing import Any

from cgt.base.errors import FileError, InputError, TooLarge
from cgt.base.tables import whole
from cgt.base.words import count, listing, printable, quote, sentence
from cgt.boards.core import Board, tidy

MAX_REGIONS = 10_000
MAX_BORDERS = 500_000
MAX_NAME_LENGTH = 200

_TYPESET = str.maketrans("’‘ʼ‐–", "'''--")


def check_size(regions: int, borders: int = 0) -> None:
    """Refuse a board that is past the limits, before it is built."""
    if regions > MAX_REGIONS:
        raise TooLarge(f"A board can have at most {MAX_REGIONS:,} regions.")
    if borders > MAX_BORDERS:
        raise TooLarge(f"A board can have at most {MAX_BORDERS:,} borders.")


def _spelling(name: str) -> str:
    """Equal for names that are probably one region typed in two ways."""
    folded = whole(unicodedata.normalize("NFKC", name).casefold())
    if len(folded) < 4:  # Short labels such as e and é, or 1 and 1., are chosen on purpose.
        return folded
    if not folded.isascii():
        folded = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", folded))
        folded = folded.translate(_TYPESET)
    return folded.removesuffix(".")


class Builder:
    """A board in the making. A reader keeps `line` current, so that errors name it."""

    def __init__(self, path: str | None = None) -> None:
        self.path = path
        self.line: int | None = None
        self.names: list[str] = []
        self._masks: list[int] = []
        self._borders = 0
        self._warnings: list[str] = []
        self._numbers: dict[str, int] = {}
        self._first_lines: list[int | None] = []
        self._declared: dict[int, int | None] = {}
        self._loops: dict[int, None] = {}

    def error(self, cause: str, line: int | None = None) -> InputError:
        """The error to raise for `cause`, at `line` or else the current one."""
        if self.path is None:
            return InputError(f"This is not a board: {cause}")
        return FileError(self.path, cause, line or self.line)

    def warn(self, doubt: str) -> None:
        """Note something that was read in one way, and that the user may have meant otherwise."""
        self._warnings.append(printable(f"{self.path}: {doubt}" if self.path else sentence(doubt)))

    def doubt(self, cause: str, line: int | None, settled_by: str | None) -> None:
        """Refuse a doubtful name, and give the format that settles it. With none, only warn."""
        if settled_by:
            advice = f"To read it as it is written, say --format {settled_by}."
            raise self.error(f"{cause} {advice}", line)
        self.warn(f"{f'on line {line}, ' if line else ''}{cause} It was read as it is written.")

    def check_spellings(self, settled_by: str | None = None) -> None:
        """In names that a person typed, doubt two that are probably one region."""
        first: dict[str, int] = {}
        for number, name in enumerate(self.names):
            if (other := first.setdefault(_spelling(name), number)) != number:
                known, self.line = self.names[other], self._first_lines[number]
                same_letters = known.casefold() == name.casefold()
                cause = (
                    f"{quote(name)} and {quote(known)}{self._on(self._first_lines[other])} differ "
                    f"only in {'letter case' if same_letters else 'accents or punctuation'}. "
                    "If they are one region, spell it one way."
                )
                self.doubt(cause, self.line, settled_by)

    def region(self, given: object) -> int:
        """The number of a region, which is added if it is new."""
        name = tidy(str(given))
        if name in self._numbers:
            return self._numbers[name]
        if not name:
            raise self.error("a region has no name.")
        if len(name) > MAX_NAME_LENGTH:
            raise self.error(f"the name {quote(name)} is over {MAX_NAME_LENGTH} characters long.")
        if printable(name) != name:
            raise self.error(f"the name {quote(name)} has a control character in it. Retype it.")
        check_size(len(self.names) + 1)
        number = self._numbers[name] = len(self.names)
        self.names.append(name)
        self._masks.append(0)
        self._first_lines.append(self.line)
        return number

    def declare(self, given: object, advice: str = "List each region once.") -> int:
        """Like `region`, in a source that gives each region exactly one entry."""
        number = self.region(given)
        if number in self._declared:
            first = self._on(self._declared[number])
            raise self.error(f"{quote(self.names[number])} is already listed{first}. {advice}")
        self._declared[number] = self.line
        return number

    def border(self, i: int, j: int) -> None:
        """Make two regions neighbours. Saying so twice, or both ways round, is harmless."""
        if i == j:
            self._loops[i] = None
        elif not (self._masks[i] >> j) & 1:
            self._borders += 1
            check_size(0, self._borders)
            self._masks[i] |= 1 << j
            self._masks[j] |= 1 << i

    def finish(self, **details: Any) -> Board:
        """The board, with any further fields of `Board`."""
        if self._loops:
            looped = listing((quote(self.names[i]) for i in self._loops), "and", 5)
            self.warn(f"a region cannot border itself, so each loop was dropped: at {looped}.")
        kind = "map" if details.get("shapes") or self.path else "graph"
        size = count(len(self.names), *(("region",) if kind == "map" else ("vertex", "vertices")))
        details.setdefault("title", f"a {kind} of {size}")
        return Board(
            tuple(self.names), tuple(self._masks), warnings=tuple(self._warnings), **details
        )

    def _on(self, line: int | None) -> str:
        return f" on line {line}" if line and line != self.line else ""
