"""The Grundy sequence of a heap game, and its period."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cgt.base.errors import InputError, LimitReached, TooLarge
from cgt.base.limits import limits, spare_memory
from cgt.base.words import quote, whole_number
from cgt.games.heaps import solver as heaps
from cgt.games.heaps.period_of_rule import OwnRule
from cgt.games.heaps.rules import GrundysGame, HeapGame, Octal
from cgt.games.heaps.solver.repeats import START, Pattern, longest_repeat
from cgt.games.heaps.solver.sequence import MAX_HEAPS, Sequence

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LAST_LOOK_SECONDS = 0.3
_LEAST_REPEATED, _LEAST_SHARE = 20, 0.1  # a shorter repeat is not worth reporting
_VALUES_SHOWN = 60
_OWN_HEAPS = 2000  # how far a user's rule is followed, unless `up_to` says otherwise


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Period:
    """What `period` found out about the point from which a game's Grundy values repeat.

    If G(n) is the Grundy value of a heap of n, then G(n + period) = G(n) for every n from
    `preperiod` on. Both numbers are the least possible, and both are None if nothing repeats.
    Look at `certainty` to tell a proved period from one that has only been seen so far.

    >>> import cgt
    >>> found = cgt.period(cgt.Subtraction({1, 3, 4}))
    >>> found.preperiod, found.period, found.certainty
    (0, 7, 'proved')
    >>> found.values[:7].tolist()
    [0, 1, 0, 1, 2, 3, 2]
    """

    game: HeapGame | OwnRule
    preperiod: int | None
    """The heap from which the values repeat. Heaps count from 0."""
    period: int | None
    """The number of values that repeat."""
    certainty: str | None
    """"proved"; "seen" if it is only known to hold up to `checked`; None if nothing repeats."""
    checked: int
    """The largest heap that was compared."""
    method: str | None
    """The theorem that proves it."""
    values: NDArray[np.unsignedinteger[Any]]
    """The Grundy values of the heaps from 0 to `checked`."""
    stopped: str | None = None
    """"time" or "memory" if that limit cut the work short."""

    def to_dict(self) -> dict[str, Any]:
        """The keys of `cgt period --json`."""
        names = ("preperiod", "period", "certainty", "checked", "method", "stopped")
        return {name: getattr(self, name) for name in names}

    def __repr__(self) -> str:
        if self.preperiod is None or self.period is None:
            lines = [f"{self.game.title}: no period shows in the heaps up to {self.checked:,}."]
        else:
            lines = self._pattern_lines(Pattern(self.preperiod, self.period))
        largest = int(self.values.argmax())
        lines.append(
            f"Largest value{' so far' if self.certainty != 'proved' else ''}: "
            f"{self.values[largest]}, first at heap {largest:,}."
        )
        if self.stopped:
            lines.append(f"Stopped at the {self.stopped} limit.")
        return "\n".join(lines)

    def _plot_(self, ax: Axes) -> str:
        """The values up to the third repeat, with the first period shaded."""
        from cgt.pictures.charts import plot_sequence
        from cgt.pictures.style import GOLD

        title, start, length = self.game.title, self.preperiod, self.period
        if start is None or length is None:
            ax.set_title(f"{title}: no period up to heap {self.checked:,}", parse_math=False)
            return plot_sequence(self.values, ax)
        ax.axvspan(
            start - 0.5, start + length - 0.5, color=GOLD, alpha=0.3, lw=0, label="first period"
        )
        proof = "" if self.certainty == "proved" else ", not proved"
        ax.set_title(f"{title}: period {length:,} from heap {start:,}{proof}", parse_math=False)
        return plot_sequence(self.values[: start + 3 * length], ax)

    def _pattern_lines(self, pattern: Pattern) -> list[str]:
        found = f"period {pattern.period:,} from heap {pattern.preperiod:,} on"
        if isinstance(self.game, OwnRule):
            return [
                f"{self.game.title}: {found} has been seen, but is not proved.",
                f"It holds up to heap {self.checked:,}. A function may treat larger heaps "
                "otherwise, so no theorem applies.",
                self._repeating(pattern),
            ]
        if self.certainty != "proved":
            needed = pattern.heaps_to_prove(self.game.rule) - 1
            return [
                f"{self.game.title}: {found} has been seen, but is not proved.",
                f"It holds up to heap {self.checked:,}. A proof needs it to hold up to {needed:,}.",
            ]
        return [
            f"{self.game.title}: {found}.",
            f"Proved by {self.method}, from the heaps up to {self.checked:,}.",
            self._repeating(pattern),
        ]

    def _repeating(self, pattern: Pattern) -> str:
        cycle = self.values[pattern.preperiod :][: min(pattern.period, _VALUES_SHOWN)]
        end = " ..." if len(cycle) < pattern.period else "."
        return f"The values that repeat: {' '.join(map(str, cycle))}{end}"


def grundy_sequence(
    game: Any,
    count: int,
    *,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> NDArray[np.int32]:
    """The Grundy values of the first `count` heaps, from 0. At a limit, raises `LimitReached`.

    `game` is a `Subtraction`, an `Octal` or `GrundysGame`, whose own heaps do not matter, or an
    octal code, or your own impartial game of one heap. Where splits have a sparse space, the time
    of an octal game grows about in step with `count`.

    >>> import cgt
    >>> cgt.grundy_sequence("0.77", 13).tolist()
    [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4]
    """
    chosen = OwnRule(game) if OwnRule.fits(game) else _heap_game(game)
    count = whole_number(count, "The number of heaps", 0, MAX_HEAPS)
    if 8 * count > spare_memory():
        raise TooLarge(
            f"{count:,} values are too many for the free memory, which holds about "
            f"{spare_memory() // 8:,}. Ask for fewer."
        )
    with limits(time_limit, memory_limit):
        if isinstance(chosen, OwnRule):
            return np.array(list(chosen.values(count)), np.int32)
        values: NDArray[np.int32] = heaps.table(chosen, (count,))
    return values


def period(
    game: Any,
    *,
    up_to: int | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Period:
    """The least period of a heap game's Grundy values, and the least heap from which it holds.

    `game` is as for `grundy_sequence`. Values are computed until a period is proved, or up to the
    heap `up_to`, or to a limit; with neither `up_to` nor `time_limit`, that is one minute. Your own
    rule is followed up to the heap 2,000 by default, and its period is only ever "seen".

    >>> import cgt
    >>> cgt.period("0.77")
    Octal 0.77: period 12 from heap 71 on.
    Proved by the Guy-Smith theorem, from the heaps up to 167.
    The values that repeat: 7 4 1 2 8 1 4 7 2 1 8 2.
    Largest value: 8, first at heap 27.
    >>> cgt.period("0.77", up_to=150).certainty
    'seen'
    """
    if up_to is None and time_limit is None:
        time_limit = heaps.PERIOD_SECONDS
    last = MAX_HEAPS if up_to is None else whole_number(up_to, "The last heap", 0, MAX_HEAPS - 1)
    if OwnRule.fits(game):
        count = 1 + (_OWN_HEAPS if up_to is None else last)
        return _own_period(OwnRule(game), count, time_limit, memory_limit)
    chosen, stopped = _heap_game(game), None
    sequence = Sequence(chosen.rule)
    try:
        with limits(time_limit, memory_limit):
            sequence.cover(last)
            sequence.examine()
    except (LimitReached, MemoryError) as error:
        stopped = getattr(error, "limit", "memory")
        with contextlib.suppress(LimitReached), limits(_LAST_LOOK_SECONDS):
            sequence.examine()
    return _period(chosen, sequence, stopped)


def _own_period(game: OwnRule, count: int, seconds: float | None, memory: float | None) -> Period:
    values, stopped = list(game.values(1)), None
    try:
        with limits(seconds, memory):
            values.extend(islice(game.values(count), 1, None))
    except (LimitReached, MemoryError) as error:
        stopped = getattr(error, "limit", "memory")
    count = len(values)
    *_, length, repeated = longest_repeat(values, [0] * (count // 2 + 1), START, count)
    seen = repeated >= max(_LEAST_REPEATED, _LEAST_SHARE * count, length)
    return Period(
        game=game,
        preperiod=count - repeated - length if seen else None,
        period=length if seen else None,
        certainty="seen" if seen else None,
        checked=count - 1,
        method=None,
        values=np.array(values, np.uint32),
        stopped=stopped,
    )


def _period(game: HeapGame, sequence: Sequence, stopped: str | None) -> Period:
    pattern: Pattern | None = sequence.pattern
    count, proved = sequence.examined, sequence.proved
    if proved:
        count = sequence.pattern.heaps_to_prove(game.rule)
    elif count - sum(sequence.pattern) < max(_LEAST_REPEATED, _LEAST_SHARE * count):
        pattern = None
    return Period(
        game=game,
        preperiod=pattern.preperiod if pattern else None,
        period=pattern.period if pattern else None,
        certainty="proved" if proved else "seen" if pattern else None,
        checked=count - 1,
        method=heaps.theorem(game.rule) if proved else None,
        values=sequence.values[:count],
        stopped=None if proved else stopped,
    )


def _heap_game(game: object) -> HeapGame:
    if isinstance(game, str | float):
        return Octal(game)
    if game is GrundysGame:
        return GrundysGame()
    if isinstance(game, HeapGame) and type(game) in heaps.GAMES:
        return game
    name = getattr(game, "__name__", game)
    raise InputError(
        f"{quote(name)} is not a heap game with its rule, such as cgt.Octal('0.77'), "
        "cgt.Subtraction({1, 3, 4}) or cgt.GrundysGame(). cgt.table lists the values of any game."
    )
