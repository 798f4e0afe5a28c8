"""The names of moves, from what a rule did to the board.

| The rule yields | The move is |
|---|---|
| `at.moved(a1, b1)`, with any captures | `a1-b1` |
| `at.moved(a1, b1).blocked(c1)` | `a1-b1/c1` |
| `at.placed(a1)`, `at.cleared(a1)` or `at.blocked(a1)`, and whatever follows | `a1` |
| any of those three on several cells | the first and the last: `a1-a2` |
| the same, always on a cell and its neighbours | that cell |

Where different moves would share a name, each adds the farthest cell of its later actions. If they
still do, each spells out its whole change: `a1=x`, `a1=#+b1=.`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cgt.base.bits import bits
from cgt.base.errors import LimitReached
from cgt.base.limits import checkpoint
from cgt.boards.cells import cell_name, column_name
from cgt.rulesets.at import Action
from cgt.rulesets.geometry import Grid, Position
from cgt.rulesets.rule import BoardRule, Move


class Path(NamedTuple):
    """The cells that name a move, in the order in which they are clicked."""

    cells: tuple[int, ...]
    travels: bool = False
    """Whether a piece goes from the first to the second."""
    ordered: bool = True


class NamedMove(NamedTuple):
    """A move, ready to be written, drawn and played."""

    text: str
    path: Path
    move: Move


@lru_cache(maxsize=64)
def cell_names(grid: Grid) -> tuple[str, ...]:
    """The names of a grid's cells, row by row from a1."""
    return tuple(cell_name(*divmod(cell, grid.columns)) for cell in range(grid.size))


def named_moves(
    rule: BoardRule,
    position: Position,
    side: int,
    names: Sequence[str],
    marks: Callable[[Position], list[str]],
) -> list[NamedMove]:
    """The moves of one player in the rule's order, each with a name of its own."""
    centred = _is_centred(rule)
    found: dict[tuple[Path, object], NamedMove] = {}
    for number, move in enumerate(rule.moves(position, side), 1):
        if not number & 255:
            checkpoint()
        for path in _paths(move.actions, position, centred):
            found.setdefault((path, move[1:]), NamedMove(_text(path, names), path, move))

    def lengthened(named: NamedMove) -> NamedMove:
        cells = named.path.cells
        others = [
            cell for cell in bits(_changed(position, named.move.position)) if cell not in cells
        ]
        if not others or not cells:
            return named
        path = Path(
            (*cells, max(others, key=lambda cell: abs(cell - cells[0]))), named.path.travels
        )
        return NamedMove(_text(path, names), path, named.move)

    def spelt_out(named: NamedMove) -> NamedMove:
        after = named.move.position
        letters = marks(after)
        changes = (f"{names[cell]}={letters[cell]}" for cell in bits(_changed(position, after)))
        return named._replace(text="+".join(changes) or named.text)

    def with_rewards(named: NamedMove) -> NamedMove:
        points = f" for {named.move.points}" if rule.scoring else ""
        return named._replace(text=f"{named.text}{points}{' again' if named.move.again else ''}")

    moves = list(found.values())
    for rename in (lengthened, spelt_out, with_rewards):
        if len({named.text for named in moves}) == len(moves):
            return moves
        results = defaultdict(set)
        for named in moves:
            results[named.text].add(named.move[1:])
        moves = [rename(named) if len(results[named.text]) > 1 else named for named in moves]
    return _numbered(moves)


def _numbered(moves: list[NamedMove]) -> list[NamedMove]:
    """Each move once. Those that differ only in their counts or hands are told apart by number."""
    alike: dict[str, dict[object, NamedMove]] = defaultdict(dict)
    for named in moves:
        alike[named.text][named.move[1:]] = named
    return [
        named._replace(text=f"{text} #{number}") if len(ways) > 1 else named
        for text, ways in alike.items()
        for number, named in enumerate(ways.values(), 1)
    ]


def by_columns(moves: list[NamedMove], grid: Grid) -> list[NamedMove]:
    """The same moves. One on a single cell, and alone in its column, takes that column's name."""
    starts = [named.path.cells[0] % grid.columns if named.path.cells else -1 for named in moves]
    return [
        named._replace(text=column_name(column))
        if len(named.path.cells) == 1 and starts.count(column) == 1
        else named
        for named, column in zip(moves, starts, strict=True)
    ]


def _text(path: Path, names: Sequence[str]) -> str:
    words = [names[cell] for cell in path.cells]
    if path.travels:
        return "/".join([f"{words[0]}-{words[1]}", *words[2:]])
    return "-".join(words) or "pass"


def _paths(actions: Sequence[Action], position: Position, centred: bool) -> Iterator[Path]:
    actions = [action for action in actions if action.cells]
    steps = [action for action in actions if action.verb == "moved" and action.start]
    if steps:
        marked = (a.cells for a in actions if a.verb in ("placed", "blocked"))
        ends = steps[0].start, steps[-1].cells, *(c for c in marked if c.bit_count() == 1)
        yield Path(tuple(cells.bit_length() - 1 for cells in ends), travels=True)
    elif not actions:
        yield Path(())
    elif centred and (centres := _centres(actions[0].cells, position)):
        yield from (Path((centre,)) for centre in centres)
    else:
        cells = actions[0].cells
        first, last = next(bits(cells)), cells.bit_length() - 1
        yield Path((first,)) if first == last else Path((first, last), ordered=False)


def _centres(cells: int, position: Position) -> list[int]:
    """The cells that make up just this set with their neighbours."""
    beside, there = position.geometry.beside, position.cells
    return [cell for cell in bits(cells) if (((1 << cell) | beside(1 << cell)) & there) == cells]


@lru_cache(maxsize=256)
def _is_centred(rule: BoardRule) -> bool:
    """Whether, on an empty grid, each move begins by changing one cell and its neighbours."""
    if rule.stock:
        return False
    grid = Grid(3, 4)
    blank = Position(grid, 0, 0, grid.all)
    try:
        moves = list(rule.moves(blank, 0))
    except LimitReached:
        raise
    except Exception:  # The rule was not written for such a board.
        return False
    return bool(moves) and all(m.actions and _centres(m.actions[0].cells, blank) for m in moves)


def _changed(before: Position, after: Position) -> int:
    return (before.left ^ after.left) | (before.right ^ after.right) | (before.empty ^ after.empty)
