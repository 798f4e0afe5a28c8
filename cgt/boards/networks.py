"""What the graph formats have in common: nodes with ids and fields, and edges between ids."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from cgt.base.words import listing, printable, quote
from cgt.boards.builder import MAX_NAME_LENGTH, Builder, check_size
from cgt.boards.core import Board, tidy


class Node(NamedTuple):
    line: int | None
    fields: dict[str, str]


class Network:
    """Nodes and edges in the order of the file. Directions and repeated edges are dropped."""

    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.nodes: dict[str, Node] = {}
        self.edges: list[tuple[int | None, str, str]] = []

    def node(self, key: object, fields: Mapping[str, object] | None = None) -> Node:
        """Add a node that the file lists, on the builder's current line."""
        if str(key) in self.nodes:
            raise self.builder.error(f"the node {quote(key)} is already listed.")
        return self.mention(key, fields)

    def mention(self, key: object, fields: Mapping[str, object] | None = None) -> Node:
        """Add a node or more of its fields, in a format where naming a node makes it."""
        node = self.nodes.setdefault(str(key), Node(self.builder.line, {"id": str(key)}))
        check_size(len(self.nodes))
        for name, given in (fields or {}).items():
            if isinstance(given, str | int | float):
                node.fields[str(name).casefold()] = str(given)
        return node

    def edge(self, source: object, target: object) -> None:
        self.edges.append((self.builder.line, str(source), str(target)))
        check_size(0, len(self.edges) // 2)

    def board(self, name_field: str | None) -> Board:
        """Nodes are named by `name_field`; else by a name or label of their own; else by id."""
        builder = self.builder
        usual = next(filter(self._tells_apart, ("name", "label")), None)
        chosen = usual if name_field is None else name_field.casefold()
        advice = "Rename one, or name the nodes by another field with --name-field."
        numbers = {}
        for key, (builder.line, fields) in self.nodes.items():
            if chosen is not None and chosen not in fields:
                known = listing((quote(name) for name in fields if name), "and")
                raise builder.error(
                    f"the node {quote(key)} has no {quote(name_field)}. It has {known}."
                )
            numbers[key] = builder.declare(key if chosen is None else fields[chosen], advice)
        for builder.line, *ends in self.edges:
            for end in ends:
                if end not in numbers:
                    raise builder.error(f"an edge ends at {quote(end)}, which is not a node.")
            builder.border(*(numbers[end] for end in ends))
        return builder.finish()

    def _tells_apart(self, field: str) -> bool:
        names = {tidy(node.fields.get(field, "")) for node in self.nodes.values()}
        usable = all(0 < len(name) <= MAX_NAME_LENGTH and printable(name) == name for name in names)
        return usable and len(names) == len(self.nodes)
