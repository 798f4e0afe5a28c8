"""Games that are functions of whole numbers, solved by the engine. This does not load Numba.

For a position of `@cgt.impartial(compiled=True)` or `cgt.partizan(compiled=True)`, or the parts
of a sum of them, with any bare values added up as `valued_sum`::

    try:
        solver = FunctionSolver([position], valued_sum=None, cache=task.cache)
        won = solver.wins(side, task.misere)  # or winning_moves, grundy, value: see `Solver`
    except DoesNotCompile as why:
        ...  # warn once with str(why), and use the plain search
    except Declined:
        ...  # use the plain search

>>> import cgt
>>> @cgt.impartial
... def kayles(n):
...     return [kayles(a) + kayles(n - k - a) for k in (1, 2) for a in range(n - k + 1)]
>>> FunctionSolver([kayles(70)]).grundy()
6
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from cgt.base.errors import Declined
from cgt.engine.numbers.states import Shape, shaped
from cgt.engine.solver import Option, Reference, Solver, State, load
from cgt.model.functions import FunctionPosition, Rule
from cgt.model.game import Game
from cgt.model.partizan import PartizanGame
from cgt.model.sums import PartizanSum, Sum

_HOOKS = "cgt.engine.numbers.hooks"


class _Setting(NamedTuple):
    rule: Rule[Any]
    shape: Shape
    partizan: bool

    def hooks(self) -> Any:
        return load(_HOOKS).hooks_of(*self, self._replay)

    def reference(self) -> Reference:
        return Reference(self.rule.function, self._options, lambda state: repr(self._game(state)))

    def _game(self, state: State) -> Any:
        return self.rule.position(self.rule, self.shape.unpack(state))

    def _options(self, state: State, side: int) -> Iterator[Option]:
        for option in _options(self._game(state), side):
            settings, states = zip(*_pieces(option), strict=True)
            if set(settings) != {self}:
                raise Declined(f"{option} is a position of another kind.")
            yield states

    def _replay(self, state: State) -> None:
        for side in (0, 1):
            list(_options(self._game(state), side))


class FunctionSolver(Solver[Game]):
    """The sum of some positions of decorated functions, and a value. See `Solver`.

    A position is up to 32 whole numbers, as arguments or as one tuple of a fixed length. Up to four
    may have 62 bits each; more share 256 bits. An option is a position, or a sum of up to six.
    """

    def _options(self, term: Game, side: int) -> Iterator[Game]:
        return _options(term, side)

    def _pieces(self, term: Game) -> list[tuple[_Setting, State]]:
        return _pieces(term)

    def _references(self, term: Game) -> list[Reference]:
        return [setting.reference() for setting, _ in _pieces(term)]


def _pieces(term: Game) -> list[tuple[_Setting, State]]:
    if isinstance(term, Sum | PartizanSum):
        return [piece for part in term.parts for piece in _pieces(part)]
    if not isinstance(term, FunctionPosition):
        raise Declined(f"{term} is not a position of a compiled function.")
    shape, state = shaped(term.state)
    return [(_Setting(term.rule, shape, isinstance(term, PartizanGame)), state)]


def _options(game: Game, side: int) -> Iterator[Game]:
    options = game.options_for(side) if isinstance(game, PartizanGame) else game.options()
    return (option for _, option in options)


def warm_up() -> None:
    """Compile and cache what these games share."""
    load(_HOOKS)
