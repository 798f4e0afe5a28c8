"""Tables and sequences of any size, on matplotlib axes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from matplotlib.transforms import offset_copy
from numpy.typing import NDArray

from cgt.base.errors import InputError, TooLarge
from cgt.base.words import printable
from cgt.pictures.style import BLUE, CREAM, INK, LARGEST_PLOTTED, RULE, WHITE
from cgt.research.outcomes import CLASSES
from cgt.research.tables import RESULT_CODES, UNKNOWN, Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LOSS = RESULT_CODES["loss"]
_LOSES = "the player to move loses"
_RESULTS = (("unknown", WHITE), (_LOSES, INK), ("wins", CREAM), ("draws", RULE))
_CLASS_COLOURS = (INK, "#d55e00", BLUE, CREAM, RULE, "#9ecae1", "#fdbe85", "#009e73", "#cc79a7")
_MOST_PIXELS = 1200
_MOST_DOTS = 50_000
_COLUMNS = 2000


def plot_table(table: Table, ax: Axes) -> str:
    """Returns a description."""
    if table.start > LARGEST_PLOTTED:
        raise TooLarge(f"A table can be plotted for numbers up to {LARGEST_PLOTTED:,}.")
    numbers, meaning = _numbers(table)
    if numbers.ndim == 1:
        known = np.flatnonzero(table.results != UNKNOWN)
        _dots(known + table.start, numbers[known], table.results[known] == _LOSS, ax)
        ax.set_xlabel(printable(table.axes[0]), parse_math=False)
        ax.set_ylabel(meaning)
        if table.kind == "result":
            ax.set_yticks([0, 1, 2], ["loss", "win", "draw"])
            ax.set_ylim(-0.5, numbers.max(initial=1) + 0.5)
        elif table.kind == "outcome":
            _name_classes(ax, numbers)
    else:
        _image(table, numbers, meaning, ax)
    ax.set_title(
        printable(table.heading if table.chessboard else table.heading.rpartition(" (")[0]),
        parse_math=False,
    )
    losses = np.count_nonzero(table.results == _LOSS)
    solved = np.count_nonzero(table.results != UNKNOWN)
    return f"The player to move loses in {losses:,} of the {solved:,} positions solved."


def plot_sequence(values: NDArray[Any], ax: Axes) -> str:
    """Grundy values or outcome classes from heap 0 up. Returns a description."""
    if values.dtype.kind == "U":
        codes = _class_codes(values)
        _dots(np.arange(len(codes)), codes, codes == 0, ax)
        ax.set(xlabel="heap", ylabel="outcome class")
        _name_classes(ax, codes)
        return f"The outcome classes of {len(values):,} heaps."
    _dots(np.arange(len(values)), values, values == 0, ax)
    ax.set(xlabel="heap", ylabel="Grundy value")
    return f"{len(values):,} Grundy values, of which the largest is {values.max():,}."


def _class_codes(classes: NDArray[Any]) -> NDArray[Any]:
    return np.select([classes == name for name in CLASSES], list(range(len(CLASSES))))


def _name_classes(ax: Axes, codes: NDArray[Any]) -> None:
    count = max(4, int(codes.max()) + 1)
    ax.set_yticks(range(count), CLASSES[:count])
    ax.set_ylim(-0.5, count - 0.5)


def _numbers(table: Table) -> tuple[NDArray[Any], str]:
    if table.kind == "outcome":
        return _class_codes(table.values), "outcome class"
    if table.values.dtype != object:
        return table.values, "Grundy value" if table.kind == "grundy" else "for the player to move"
    if any(hasattr(entry, "outcome") and not hasattr(entry, "mean") for entry in table.values.flat):
        raise InputError("Loopy values have no mean to plot. Make the table with ask='result'.")
    entries = (getattr(entry, "mean", entry) or 0 for entry in table.values.flat)
    numbers = np.fromiter(map(float, entries), float).reshape(table.values.shape)
    return numbers, "mean value" if table.kind == "value" else table.kind


def _whole_ticks(ax: Axes) -> None:
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def _legend(ax: Axes, **options: Any) -> None:
    """Under the axes, clear of the data."""
    figure: Any = ax.figure
    below = offset_copy(ax.transAxes, figure, y=-30, units="points")
    ax.legend(
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=below,
        ncols=4,
        frameon=False,
        **options,
    )


def _dots(x: NDArray[Any], y: NDArray[Any], lost: NDArray[Any], ax: Axes) -> None:
    size = 6 if len(x) <= 120 else 3.5 if len(x) <= 1000 else 1.5
    if len(x) <= 120:
        ax.vlines(x, 0, y, color=RULE, linewidth=1)
    ax.plot(*_thinned(x[~lost], y[~lost]), "o", color=BLUE, markersize=size, markeredgewidth=0)
    if lost.any():
        ink, large = ax.xaxis.label.get_color(), max(size, 4)
        ax.plot(*_thinned(x[lost], y[lost]), "s", c=ink, mfc="none", ms=large, label=_LOSES)
        _legend(ax)
    _whole_ticks(ax)
    ax.spines[["top", "right"]].set_visible(False)


def _thinned(x: NDArray[Any], y: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """One dot for each value in each narrow column: the others would lie on top of it."""
    if len(x) <= _MOST_DOTS:
        return x, y
    step = len(x) // _COLUMNS
    firsts = [i + np.unique(y[i : i + step], return_index=True)[1] for i in range(0, len(y), step)]
    kept = np.concatenate(firsts)
    return x[kept], y[kept]


def _image(table: Table, numbers: NDArray[Any], meaning: str, ax: Axes) -> None:
    results, (down, across) = table.results, table.axes
    if table.chessboard:
        numbers, results = numbers.T, results.T
        down, across = "rows above A1", "columns right of A1"
    (rows, columns), edge = numbers.shape, table.start - 0.5
    ends = (edge, edge + rows) if table.chessboard else (edge + rows, edge)
    placing: dict[str, Any] = {
        "extent": (edge, edge + columns, *ends),
        "origin": "lower" if table.chessboard else "upper",
        "aspect": "equal" if max(rows, columns) <= 3 * min(rows, columns) else "auto",
        "interpolation": "nearest",
    }
    # An odd stride shows both parities.
    sample = tuple(slice(None, None, (n // _MOST_PIXELS) | 1) for n in (rows, columns))
    seen = results[sample]
    if table.kind == "result":
        shades = ListedColormap([colour for _, colour in _RESULTS])
        ax.imshow(seen, cmap=shades, vmin=-1.5, vmax=2.5, **placing)
        present = [_RESULTS[code + 1] for code in np.unique(seen)]
        keys = [Patch(facecolor=colour, edgecolor=INK, label=name) for name, colour in present]
    elif table.kind == "outcome":
        shown = np.ma.masked_where(seen == UNKNOWN, numbers[sample])
        ax.imshow(shown, cmap=ListedColormap(_CLASS_COLOURS), vmin=-0.5, vmax=8.5, **placing)
        keys = [
            Patch(facecolor=_CLASS_COLOURS[code], edgecolor=INK, label=CLASSES[code])
            for code in np.unique(shown.compressed())
        ]
    else:
        # The scale stops short of black, which is kept for the losses.
        shades = ListedColormap(colormaps["YlGnBu"](np.linspace(0.02, 0.66, 48)))
        shown = np.ma.masked_where(seen == UNKNOWN, numbers[sample])
        image = ax.imshow(shown, cmap=shades, **placing)
        ticks = MaxNLocator(6, integer=table.kind != "value")
        ax.figure.colorbar(image, ax=ax, label=meaning, ticks=ticks, shrink=0.85)
        keys = []
        if table.kind == "grundy":
            ax.imshow(
                np.ma.masked_where(seen != _LOSS, seen), cmap=ListedColormap([INK]), **placing
            )
            keys = [Patch(facecolor=INK, label=_LOSES)]
    lost = (results == _LOSS) & (table.kind != "outcome")
    if keys and max(rows, columns) > 150 and np.count_nonzero(lost) <= 4 * max(rows, columns):
        y, x = np.nonzero(lost)  # too few and too small to be seen as pixels
        ax.plot(
            x + table.start, y + table.start, "s", c=INK, ms=1.6, mew=0, scalex=False, scaley=False
        )
    if keys:
        _legend(ax, handles=keys)
    ax.set_xlabel(printable(across), parse_math=False)
    ax.set_ylabel(printable(down), parse_math=False)
    _whole_ticks(ax)
