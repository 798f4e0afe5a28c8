"""Tables of a game's values or results, over one or two of its numbers."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cgt.base.errors import InputError, LimitReached, TooLarge
from cgt.base.files import FilePath, replacing
from cgt.base.limits import checkpoint, limits, spare_memory
from cgt.base.spreadsheets import write_csv
from cgt.base.words import listing, quote, whole_number
from cgt.boards.cells import column_name
from cgt.model.cache import Cache, cache_for
from cgt.model.catalogue import catalogue
from cgt.model.claims import CLAIMS
from cgt.model.entry import solver_of
from cgt.model.game import Game
from cgt.model.impartial import ImpartialGame
from cgt.model.kinds import kind_of
from cgt.research.outcomes import CLASSES, check_has_outcome, outcome_class
from cgt.research.table_family import Family
from cgt.solving import solve
from cgt.solving.audit import audited

UNKNOWN = -1
RESULT_CODES = {"loss": 0, "win": 1, "draw": 2, "total": 2, "unknown": UNKNOWN}
_LETTERS = {0: "L", 1: "W", 2: "D"}
_FORMATS = (".csv", ".npy", ".svg", ".png")
_BYTES_A_CELL = 12  # the value, the result and working room


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """`values[a][b]` belongs to the position with numbers `start + a` and `start + b`.

    `kind` says what the values are: "grundy" (integers), "result" (the same as `results`),
    "value", "outcome", "margin" or "total" (objects).

    `results` holds 0 for a loss and 1 for a win of the player
    to move, and 2 if nobody wins. What a limit left unknown is -1, or None among objects.

    >>> import cgt, numpy
    >>> numpy.asarray(cgt.table(cgt.Queen, 3, 4))
    array([[0, 1, 2, 3],
           [1, 2, 0, 4],
           [2, 0, 1, 5]], dtype=int32)
    """

    title: str
    kind: str
    values: NDArray[Any]
    results: NDArray[np.int8]
    start: int
    axes: tuple[str, ...]
    chessboard: bool = False
    """Whether it is shown as a board, with the first number across and the second going up."""
    stopped: str | None = None
    assumes: list[str] | None = None
    """The claims of your own game on which any cell rests, as in a `Solution`."""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __getitem__(self, index: Any) -> Any:
        return self.values[index]

    def to_dict(self) -> dict[str, Any]:
        """The keys of `cgt table --json`."""
        cells = self.values.astype(object)
        cells[self.results == UNKNOWN] = None
        if self.kind == "value":
            cells = np.frompyfunc(lambda v: None if v is None else str(v), 1, 1)(cells)
        fields = {"kind": self.kind, "start": self.start, "axes": list(self.axes)}
        return {
            "values": cells.tolist(),
            **fields,
            "stopped": self.stopped,
            "assumes": self.assumes,
        }

    def save(self, path: FilePath) -> None:
        """Write a .csv, .npy, .svg or .png file."""
        suffix = check_table_path(path)
        if suffix in (".svg", ".png"):
            from cgt.pictures.drawing import draw

            draw(self).save(path)
            return
        with replacing(path) as file:
            if suffix == ".npy":
                numbers = self.values.astype(str) if self.values.dtype == object else self.values
                np.save(file, numbers, allow_pickle=False)
                return
            write_csv(file, self._csv_rows())

    def _csv_rows(self) -> Iterator[list[object]]:
        values, results = (a.reshape(len(a), -1) for a in (self.values, self.results))
        numbers = range(self.start, self.start + values.shape[1])
        corner = " \\ ".join(self.axes)
        yield [corner, *(numbers if self.values.ndim == 2 else [self.kind])]
        for number, (row, known) in enumerate(zip(values, results != UNKNOWN, strict=True)):
            cells = (row if known.all() else np.where(known, row.astype(object), "")).tolist()
            yield [self.start + number, *cells]

    def grid(self, most: int = 100) -> Grid:
        """The table as it is shown, cut to `most` rows and columns."""
        values, results = self.values[:most], self.results[:most]
        if values.ndim == 1:
            values, results, rows = values[None], results[None], [""]
        else:
            values, results = values[:, :most], results[:, :most]
            rows = [str(self.start + a) for a in range(len(values))]
        columns = [str(self.start + b) for b in range(values.shape[1])]
        if self.chessboard:
            columns = [column_name(x).upper() for x in range(len(values))]
            values, results = values.T[::-1], results.T[::-1]
            rows = [str(y) for y in range(len(values), 0, -1)]
        cells = [
            [(self._text(value, int(result)), int(result)) for value, result in pairs]
            for pairs in map(zip, values, results)
        ]
        return Grid(rows, columns, cells, cut=values.size < self.values.size)

    def _text(self, value: object, result: int) -> str:
        if result == UNKNOWN:
            return "?"
        return _LETTERS[result] if self.kind == "result" else str(value)

    @property
    def heading(self) -> str:
        """What the table shows, in a line."""
        what = {
            "grundy": "Grundy values",
            "result": "wins and losses",
            "outcome": "outcome classes",
        }.get(self.kind)
        where = f"{self.axes[0]} down, {self.axes[1]} across" if len(self.axes) == 2 else None
        axes = "" if self.chessboard else f" ({where or 'by ' + self.axes[0]})"
        return f"{self.title}: {what or self.kind + 's'}{axes}"

    def __repr__(self) -> str:
        from cgt.research.table_text import table_text

        return table_text(self)

    def _repr_html_(self) -> str:
        from cgt.pictures.drawing import table_html

        return table_html(self)


@dataclass(frozen=True)
class Grid:
    """Row and column headings, and each cell's text and result code."""

    rows: list[str]
    columns: list[str]
    cells: list[list[tuple[str, int]]]
    cut: bool


