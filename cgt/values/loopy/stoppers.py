"""The simplest form of a stopper: a game in which alternating play must end.

Equal stoppers with no dominated or reversible options have equal options, so fusing equal
positions leaves one graph for each value (Siegel, *Combinatorial Game Theory*, chapter VI).
Each is stored once, and so simplest forms are equal only if they are the same object.
"""

from __future__ import annotations

import threading
from collections.abc import Hashable, Iterable
from typing import cast
from weakref import WeakSet, WeakValueDictionary

from cgt.base.limits import checkpoint
from cgt.values.core import Value
from cgt.values.loopy.graphs import (
    SIDES,
    Form,
    Node,
    loopy_options,
    raw_options,
    strong_components,
    substitute,
)
from cgt.values.loopy.survival import Survival

_by_options: WeakValueDictionary[Hashable, Node] = WeakValueDictionary()
_by_outline: WeakValueDictionary[Hashable, WeakSet[Node]] = WeakValueDictionary()
_storing = threading.RLock()


def simplest_forms(roots: Iterable[Node], survival: Survival) -> dict[Node, Form]:
    """The simplest form of each raw node that `roots` lead to. The nodes are used up."""
    forms: dict[Node, Form] = {}
    for component in strong_components(roots, raw_options):
        for node in component:
            substitute(node, forms)
        changed = any(map(loopy_options, component))  # `Value.of` simplifies a short game.
        while changed:
            changes = [_reduce(node, side, survival) for node in component for side in SIDES]
            changed = any(changes)
        forms |= stored_forms(component, survival)
    return forms


def _reduce(node: Node, side: int, survival: Survival) -> bool:
    """Simplify one side's options, and say whether they changed. No node changes its value."""
    before = node.options[side]
    kept = _undominated(before, side, survival)
    after = _undominated(_bypassed(node, kept, side, survival), side, survival)
    node.options[side] = after
    return set(after) != set(before)


def _undominated(choices: Iterable[Form], side: int, survival: Survival) -> tuple[Form, ...]:
    best: list[Form] = []
    for choice in choices:
        checkpoint()
        if not any(survival.as_good(side, other, choice) for other in best):
            best = [other for other in best if not survival.as_good(side, choice, other)]
            best.append(choice)
    return tuple(best)


def _bypassed(node: Node, choices: Iterable[Form], side: int, survival: Survival) -> list[Form]:
    waiting, kept = list(choices), []
    seen = set(waiting)
    while waiting:
        checkpoint()
        choice = waiting.pop()
        answers = survival.options(choice, 1 - side)
        reversal = next((a for a in answers if survival.as_good(side, node, a)), None)
        if reversal is None:
            kept.append(choice)
        else:
            replacements = survival.options(reversal, side)
            waiting.extend(o for o in replacements if o not in seen)
            seen.update(replacements)
    return kept


def stored_forms(roots: Iterable[Node], survival: Survival) -> dict[Node, Form]:
    """Like `simplest_forms`, for nodes that have no dominated or reversible options."""
    forms: dict[Node, Form] = {}
    for component in strong_components(roots, raw_options):
        for node in component:
            substitute(node, forms)
        node = component[0]
        if not loopy_options(node):
            forms[node] = Value.of(*cast("list[tuple[Value, ...]]", node.options))
            continue
        with _storing:
            if raw_options(node):
                forms |= _fused(component, survival)
            else:
                forms[node] = _by_options.get(_key(node)) or _store([node], on_cycle=False)[0]
    return forms


def _fused(component: list[Node], survival: Survival) -> dict[Node, Form]:
    """A strong component equals one that is stored already, or else none of its nodes does."""
    alike = {outline: list(_by_outline.get(outline, ())) for outline in map(_outline, component)}
    forms: dict[Node, Form] = {}
    for node in component:
        candidates = alike[_outline(node)]
        equals = (c for c in candidates if survival.at_least(c, node))
        forms[node] = next((c for c in equals if survival.at_least(node, c)), node)
        if forms[node] is node:
            candidates.append(node)
    new = [node for node in component if forms[node] is node]
    for node in new:
        substitute(node, forms)
    _store(new, on_cycle=True)
    return forms


def _store(component: list[Node], on_cycle: bool) -> list[Node]:
    exits = (o.height for node in component for o in loopy_options(node) if o.simplest)
    height = 1 + max(exits, default=0)
    _set_digests(component)
    for node in component:
        node.simplest, node.on_cycle, node.height = True, on_cycle, height
        _by_options[_key(node)] = node
        if on_cycle:
            node.alike = _by_outline.setdefault(_outline(node), WeakSet())
            node.alike.add(node)
    return component


def _set_digests(component: list[Node]) -> None:
    """Hash each node's options, again and again until that tells no more nodes apart."""

    def digest(g: Form) -> int:
        return g.digest if isinstance(g, Node) else hash((g, g.birthday))

    before, distinct = -1, 0
    while before < distinct < len(component):
        checkpoint()
        digests = [
            hash((node.digest, *(frozenset(map(digest, side)) for side in node.options)))
            for node in component
        ]
        for node, found in zip(component, digests, strict=True):
            node.digest = found
        before, distinct = distinct, len(set(digests))


def _key(node: Node) -> Hashable:
    """Options are named by `id`, or a node on a cycle would keep itself alive."""
    return tuple(frozenset(map(id, side)) for side in node.options)


def _outline(node: Node) -> Hashable:
    """What equal nodes share even before they are fused."""
    return tuple(
        (len(side), frozenset(id(o) for o in side if isinstance(o, Value))) for side in node.options
    )
