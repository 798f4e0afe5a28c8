"""What searches remember."""

from __future__ import annotations

import contextlib
import threading
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, TypeVar, cast

from cgt.base.errors import InputError
from cgt.base.memory import let_go
from cgt.base.reads import files_read
from cgt.model.entry import is_built_in
from cgt.model.fingerprints import Reading, Readings, fingerprint, fresh_reading, held, reading

if TYPE_CHECKING:
    from cgt.base.files import FilePath
    from cgt.model.cache_files import Group
    from cgt.model.sources import Symbol

T = TypeVar("T")


class Cache:
    """Results kept from one `solve` to the next. Without one, each call starts afresh.

    It forgets its results when a rule that gave them changes. Threads may share a cache; they
    take turns.

    >>> import cgt
    >>> cache = cgt.Cache()
    >>> cgt.solve(cgt.Fifteens(), cache=cache).result
    'draw'
    >>> len(cache) > 0
    True
    >>> cache.clear()
    >>> cache
    <Cache of 0 entries>
    """

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._tables: dict[Hashable, Any] = {}
        self._met: set[Hashable] = set()
        self._marks: dict[Symbol, str | None] = {}
        """The fingerprint that each rule and class had when this cache first met it."""
        self._waiting: list[Group] = []
        """Loaded entries whose rules have not yet been met."""
        self._sources: dict[int, tuple[object, Reading]] = {}
        """By id, what the results depend on, and how each was at the end of its last solve."""
        self._unseen: str | None = None
        """What kept some rule's results out of this cache."""

    def table(self, name: Hashable, make: Callable[[], T]) -> T:
        """The table of one method, made on first use."""
        if name not in self._tables:
            self._tables[name] = make()
        return cast(T, self._tables[name])

    def sizes(self) -> dict[Hashable, int]:
        """How many entries each table holds."""
        return {n: len(t) for n, t in list(self._tables.items()) if isinstance(t, Sized)}

    def save(self, path: FilePath) -> int:
        """Write the plain search's results to a file, and return how many there are.

        The tables of compiled searches, of loopy games and of misère forms are left out, and so
        are positions made of anything but numbers, text, tuples, frozensets, enums and dataclasses.

        >>> import cgt, pathlib, tempfile
        >>> cache = cgt.Cache()
        >>> cgt.solve(cgt.Chomp(3, 4), cache=cache).result
        'win'
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     file = pathlib.Path(folder, "chomp.json")
        ...     cache.save(file), cgt.Cache.load(file)
        (34, <Cache of 34 entries>)
        """
        from cgt.model import cache_files

        with self.lock:
            # The marks are those of the rules that gave the results, whatever has changed since.
            marks = {symbol: mark for symbol, mark in self._marks.items() if mark}
            groups, left_out = cache_files.groups_of(self._tables, marks)
            groups += self._waiting
            cache_files.write(path, groups)
        if left_out:
            why = "their positions or rules cannot be written as plain data"
            warnings.warn(f"{left_out:,} results are not saved: {why}.", stacklevel=2)
        if self._unseen:
            why = f"a rule depends on {self._unseen}, so there is no telling when it changes"
            warnings.warn(f"Some results are not saved: {why}.", stacklevel=2)
        return sum(len(group.entries) for group in groups)

    @classmethod
    def load(cls, path: FilePath) -> Cache:
        """The cache in a file that `save` wrote. Reading it runs no code.

        A result is used only for the very rules that gave it: the same code, with the same
        constants and helpers. A rule of your own also needs the same minor version of Python.
        """
        from cgt.model import cache_files

        cache = cls()
        cache._waiting = cache_files.read(path)
        return cache

    def serving(self, position: object) -> AbstractContextManager[Cache]:
        """The cache for one solve, which holds nothing that other rules than the position's gave.

        That is this one, or a passing one if there is no telling whether the rules have changed.
        """
        return _Serving(self, held()) if is_built_in(position) else self._watching(position)

    @contextlib.contextmanager
    def _watching(self, position: object) -> Iterator[Cache]:
        from cgt.model.sources import sources_of

        with self.lock, held():
            sources = sources_of(position)
            readings = [reading(source) for source in sources]
            if unseen := next(filter(None, (found.unseen for found in readings)), None):
                self._unseen = unseen
                passing = Scratch()
                try:
                    yield passing
                finally:
                    passing.clear()
                return
            # A rule that is new here may be one that the earlier rules led to.
            is_new = any(id(source) not in self._sources for source in sources)
            if self._changed(self._sources if is_new else map(id, sources)):
                self._forget()
            read: dict[str, str] = {}
            try:
                with files_read() as read:
                    yield self
            finally:
                if read:
                    self._forget()
                    self._unseen = f"the file {next(iter(read))}"
                # What a rule writes as it runs, such as a memo of its own, does not change it.
                for source in sources:
                    self._sources[id(source)] = source, fresh_reading(source)

    def meet(self, position: object) -> None:
        """Note the rules of a position that is about to be searched, and take up their entries."""
        from cgt.model.sources import symbols_of
        from cgt.model.sums import rules_of

        rules = rules_of(position)
        if rules <= self._met:
            return
        self._met |= rules
        for symbol in symbols_of((position, *_general_classes())):
            if symbol not in self._marks:
                self._marks[symbol] = fingerprint(symbol)
        if self._waiting:
            self._take_up()

    def _changed(self, identities: Iterable[int]) -> list[object]:
        """Those of these sources that are no longer as the last solve left them."""
        known = (self._sources[identity] for identity in identities)
        return [source for source, last in known if reading(source) != last]

    def _take_up(self) -> None:
        from cgt.model.cache_files import entries_of, marks_met

        met = marks_met(self._waiting, self._marks)
        groups, self._waiting = self._waiting, []
        for group in groups:
            if not all(mark in met for mark in group.symbols):
                self._waiting.append(group)
                continue
            try:
                name, entries = entries_of(group, [met[mark] for mark in group.symbols])
                self.table(name, dict).update(entries)
            except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
                raise InputError("The loaded cache is damaged. Save it again.") from None

    def _forget(self) -> None:
        """Drop the results in memory. Loaded entries still wait for their rules."""
        waiting = self._waiting
        self.clear()
        self._waiting = waiting

    def clear(self) -> None:
        """Forget everything."""
        with self.lock:
            tables, self._tables = self._tables, {}
            self._met, self._marks, self._waiting = set(), {}, []
            self._sources, self._unseen = {}, None
        let_go(*tables.values())

    def __len__(self) -> int:
        return sum(self.sizes().values()) + sum(len(group.entries) for group in self._waiting)

    def __repr__(self) -> str:
        return f"<Cache of {len(self):,} entries>"