def check_table_path(path: FilePath) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in _FORMATS:
        raise InputError(f"{quote(path)} must end in {listing(_FORMATS)}.")
    return suffix


def table(
    game: Callable[..., Game] | Game | str,
    *sizes: int,
    ask: str | None = None,
    start: int | None = None,
    misere: bool = False,
    impartial: bool = False,
    method: str = "auto",
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Table:
    """Solve a game for each of one or two numbers; `sizes` says how many of each.

    `game` is a game, its name, or any function from the numbers to a position. The numbers count
    from `start`, by default the smallest that the game allows. `ask` is "value", "result", or
    "outcome" for the classes L, R, N and P. With `impartial`, either player may make either side's
    moves.

    >>> import cgt
    >>> cgt.table(cgt.Pompoms, 3, 6)
    Pompoms: Grundy values (first stack down, second stack across)
         1   2   3   4   5   6
    1   [0]  1  [0]  2  [0]  1
    2    1   1   2   2   1   1
    3   [0]  2  [0]  2  [0]  3
    [ ] marks a loss for the player to move.
    """
    family = Family(catalogue(game).game if isinstance(game, str) else game, len(sizes), start)
    if impartial:
        family.share_moves()
    shape = tuple(whole_number(size, "A table's size", least=1) for size in sizes)
    if _BYTES_A_CELL * math.prod(shape) > spare_memory():
        raise TooLarge(
            f"A table of {' x '.join(f'{n:,}' for n in shape)} is too large for the free memory, "
            f"which holds about {spare_memory() // _BYTES_A_CELL:,} cells. Ask for a smaller one."
        )
    kind = _kind(family.at((0,) * len(shape)), ask, misere)
    values = stopped = None
    claims: set[str] = set()
    with limits(time_limit, memory_limit):
        try:
            if method == "auto" and kind == "outcome":
                values = family.whole_outcome_table(shape, misere)
            elif method == "auto" and not misere:
                values = family.whole_table(shape)
        except (LimitReached, MemoryError) as error:
            stopped = getattr(error, "limit", "memory")
        if values is not None and kind == "outcome":
            turn = family.at((0,) * len(shape)).mover
            results = ((values & (2 - turn)) != 0).view(np.int8)
            values = np.array(CLASSES, object)[values]
        elif values is not None:
            results = (values != 0).view(np.int8)
        else:
            results = np.full(shape, UNKNOWN, np.int8)
            values = np.full(shape, UNKNOWN, np.int32) if kind in _NUMERIC else np.full(shape, None)
            stopped = stopped or _fill(family, kind, values, results, claims, misere, method)
    title = family.title + (" (misère)" if misere else "")
    shown = results if kind == "result" else values
    assumes = [claim for claim in CLAIMS if claim in claims] or None
    return Table(
        title, kind, shown, results, family.start, family.axes, family.board, stopped, assumes
    )


_NUMERIC = ("grundy", "result")


def _kind(position: Game, ask: str | None, misere: bool) -> str:
    asked = (ask or position.table_ask).strip().lower()
    if asked not in ("value", "result", "outcome"):
        raise InputError(f"A table shows 'outcome', 'value' or 'result', not {quote(ask)}.")
    if asked == "outcome":
        check_has_outcome(position)
        return asked
    if kind_of(position).has_total:
        return "total"
    if asked == "result" or misere or "value" not in kind_of(position).questions(position, misere):
        return "result"
    if isinstance(position, ImpartialGame) and not position.loopy:
        return "grundy"
    return "margin" if kind_of(position).for_points else "value"


def _shares_a_graph(position: Game) -> bool:
    """Whether this is solved by retrograde analysis of a graph that other cells may lie in too."""
    whole = type(position).components is Game.components
    if solver_of(position).solve_with_cycles:
        return False
    return position.loopy and whole and not kind_of(position).for_points


def _analyse_together(
    family: Family, cells: Iterable[tuple[int, ...]], cache: Cache, misere: bool, plain: bool
) -> None:
    """One graph for many cells spares building most of it again for each."""
    from cgt.search.loopy.known import analysis_of

    positions = [family.at(index) for index in cells]
    if len(set(map(type, positions))) == 1:
        task = kind_of(positions[0]).task(misere=misere, plain=plain, cache=cache)
        with audited(positions[0], task):
            analysis_of(positions, task.cache, misere)


def _fill(
    family: Family,
    kind: str,
    values: Any,
    results: Any,
    claims: set[str],
    misere: bool,
    method: str,
) -> str | None:
    """Solve each cell, and add to `claims`. Returns the limit that stopped it, if one did."""
    cache, ask = cache_for(family.game), "result" if kind == "result" else "result,value"
    try:
        for done, index in enumerate(np.ndindex(values.shape)):
            checkpoint()
            if done.bit_count() == 1 and _shares_a_graph(family.at(index)):
                cells = islice(np.ndindex(values.shape), done, 2 * done)
                _analyse_together(family, cells, cache, misere, method == "search")
            if kind == "outcome":
                values[index], solutions = outcome_class(family.at(index), misere, method, cache)
                results[index] = RESULT_CODES[solutions[0].result]
                claims.update(*(solution.assumes or () for solution in solutions))
                continue
            solution = solve(family.at(index), ask=ask, misere=misere, method=method, cache=cache)
            claims.update(solution.assumes or ())
            if solution.stopped:
                return solution.stopped
            if kind != "result" and getattr(solution, kind) is None:
                continue  # only estimated
            if kind == "grundy" and (solution.grundy or 0) >= 2**31:
                raise TooLarge("A table holds Grundy values below 2**31. Ask for 'result' instead.")
            results[index] = RESULT_CODES[solution.result]
            if kind != "result":
                values[index] = getattr(solution, kind)
    except LimitReached as error:
        return error.limit
    finally:
        cache.clear()
    return None
