"""The text of diagram editors: Mermaid flowcharts, and yEd's Trivial Graph Format (TGF)."""

from __future__ import annotations

import re

from cgt.base.rows import lines_of
from cgt.base.words import quote
from cgt.boards.builder import Builder
from cgt.boards.core import Board
from cgt.boards.networks import Network

_STYLE = re.compile(r"(?:style|classDef|class|linkStyle|click|direction)\s+\w|%%|$")
_NODE = re.compile(
    r"\s*(?P<id>\w+(?:-\w+)*)"
    r'(?:[\[({]{1,3}(?:"(?P<quoted>[^"]*)"|(?P<label>[^\])}"]*))[\])}]{1,3})?(?::::\w+)?\s*'
)
_LINK = re.compile(
    r"<?(?:(?:--|==|-\.)\s[^-=.>]{1,200}(?:-{2,}|={2,}|\.+-)|-{2,}|={2,}|-\.+-)(?:>|[ox](?=\s))?"
    r"(?:\s*\|[^|]*\|)?"
)
_TGF_DIVIDER = re.compile(r"(?m)^#[ \t]*$")


def read_mermaid(text: str, builder: Builder, name_field: str | None) -> Board:
    """Chains of nodes and links, such as `a[Utah] --- b & c`."""
    network = Network(builder)
    statements = [(n, s.strip()) for n, line in lines_of(text) for s in line.split(";")]
    for builder.line, statement in statements[1:]:
        if not _STYLE.match(statement):
            _read_chain(statement, network)
    for key, node in network.nodes.items():
        node.fields.setdefault("label", key)
    return network.board(name_field)


def _read_chain(statement: str, network: Network) -> None:
    before: list[str] = []
    group: list[str] = []
    at = 0
    while (node := _NODE.match(statement, at)) and node["id"] not in ("subgraph", "end"):
        network.mention(node["id"], {"label": node["quoted"] or node["label"]})
        group.append(node["id"])
        for other in before:
            network.edge(other, node["id"])
        at = node.end()
        if at == len(statement):
            return
        if link := _LINK.match(statement, at):
            before, group, at = group, [], link.end()
        elif statement[at] == "&":
            at += 1
        else:
            break
    raise network.builder.error(
        f"{quote(statement)} is not read. Of Mermaid, only nodes and links are: a[Utah] --- b"
    )


def _tgf_parts(text: str) -> tuple[list[tuple[int, list[str]]], list[tuple[int, list[str]]]]:
    divider = _TGF_DIVIDER.search(text)
    split = text.count("\n", 0, divider.start() if divider else len(text)) + 1
    lines = lines_of(text)
    nodes = [(n, line.split(None, 1)) for n, line in lines if n <= split]
    return nodes, [(n, line.split()) for n, line in lines if n > split]


def is_tgf(text: str) -> bool:
    """Whether a lone # divides lines that each start with a new id from edges between the ids."""
    if len(_TGF_DIVIDER.findall(text)) != 1:
        return False
    nodes, edges = _tgf_parts(text)
    ids = {words[0] for _, words in nodes}
    labels = [words[-1].strip() for _, words in nodes]
    if len(nodes) > 1 and all(map(str.isdigit, ids)) and not any(map(str.isdigit, labels)):
        return True
    joined = sum(len(words) > 1 and ids.issuperset(words[:2]) for _, words in edges)
    return len(ids) == len(nodes) and 2 * joined > len(edges)


def read_tgf(text: str, builder: Builder, name_field: str | None) -> Board:
    """A node a line, as an id and a label; a lone #; then an edge a line."""
    network = Network(builder)
    nodes, edges = _tgf_parts(text)
    for builder.line, words in nodes:
        network.node(words[0], {"label": words[-1].strip().strip('"')})
    for builder.line, words in edges:
        if len(words) < 2:
            raise builder.error("an edge of TGF is the ids of two nodes.")
        network.edge(*words[:2])
    return network.board(name_field)
