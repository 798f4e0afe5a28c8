"""Which moves of a graph lie on a cycle. Only the part that is asked about is searched."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from cgt.values.loopy.graphs import strong_components


class Cycles:
    """The strong components of a digraph whose vertices are numbers."""

    def __init__(self, successors: Callable[[int], Iterable[int]]) -> None:
        self._successors = successors
        self._component: dict[int, int] = {}  # each is known by one of its members
        self._leading_to_cycle: set[int] = set()

    def has_arc(self, source: int, target: int) -> bool:
        """Whether an arc lies on a cycle: whether its target leads back to its source."""
        self._search(source)
        return self._component[source] == self._component.get(target)

    def is_reached_from(self, vertex: int) -> bool:
        """Whether a path from this vertex can go on for ever."""
        self._search(vertex)
        return self._component[vertex] in self._leading_to_cycle

    def _search(self, root: int) -> None:
        component, endless = self._component, self._leading_to_cycle
        if root in component:
            return

        def new_successors(vertex: int) -> list[int]:
            return [target for target in self._successors(vertex) if target not in component]

        for members in strong_components([root], new_successors):
            name = members[0]
            component.update(dict.fromkeys(members, name))
            reached = (component[target] for target in self._successors(name))
            if len(members) > 1 or any(other == name or other in endless for other in reached):
                endless.add(name)
