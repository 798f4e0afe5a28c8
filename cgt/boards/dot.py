"""Graphviz's DOT (graphviz.org/doc/info/lang.html), of which a board needs the nodes and edges.

pydot is not used: it fails on IDs and statements that DOT allows, and each level of braces
multiplies its time.
"""

from __future__ import annotations

import re
from collections import deque
from itertools import product

from cgt.boards.builder import Builder
from cgt.boards.core import Board
from cgt.boards.networks import Network

MAX_DEPTH = 40

_TOKEN = re.compile(
    r'"(?P<string>(?>(?:[^"\\]++|\\.)*))"'
    r"|(?P<comment>/\*.*?(?:\*/|\Z)|(?://|#)[^\n]*)"
    r"|(?P<name>-?[0-9.]*+(?>(?:\w|[^\x00-\x7f\s])+)|-?[0-9.]++)"
    r"|(?P<html><(?>(?:[^<>]++|<[^<>]*+>)*)>)|--|->|\S",
    re.DOTALL,
)
_KEYWORDS = ("strict", "graph", "digraph", "subgraph", "node", "edge")


def read_dot(text: str, builder: Builder, name_field: str | None) -> Board:
    """Subgraphs are flattened, and ports are dropped."""
    parser = _Parser(text, builder)
    parser.take("strict")
    parser.expect("graph", "digraph")
    parser.take("id")
    parser.statements(1)
    parser.take(";")
    if parser.tokens:
        raise builder.error("more follows here, but a board is one graph.", parser.tokens[0][0])
    for key, node in parser.network.nodes.items():
        label = node.fields.get("label", "")
        if not label or re.search(r"^[<{]|</|/>", label):  # a record, or HTML
            label = key
        node.fields["label"] = re.sub(r"\\[nlr]", " ", label).replace("\\N", key)
    return parser.network.board(name_field)


class _Parser:
    """A recursive descent over tokens, each of which is a line, a kind and a text."""

    def __init__(self, text: str, builder: Builder) -> None:
        self.builder, self.network = builder, Network(builder)
        self.subgraphs: dict[str, list[str]] = {}
        self.tokens: deque[tuple[int, str, str]] = deque()
        self.text = ""  # of the last token taken
        line, start = 1, 0
        for found in _TOKEN.finditer(text):
            line += text.count("\n", start, found.start())
            word, start = found[0], found.start()
            if found.lastgroup in ("string", "html"):
                self.tokens.append((line, "id", word[1:-1].replace("\\\n", "").replace('\\"', '"')))
            elif not found["comment"]:
                is_id = found["name"] and word.lower() not in _KEYWORDS
                self.tokens.append((line, "id" if is_id else word.lower(), word))

    def sees(self, *kinds: str) -> bool:
        return bool(self.tokens) and self.tokens[0][1] in kinds

    def take(self, *kinds: str) -> bool:
        """Pass the next token, if it is of one of these kinds."""
        if found := self.sees(*kinds):
            self.builder.line, _, self.text = self.tokens.popleft()
        return found

    def expect(self, *kinds: str) -> str:
        if self.take(*kinds):
            return self.text
        if not self.tokens:
            raise self.builder.error("a [ or a { is not closed.")
        cause = "this cannot be read as DOT. Write borders as: graph { Utah -- Idaho; }"
        raise self.builder.error(cause, self.tokens[0][0])

    def identifier(self) -> str:
        text = self.expect("id")
        while self.take("+"):
            text += self.expect("id")
        return text

    def statements(self, depth: int) -> list[str]:
        """Read a block in braces, and return the nodes in it."""
        self.expect("{")
        if depth > MAX_DEPTH:
            raise self.builder.error(f"braces are nested more than {MAX_DEPTH} deep.")
        nodes: list[str] = []
        while not self.take("}"):
            if self.take("graph", "node", "edge", ";"):
                self.attributes()
            elif len(self.tokens) > 1 and self.tokens[1][1] == "=":
                self.attribute()
            else:
                is_subgraph = self.sees("subgraph", "{")
                ends = [self.end(depth)]
                while self.take("--", "->"):
                    ends.append(self.end(depth))
                    for source, target in product(*ends[-2:]):
                        self.network.edge(source, target)
                fields = self.attributes()
                for node in [] if is_subgraph or ends[1:] else ends[0]:
                    self.network.mention(node, fields)
                nodes += (node for end in ends for node in end)
        return nodes

    def end(self, depth: int) -> list[str]:
        """The nodes at one end of an edge. A subgraph with a name keeps those it had before."""
        nodes: list[str] = []
        if self.take("subgraph") or self.sees("{"):
            if self.sees("id"):
                nodes = self.subgraphs.setdefault(self.identifier(), [])
            nodes[:] = dict.fromkeys([*nodes, *self.statements(depth + 1)])
            return nodes.copy()
        while not nodes or self.take(","):
            nodes.append(self.identifier())
            self.network.mention(nodes[-1])
            while self.take(":"):
                self.identifier()
        return nodes

    def attribute(self) -> tuple[str, str]:
        key = self.identifier()
        return key, self.identifier() if self.take("=") else ""

    def attributes(self) -> dict[str, str]:
        pairs = []
        while self.take("["):
            while not self.take("]"):
                pairs.append(self.attribute())
                self.take(",", ";")
        return dict(pairs)