class Scratch(Cache):
    """The cache of one solve or one table, during which no rule is edited. It is never saved."""

    def __init__(self) -> None:
        super().__init__()
        self._readings: Readings = {}

    def serving(self, position: object) -> AbstractContextManager[Cache]:
        return _Serving(self, held(self._readings))

    def meet(self, position: object) -> None:
        pass

    def clear(self) -> None:
        self._readings = {}
        super().clear()


class _Serving:
    """One solve's turn with a cache whose rules need no watching."""

    __slots__ = ("_cache", "_hold")

    def __init__(self, cache: Cache, hold: held) -> None:
        self._cache, self._hold = cache, hold

    def __enter__(self) -> Cache:
        self._cache.lock.acquire()
        self._hold.__enter__()
        return self._cache

    def __exit__(self, *_: object) -> None:
        self._hold.__exit__()
        self._cache.lock.release()


def cache_for(game: object) -> Cache:
    """A cache for many positions that `game` makes. It watches the rules only if it has to."""
    from cgt.model.sources import only_makes_positions

    return Scratch() if only_makes_positions(game) else Cache()


def _general_classes() -> tuple[type, ...]:
    """Those that the options of any game may have."""
    from cgt.model.impartial import ImpartialFunction
    from cgt.model.partizan_function import PartizanFunction
    from cgt.model.sums import Negative, PartizanSum, Sum, ValueGame

    return ImpartialFunction, PartizanFunction, Sum, PartizanSum, Negative, ValueGame
