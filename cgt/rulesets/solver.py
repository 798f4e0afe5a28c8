"""Positions of board rules, solved by the general engine. This module does not import Numba.

>>> from cgt.rulesets.at import each
>>> def cram(at):
...     for cell in each(at.empty):
...         for other in each(at.beside(cell) & at.empty):
...             yield at.blocked(cell | other)
>>> rule, grid = BoardRule(cram, impartial=True, symmetry="all", parts="beside"), Grid(3, 6)
>>> solver = BoardSolver([Term(rule, Position(grid, 0, 0, grid.all))])
>>> solver.grundy(), solver.wins(side=0), len(list(solver.winning_moves(side=0)))
(4, True, 3)
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from cgt.base.bits import bits
from cgt.engine import runtime
from cgt.engine.declining import Declined
from cgt.engine.numbers.solver import warm_up as warm_up_functions
from cgt.engine.solver import Solver, State, load, signed_word
from cgt.engine.solver import warm_up as warm_up_engine
from cgt.rulesets.geometry import Geometry, Graph, Grid, Position
from cgt.rulesets.rule import BoardRule
from cgt.rulesets.symmetry import cropped, renumbered

MOST_CELLS = 128
_HOOKS = "cgt.rulesets.compiled.hooks"


class Term(NamedTuple):
    """One position of a sum."""

    rule: BoardRule
    position: Position


class _Setting(NamedTuple):
    """A rule on a board; or on only some places of a grid, which are then its cells."""

    rule: BoardRule
    geometry: Geometry
    places: tuple[int, ...] | None = None

    def hooks(self) -> Any:
        return load(_HOOKS).hooks_of(*self)

    def position(self, state: State) -> Position:
        """The position that the engine's words stand for."""
        position: Position = load(_HOOKS).position_of(self.geometry, state)
        return position if self.places is None else renumbered(position, self.geometry, self.places)


class BoardSolver(Solver[Term]):
    """The sum of some positions and a value. Their rules and boards may differ.

    A board may have any size, if each of its parts has at most 128 cells. Making a solver loads
    Numba and compiles the rules, and raises `Declined` if that cannot be done. See `Solver`.
    """

    def sample(self) -> Iterator[Term]:
        """Some of the positions at which the engine has relied on a rule's claims."""
        for setting, state in self.workspace.take_sample():
            if isinstance(setting, _Setting):
                yield Term(setting.rule, setting.position(state))

    def _options(self, term: Term, side: int) -> Iterator[Term]:
        return (Term(term.rule, option) for option in term.rule.options(term.position, side))

    def _pieces(self, term: Term) -> list[tuple[_Setting, State]]:
        rule, position = term
        parts = [position] if position.geometry.size <= MOST_CELLS else rule.split(position)
        return [_placed(rule, part) for part in parts]


def _placed(rule: BoardRule, position: Position) -> tuple[_Setting, State]:
    """A position on a board that fits the engine's words."""
    geometry, places = position.geometry, None
    if geometry.size > MOST_CELLS:
        count = position.cells.bit_count()
        if count > MOST_CELLS:
            raise Declined(f"A part has {count} cells, and the engine takes {MOST_CELLS}.")
        if isinstance(geometry, Grid):
            position = cropped(position)
            geometry = position.geometry
    if geometry.size > MOST_CELLS:
        cells = tuple(bits(position.cells))
        numbers = {cell: number for number, cell in enumerate(cells)}
        if isinstance(geometry, Graph):
            borders = (bits(geometry.masks[cell] & position.cells) for cell in cells)
            geometry = Graph(tuple(sum(1 << numbers[i] for i in others) for others in borders))
        else:
            places = cells
        position = renumbered(position, geometry, numbers)
    return _Setting(rule, geometry, places), state_of(position)


def state_of(position: Position) -> State:
    """A position as the engine's words. See `compiled.layout`."""
    first, second = position.left | position.empty, position.right | position.empty
    w0, w1, w2, w3 = map(signed_word, (first, second, first >> 64, second >> 64))
    return w0, w1, w2, w3


def warm_up() -> None:
    """Compile and cache all that does not depend on a rule, if Numba can be used."""
    if runtime.can_compile():
        warm_up_engine()
        warm_up_functions()
        runtime.run(lambda control: load(_HOOKS).warm_up())
