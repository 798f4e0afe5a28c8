"""Positions on graphs up to isomorphism, which the claim `symmetry="all"` allows.

A position is then the graph of the cells that are still there, coloured by what they hold. Equal
keys mean isomorphic positions, on whatever boards they lie. A canonical form costs far more than
the image under an automorphism, so it is used only where it merges many more positions.
"""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache

from cgt.base.bits import bits
from cgt.boards.canonical import canonical_form
from cgt.rulesets.geometry import MOST_AUTOMORPHISMS, Edges, Geometry, Graph, Lattice, Position
from cgt.rulesets.goals import is_ready_made
from cgt.rulesets.reading import may_mention
from cgt.rulesets.rule import BoardRule
from cgt.rulesets.symmetry import automorphisms_of

_FEW_VERTICES = 12  # So small a graph comes up on many boards, and its form is cheap.
_MOST_VERTICES = 128


def sees_only_borders(rule: BoardRule, geometry: Geometry) -> bool:
    """Whether positions that are isomorphic as graphs are claimed to play alike."""
    if rule.symmetry != "all" or not isinstance(geometry, Graph):
        return False
    return not (isinstance(geometry, Lattice) and uses_directions(rule))


@lru_cache(maxsize=256)
def uses_directions(rule: BoardRule) -> bool:
    """Whether a rule, its parts or its goal may take a step."""
    functions = filter(callable, (rule.function, rule.parts, rule.goal))
    return is_ready_made(rule.goal) or any(may_mention(f, {"step", "ray"}) for f in functions)


def automorphisms_for(rule: BoardRule, graph: Graph) -> tuple[tuple[int, ...], ...]:
    """Renumberings of the cells that change nothing for a rule, the identity first."""
    if isinstance(graph, Lattice) and graph.tiling.is_hexagonal and sees_only_borders(rule, graph):
        return graph.automorphisms
    return automorphisms_of(graph, rule.symmetries)


@lru_cache(maxsize=256)
def forms_pay(rule: BoardRule, geometry: Geometry) -> bool:
    """Whether a board has too many automorphisms to try, or is a tree that a rule cuts up.

    The pieces of a tree, or of a graph with one cycle, are mostly isomorphic to one another.
    """
    if isinstance(geometry, Lattice) or not sees_only_borders(rule, geometry):
        return False
    assert isinstance(geometry, Graph)
    graph = geometry.graph if isinstance(geometry, Edges) else geometry
    if sum(map(int.bit_count, graph.masks)) <= 2 * graph.size and _removes_cells(rule):
        return True
    return len(graph.automorphisms) == MOST_AUTOMORPHISMS


@lru_cache(maxsize=256)
def _removes_cells(rule: BoardRule) -> bool:
    return rule.parts is not None or may_mention(rule.function, {"blocked"})


@lru_cache(maxsize=256)
def may_merge(rule: BoardRule, geometry: Geometry) -> bool:
    """Whether two positions of a board can be isomorphic, and are then claimed to play alike."""
    if not isinstance(geometry, Graph) or not sees_only_borders(rule, geometry):
        return False
    return _removes_cells(rule) or len(geometry.automorphisms) > 1


def graph_key(rule: BoardRule, position: Position) -> Hashable:
    """What the plain search files a position on a graph under. It is only numbers and tuples."""
    geometry = position.geometry
    if may_merge(rule, geometry) and (form := _form(rule, position)) is not None:
        return form
    return *geometry.as_data, *position[1:]


@lru_cache(maxsize=1 << 16)
def _form(rule: BoardRule, position: Position) -> Hashable:
    geometry = position.geometry
    assert isinstance(geometry, Graph)
    is_whole_and_in_play = position.cells == geometry.all != position.empty
    if is_whole_and_in_play and len(geometry.automorphisms) == 1:
        return None
    vertices = geometry.ends(position.cells) if isinstance(geometry, Edges) else position.cells
    size = vertices.bit_count()
    if size > _MOST_VERTICES or (size > _FEW_VERTICES and not forms_pay(rule, geometry)):
        return None
    numbers = {vertex: number for number, vertex in enumerate(bits(vertices))}
    if isinstance(geometry, Edges):
        return _form_of_edges(geometry, position, numbers)

    def renumbered(cells: int) -> int:
        return sum([1 << numbers[cell] for cell in bits(cells)])

    masks = [renumbered(geometry.masks[cell] & vertices) for cell in numbers]
    *form, left, right = canonical_form(size, [masks], [*map(renumbered, position[1:3])])
    return tuple(form), left, right, ((1 << size) - 1) ^ left ^ right


def _form_of_edges(geometry: Edges, position: Position, numbers: dict[int, int]) -> Hashable:
    """Each kind of edge is a layer. In a complete graph, the empty edges go without saying."""
    size = len(numbers)
    is_complete = position.cells.bit_count() == size * (size - 1) // 2
    kinds = position.left, position.right, 0 if is_complete else position.empty
    layers = []
    for edges in filter(None, kinds):
        layers.append(masks := [0] * size)
        for edge in bits(edges):
            first, second = geometry.pairs[edge]
            masks[numbers[first]] |= 1 << numbers[second]
            masks[numbers[second]] |= 1 << numbers[first]
    return "edges", size, is_complete, *map(bool, kinds), canonical_form(size, layers)
