"""GraphML and GEXF, as networkx, Gephi, igraph and yEd write them.

They are read with expat, which knows line numbers. networkx would merge a repeated node silently.
"""

from __future__ import annotations

import contextlib
import re
from xml.parsers import expat

from cgt.base.errors import InputError
from cgt.base.words import listing, quote
from cgt.boards.builder import Builder
from cgt.boards.core import Board
from cgt.boards.networks import Network, Node

_MAX_DEPTH = 100
# Of the encodings with several bytes a character, expat has only UTF-8 and UTF-16, by those names.
_UNKNOWN_TO_EXPAT = re.compile(
    rb"""(?i)<\?xml[^>]*encoding=["']((?:utf_?8|s[a-z_-]*jis|gb|big5|euc|cp9|windows-31j)[\w-]*)"""
)


class _Document:
    """The nodes and edges of a document, gathered from the parser's events."""

    def __init__(self, data: bytes, encoding: str | None, builder: Builder) -> None:
        self.builder = builder
        self.network = Network(builder)
        self.keys: dict[str, str] = {}
        self.open: list[tuple[Node | None, str | None]] = []  # The node, and its field being read.
        self.graphs = 0
        self.keys_of_nodes = True
        self.parser = expat.ParserCreate(encoding)
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = lambda _: self.open.pop()
        self.parser.CharacterDataHandler = self.characters
        self.parser.EntityDeclHandler = self.entity
        body = data.lstrip() if b"\0" not in data[:2] else data
        self.skipped = data.count(b"\n", 0, len(data) - len(body))
        try:
            self.parser.Parse(body, True)
        except expat.ExpatError as error:
            cause = f"this is not well-formed XML ({expat.ErrorString(error.code)})."
            raise builder.error(cause, error.lineno + self.skipped) from None
        except InputError:
            raise
        except (LookupError, ValueError):
            cause = "the XML parser does not know the encoding that is declared here."
            raise builder.error(f"{cause} Save the file as UTF-8.", 1 + self.skipped) from None

    def entity(self, *_: object) -> None:
        raise self.builder.error("XML entity declarations are not read. Save it as plain GraphML.")

    def start(self, name: str, attributes: dict[str, str]) -> None:
        builder, tag = self.builder, name.rpartition(":")[2].lower()
        builder.line = self.parser.CurrentLineNumber + self.skipped
        if not self.open and tag not in ("graphml", "gexf"):
            raise builder.error(f"this XML is {quote(name)}, not GraphML or GEXF.")
        if len(self.open) > _MAX_DEPTH:
            raise builder.error(f"elements are nested more than {_MAX_DEPTH} deep.")
        node, reading = self.open[-1][0] if self.open else None, None
        self.graphs += tag == "graph"
        if self.graphs > 1 or tag == "hyperedge" or (tag == "node" and node is not None):
            raise builder.error("a board is one plain graph, without groups or hyperedges.")
        needed = {"node": ("id",), "edge": ("source", "target")}.get(tag, ())
        if any(key not in attributes for key in needed):
            raise builder.error(f"each {tag} needs its {listing(needed, 'and')}.")
        if tag in ("key", "attribute"):
            title = attributes.get("attr.name") or attributes.get("title", "")
            if self.keys_of_nodes and attributes.get("for", "node") in ("node", "all"):
                self.keys[attributes.get("id", "")] = title.casefold()
        elif tag == "attributes":  # GEXF numbers those of nodes and of edges separately.
            self.keys_of_nodes = attributes.get("class") != "edge"
        elif tag == "node":
            node = self.network.node(attributes["id"], attributes)
        elif tag == "edge":
            self.network.edge(attributes["source"], attributes["target"])
        elif node is not None and tag in ("data", "nodelabel", "attvalue"):
            key = attributes.get("key") or attributes.get("for", "")
            reading = "label" if tag == "nodelabel" else self.keys.get(key, key.casefold())
            node.fields[reading] = attributes.get("value", "")
        self.open.append((node, reading))

    def characters(self, text: str) -> None:
        node, reading = self.open[-1]
        if node is not None and reading:
            node.fields[reading] += text


def read_graphml(source: str | bytes, builder: Builder, name_field: str | None) -> Board:
    """The one graph of a GraphML or GEXF document. In bytes, its own declaration counts."""
    if isinstance(source, bytes) and (declared := _UNKNOWN_TO_EXPAT.match(source)):
        with contextlib.suppress(LookupError, UnicodeError):
            source = source.decode(declared[1].decode())
    if isinstance(source, str):
        document = _Document(source.encode("utf-8", "replace"), "utf-8", builder)
    else:
        document = _Document(source, None, builder)
    return document.network.board(name_field)
