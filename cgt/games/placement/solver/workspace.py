"""What one thread needs to value positions."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from cgt.engine.memo import Memo
from cgt.engine.store import ValueStore, Words

T = TypeVar("T")


class Workspace:
    """A value store and two memos. `graphs` holds on every board, and `parts` on one at a time."""

    def __init__(self) -> None:
        self.values = ValueStore()
        self.lock = self.values.lock
        self._memos = self._parts, self._graphs = Memo(key_words=2), Memo(key_words=2)
        self._board: Words | None = None

    def __len__(self) -> int:
        return len(self.values) + len(self._parts) + len(self._graphs)

    @property
    def store(self) -> Words:
        return self.values.store

    @property
    def parts(self) -> Words:
        return self._parts.words

    @property
    def graphs(self) -> Words:
        return self._graphs.words

    def run(self, board: Words, work: Callable[[Words], T], budget: int | None) -> T:
        """`ValueStore.run`, for work on this board."""
        return self.values.run(self._on(board, work), budget, self._memos)

    def attempt(
        self,
        board: Words,
        work: Callable[[Words], T],
        budget: int,
        control: Words,
        may_clear: bool = False,
    ) -> T:
        """`ValueStore.attempt`, for work on this board."""
        return self.values.attempt(self._on(board, work), control, budget, self._memos, may_clear)

    def _on(self, board: Words, work: Callable[[Words], T]) -> Callable[[Words], T]:
        def on_board(control: Words) -> T:  # runs under the store's lock
            if board is not self._board:
                self._parts.clear()
                self._board = board
            return work(control)

        return on_board
