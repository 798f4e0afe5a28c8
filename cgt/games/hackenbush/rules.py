"""The rules of Hackenbush."""

from collections.abc import Hashable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any

from cgt.games.hackenbush.drawings import GROUND, Drawing, drawing_of
from cgt.model.calls import Call
from cgt.model.diagrams import Diagram
from cgt.model.game import player_index
from cgt.model.partizan import LEFT, PartizanGame


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Hackenbush(PartizanGame):
    """Stalks from the ground up, a file of rows `from,to,colour`, or a list of such `edges`.

    Blue is Left. `cut` names the edges that are gone.

    >>> import cgt
    >>> cgt.solve(cgt.Hackenbush("BRB")).value
    3/4
    >>> cgt.solve(cgt.Hackenbush([("ground", "a", "blue"), ("a", "b", "red")])).value
    1/2
    """

    drawing: Drawing
    standing: frozenset[str]
    turn: int
    players = ("Blue", "Red")

    def __init__(self, *source: Any, edges: Any = None, cut: Iterable[str] = (), turn: Any = LEFT):
        drawing = drawing_of(source, edges)
        self._set(drawing, drawing.without(cut), player_index(self.players, turn))

    def _set(self, drawing: Drawing, standing: frozenset[str], turn: int) -> "Hackenbush":
        for name, given in (("drawing", drawing), ("standing", standing), ("turn", turn)):
            object.__setattr__(self, name, given)
        return self

    def _with(self, standing: frozenset[str], turn: int) -> "Hackenbush":
        return copy(self)._set(self.drawing, standing, turn)

    def options_for(self, side: int) -> Iterator[tuple[str, "Hackenbush"]]:
        for name, edge in self.drawing.edges.items():
            if name in self.standing and edge.colour in (self.players[side].lower(), "green"):
                yield name, self._with(self.drawing.grounded(self.standing - {name}), 1 - side)

    def with_turn(self, player: str | int) -> "Hackenbush":
        return self._with(self.standing, player_index(self.players, player, ("Left", "Right")))

    def components(self) -> Iterator["Hackenbush"]:
        return (self._with(plant, LEFT) for plant in self.drawing.plants(self.standing))

    def key(self) -> Hashable:
        return self.drawing, self.standing

    def _picture_(self) -> Diagram:
        edges = self.drawing.edges
        lines = [(*e[:2], e.colour if name in self.standing else None) for name, e in edges.items()]
        clicks = {("edge", index): name for index, name in enumerate(edges)}
        return Diagram.graph(lines, ground=GROUND, clicks=clicks)

    def _call_(self) -> Call:
        drawing = self.drawing
        cut = [name for name in drawing.edges if name not in self.standing]
        edges = [] if drawing.stalks else [tuple(edge) for edge in drawing.edges.values()]
        options = {"edges": edges, "cut": cut, "turn": self.turn}
        return Call(*drawing.stalks, **{name: given for name, given in options.items() if given})

    def __str__(self) -> str:
        return f"Hackenbush {self.drawing.words(self.standing)}"
