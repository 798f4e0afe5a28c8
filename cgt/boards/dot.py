"""Graphviz's DOT. pydot parses the statements, once each ID has been replaced by a plain token.

pydot fails on many IDs that DOT allows, and is slow on attributes, so it is shown neither.
"""

from __future__ import annotations

import contextlib
import io
import re
import warnings
from collections.abc import Iterator, Mapping
from itertools import product, takewhile
from typing import Any, NamedTuple

from cgt.base.errors import TooLarge
from cgt.base.words import quote
from cgt.boards.builder import Builder
from cgt.boards.core import Board
from cgt.boards.networks import Network

# pydot is slow, and each level of braces multiplies its time.
MAX_WORDS = 20_000
MAX_DEPTH = 4

_STRING = r'"(?>(?:[^"\\]++|\\.?)*)(?:"|\Z)'
_NAME = r"-?[0-9.]*+(?:\w|[^\x00-\x7f\s])++|-?[0-9.]++"
_TOKEN = re.compile(rf"{_STRING}|/\*.*?(?:\*/|\Z)|(?://|#)[^\n]*|--|->|{_NAME}|\S", re.DOTALL)
_KEYWORDS = ("strict", "graph", "digraph", "subgraph", "node", "edge")


class _Token(NamedTuple):
    line: int
    text: str
    is_id: bool


def read_dot(text: str, builder: Builder, name_field: str | None) -> Board:
    """Subgraphs are flattened, and ports are dropped."""
    import pydot

    graph = _Graph(builder)
    text = graph.simplified(_tokens(text))
    with contextlib.redirect_stdout(io.StringIO()) as complaint, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            parsed = pydot.graph_from_dot_data(text)  # It prints its errors.
        except (RecursionError, ValueError, TypeError, AttributeError, pydot.Error):
            parsed = None
    if not parsed:
        line = re.search(r"\(line:([0-9]+)", complaint.getvalue())
        raise builder.error(
            "this cannot be read as DOT. Write borders as: graph { Utah -- Idaho; }",
            int(line[1]) if line else None,
        )
    graph.gather(parsed[0].obj_dict)
    for key, node in graph.network.nodes.items():
        label = node.fields.get("label", "")
        if not label or re.search(r"^[<{]|</|/>", label):  # a record, or HTML
            label = key
        node.fields["label"] = re.sub(r"\\[nlr]", " ", label).replace("\\N", key)
    return graph.network.board(name_field)


def _tokens(text: str) -> list[_Token]:
    """The IDs, keywords and signs of the text. Strings are unquoted, and joined at each +."""
    tokens: list[_Token] = []
    line, start, end = 1, 0, 0
    while found := _TOKEN.search(text, end):
        line += text.count("\n", start, found.start())
        word, start, end = found[0], found.start(), found.end()
        if word == "<":
            end = _end_of_html(text, start)
            tokens.append(_Token(line, text[start + 1 : end - 1], True))
        elif word.startswith('"'):
            word = word[1:-1].replace("\\\n", "").replace('\\"', '"')
            if len(tokens) > 1 and tokens[-1][1:] == ("+", False) and tokens[-2].is_id:
                word = tokens[-2].text + word
                del tokens[-2:]
            tokens.append(_Token(line, word, True))
        elif word.lower() in _KEYWORDS:
            tokens.append(_Token(line, word.lower(), False))
        elif not word.startswith(("/*", "//", "#")):
            tokens.append(_Token(line, word, bool(re.fullmatch(_NAME, word))))
    return tokens


def _end_of_html(text: str, start: int) -> int:
    depth = 0
    for bracket in re.compile("[<>]").finditer(text, start):
        depth += 1 if bracket[0] == "<" else -1
        if not depth:
            return bracket.end()
    return len(text)


class _Graph:
    """The nodes and edges of a graph, and what the tokens that pydot sees stand for."""

    def __init__(self, builder: Builder) -> None:
        self.network = Network(builder)
        self.ids: dict[str, str] = {}
        self.attributes: dict[str, dict[str, str]] = {}
        self.subgraphs: dict[str, list[str]] = {}

    def simplified(self, tokens: list[_Token]) -> str:
        """DOT with a token for each ID and each list of attributes, on the line where it was."""
        error = self.network.builder.error
        kept: list[str] = []
        depth, last_line, closed = 0, 1, False
        stream = iter(tokens)
        for line, word, is_id in stream:
            if closed and word != ";":  # pydot would pass over it in silence.
                raise error("more follows the graph here, but a board is one graph.", line)
            if is_id:
                self.ids[key := f"n{len(kept)}"] = word
                word = key
            elif word == ",":
                raise error("write a list of nodes in braces, with no commas: a -- {b c}", line)
            elif word == "[":
                self.attributes[key := f"a{len(kept)}"] = _attributes(stream)
                word = f"[{key}=1]"
            kept.append("\n" * (line - last_line) + word)
            last_line = line
            depth += (word == "{") - (word == "}")
            closed = closed or (word == "}" and not depth)
            if depth > MAX_DEPTH:
                raise error(f"braces are nested more than {MAX_DEPTH} deep.", line)
            if len(self.ids) > MAX_WORDS or len(kept) > 4 * MAX_WORDS:
                raise TooLarge(
                    f"A DOT file can have at most {MAX_WORDS:,} names. Save it as GraphML."
                )
        if not closed:
            raise error("a [ or a { is not closed.", last_line)
        return " ".join(kept)

    def gather(self, graph: Mapping[str, Any]) -> list[str]:
        """Add a graph's statements, and return its nodes. A named subgraph may be reopened."""
        name = self.ids.get(graph["name"]) if graph["type"] == "subgraph" else None
        nodes = [] if name is None else self.subgraphs.setdefault(name, [])
        groups = (g for kind in ("nodes", "edges", "subgraphs") for g in graph[kind].values())
        parts = sorted((p for group in groups for p in group), key=lambda p: p["sequence"])
        for part in parts:
            if part["type"] == "edge":
                sources, targets = map(self._ends, part["points"])
                for source, target in product(sources, targets):
                    self.network.edge(source, target)
                nodes += sources + targets
            elif part["type"] != "node":
                nodes += self.gather(part)
            elif part["name"] not in _KEYWORDS:
                nodes += self._ends(part["name"])
                for key in part["attributes"]:
                    self.network.mention(nodes[-1], self.attributes[key])
        return list(dict.fromkeys(nodes))

    def _ends(self, end: Any) -> list[str]:
        """The nodes at one end of an edge, which is a node or a subgraph."""
        if isinstance(end, Mapping):
            return self.gather(end)
        key = self.ids.get(str(end).partition(":")[0].strip())
        if key is None:
            raise self.network.builder.error(f"{quote(end)} is a keyword. Put it in quotes.")
        self.network.mention(key)
        return [key]


def _attributes(stream: Iterator[_Token]) -> dict[str, str]:
    """Read on to the end of a list of attributes."""
    tokens = list(takewhile(lambda token: token.is_id or token.text != "]", stream))
    triples = zip(tokens, tokens[1:], tokens[2:], strict=False)
    return {key.text: given.text for key, sign, given in triples if sign[1:] == ("=", False)}
