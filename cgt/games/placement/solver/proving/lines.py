"""Running the prover in rounds, and turning what it writes into a certificate's lines."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from cgt.base.errors import LimitReached, TooLarge
from cgt.base.limits import checkpoint, report
from cgt.certificates.claims import AT_LEAST, FIRST, ValueLines
from cgt.certificates.format import Line
from cgt.engine import runtime
from cgt.engine.arrays import zeros
from cgt.engine.errors import OutOfRange
from cgt.engine.jit import Words
from cgt.engine.memo import Memo
from cgt.games.placement.rules.conflicts import Conflicts, Legal
from cgt.games.placement.solver.kernels.records import ThreadState
from cgt.games.placement.solver.packed_board import PackedBoard
from cgt.games.placement.solver.proving import goals
from cgt.games.placement.solver.proving.steps import HEAD, prove
from cgt.games.placement.solver.proving.sums import REDUNDANT_BASE
from cgt.games.placement.solver.searching import Searcher, tuning_for
from cgt.games.placement.solver.workspace import Workspace

_LINE_WORDS = 1 << 21
_FIRST_RECORDS = 1 << 12
_WORD = (1 << 64) - 1
_RELATIONS = {goals.AT_LEAST: AT_LEAST, goals.FIRST: FIRST}


class Prover:
    """Finds who wins Snort or Domineering on a board of at most 64 places, and then the proof."""

    def __init__(self, conflicts: Conflicts, legal: Legal, mover: int) -> None:
        self._packed, self._space = PackedBoard(conflicts, legal), Workspace()
        self._searcher = Searcher(self._space)
        won = None
        while won is None:
            won = self._searcher.round(self._packed, legal, mover, 0, None)
        self.winner = mover if won else 1 - mover
        moves = self._packed.pack(legal)
        relation = goals.FIRST if won else goals.AT_LEAST
        self._goal = goals.Goal(moves[self.winner], moves[1 - self.winner], 0, relation)
        self._places = len(conflicts.neighbours)
        self._memo, self._lines = Memo(key_words=2), zeros(_LINE_WORDS)
        self._records = zeros(goals.RECORD * _FIRST_RECORDS)
        self._records[goals.RECORDS_END] = goals.RECORD

    def lines(self) -> Iterator[Line]:
        """The lines of the proof, each as soon as all that it rests on has been written."""
        report("The winner is known. Writing the proof")
        values = ValueLines()
        bounds: dict[int, int] = {}
        last = None
        while last is None:
            last = runtime.run(self._round)
            words = self._lines[: self._records[goals.LINES_END]].tolist()
            self._records[goals.LINES_END] = at = 0
            while at < len(words):
                inference, mine, theirs, bound, relation, count = words[at : at + HEAD]
                if bound not in bounds:
                    yield from values.define(self._space.values.value(bound))
                    bounds[bound] = values.numbers[self._space.values.value(bound)]
                moves = f"{(mine & _WORD) | ((theirs & _WORD) << self._places):x}"
                name, *reasons = _reasons(inference, words[at + HEAD : at + HEAD + count])
                yield [name, moves, _RELATIONS[relation], bounds[bound], *reasons]
                at += HEAD + count
            checkpoint()

    def _round(self, control: Words) -> int | None:
        """Go on until the lines must be written out or a table must grow; None if unfinished."""
        space, table, board = self._space, self._searcher.table, self._packed.words
        if self._records[goals.RECORDS_END] + 2 * goals.RECORD > len(self._records):
            larger = zeros(2 * len(self._records))
            larger[: len(self._records)] = self._records
            self._records = larger
        budget = max(table.make_room(), _FIRST_RECORDS)
        tree = self._searcher.tree
        shared = board, tuning_for(self._packed.conflicts.rule), table.words, tree.words

        def work(control: Words) -> int:
            self._memo.make_room()
            search = ThreadState(*shared, space.store, space.parts, space.graphs, control)
            proof = goals.Proof(
                self.winner, self._places, self._memo.words, self._records, self._lines
            )
            return prove(search, proof, self._goal)

        def alone(space: Workspace) -> int:
            return space.attempt(board, work, budget, control, may_clear=True)

        steps, claims = space.values.steps, self._records.item(goals.CLAIMS)
        try:
            return tree.search(alone, [space])
        except LimitReached as error:
            if error.limit == "memory":
                raise
            return None
        except OutOfRange:
            raise TooLarge("A bound in the proof is too intricate for the kernels.") from None
        finally:
            written = self._records.item(goals.CLAIMS) - claims
            table.added += space.values.steps - steps - written


def _reasons(inference: int, numbers: list[int]) -> list[Any]:
    """The name of an inference, and what follows the claim in its line."""
    if inference == goals.SUM:
        if min(numbers) >= 0:
            return ["sum", numbers, []]
        spares = [divmod(-1 - number, REDUNDANT_BASE) for number in reversed(numbers) if number < 0]
        return ["sum", [number for number in numbers if number >= 0], spares]
    if inference == goals.COUNT:
        return ["count", f"{numbers[0] & _WORD:x}"]
    if inference == goals.SYMMETRY:
        return ["symmetry", numbers[0], numbers[1:]]
    if inference == goals.MOVE:
        return ["move", *numbers]
    return ["answers", [number if number >= 0 else [-1 - number] for number in numbers]]
