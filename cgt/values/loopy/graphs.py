"""Game graphs whose leaves are short values, and walks over them that use no Python stack."""

from __future__ import annotations

from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from typing import Any, TypeAlias, TypeVar
from weakref import WeakSet

from cgt.base.limits import checkpoint
from cgt.values.core import Value

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

LEFT, RIGHT = 0, 1
SIDES = (LEFT, RIGHT)


class Node:
    """A position of a loopy game. Once `simplest` is set it is a stopper that never changes."""

    __slots__ = (
        "__weakref__",
        "alike",
        "digest",
        "height",
        "negative",
        "on_cycle",
        "options",
        "simplest",
    )

    def __init__(self, left: Iterable[Form] = (), right: Iterable[Form] = ()) -> None:
        self.options: list[tuple[Form, ...]] = [tuple(left), tuple(right)]
        self.simplest = False
        # The rest is known only for a simplest form.
        self.on_cycle = False
        self.height = 0  # The most strong components on a path from here to a short value.
        self.digest = 0  # A hash that is the same in every process, to put options in order.
        self.negative: Form | None = None
        self.alike: WeakSet[Node] | None = None  # Keeps alive the set that it is stored in.


Form: TypeAlias = "Value | Node"


def options(g: Form, side: int) -> tuple[Form, ...]:
    if isinstance(g, Node):
        return g.options[side]
    return g.left_options if side == LEFT else g.right_options


def is_raw(g: Form) -> bool:
    """Whether `g` is yet to be simplified."""
    return isinstance(g, Node) and not g.simplest


def unfold(roots: Iterable[K], moves: Callable[[K, int], Iterable[K | Form]]) -> dict[K, Node]:
    """A new node for each state that `roots` lead to. A move reaches a state or a simplest form."""
    nodes = {root: Node() for root in roots}
    waiting = list(nodes)

    def form(target: Any) -> Form:
        if isinstance(target, Value) or (isinstance(target, Node) and target.simplest):
            return target
        if target not in nodes:
            nodes[target] = Node()
            waiting.append(target)
        return nodes[target]

    while waiting:
        checkpoint()
        state = waiting.pop()
        nodes[state].options = [distinct(map(form, moves(state, side))) for side in SIDES]
    return nodes


def distinct(forms: Iterable[Form]) -> tuple[Form, ...]:
    return tuple(dict.fromkeys(forms))


def substitute(node: Node, replacements: dict[Node, Form]) -> None:
    """Redirect the moves of `node`."""
    node.options = [
        distinct(replacements.get(o, o) if isinstance(o, Node) else o for o in side)
        for side in node.options
    ]


def loopy_options(node: Node) -> list[Node]:
    return [o for side in node.options for o in side if isinstance(o, Node)]


def raw_options(node: Node) -> list[Node]:
    return [o for o in loopy_options(node) if not o.simplest]


def strong_components(roots: Iterable[K], successors: Callable[[K], Iterable[K]]) -> list[list[K]]:
    """Tarjan's strong components, each after all those that it leads to."""
    found: list[list[K]] = []
    number: dict[K, int] = {}
    low: dict[K, int] = {}  # only for the vertices that are in no component yet
    unplaced: list[K] = []
    path: list[tuple[K, Iterator[K], int]] = []

    def enter(vertex: K) -> None:
        checkpoint()
        number[vertex] = low[vertex] = len(number)
        path.append((vertex, iter(successors(vertex)), len(unplaced)))
        unplaced.append(vertex)

    for root in roots:
        if root not in number:
            enter(root)
        while path:
            vertex, remaining, start = path[-1]
            for successor in remaining:
                if successor not in number:
                    enter(successor)
                    break
                low[vertex] = min(low[vertex], low.get(successor, low[vertex]))
            else:
                path.pop()
                if low[vertex] == number[vertex]:
                    found.append(unplaced[start:])
                    del unplaced[start:]
                    for member in found[-1]:
                        del low[member]
                else:
                    parent = path[-1][0]
                    low[parent] = min(low[parent], low[vertex])
    return found


def run(call: Generator[Any, Any, T]) -> T:
    """Run a recursion in which each call is a generator that yields the calls that it makes."""
    stack: list[Generator[Any, Any, Any]] = [call]
    result: Any = None
    while stack:
        checkpoint()
        try:
            stack.append(stack[-1].send(result))
            result = None
        except StopIteration as finished:
            stack.pop()
            result = finished.value
    return result  # type: ignore[no-any-return]
