"""Small game graphs in layers, coloured by who wins."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise
from time import monotonic
from typing import Any

from cgt.base.errors import InputError, TooLarge
from cgt.base.words import count, listing
from cgt.model.cache import Scratch
from cgt.model.functions import FunctionPosition
from cgt.model.game import Game, Move
from cgt.model.graph_games import Arena, OnGraph, PartizanToken, Token
from cgt.model.kinds import kind_of
from cgt.model.partizan import PartizanGame
from cgt.model.solution import Solution
from cgt.model.sums import PartizanSum, Sum, ValueGame
from cgt.pictures import svg
from cgt.pictures.layers import arrange
from cgt.pictures.lettering import brief, width_of
from cgt.pictures.sketch import Sketch
from cgt.pictures.style import COLOURS, GREEN, INK, MINT, MIST, SOFT, TINTS, WHITE
from cgt.pictures.svg import Attribute, Point
from cgt.pictures.view import View, has_picture, pictures_of
from cgt.solving import solve

MOST_POSITIONS = 150
MOST_MOVES = 600
_SECONDS = 20
_THUMBNAIL = 72
_LOOP = 22  # the room beside a node for a move to itself
_APART = 4  # half the gap between a move and the one that undoes it
_PALE = "#8b96a1"

Look = tuple[str, str, float, float, str | None]  # fill, edge, its width, rounding and dashes

_LOSS: Look = (MINT, GREEN, 3, 15, None)
_WIN: Look = (WHITE, SOFT, 1.2, 2, None)
_WINNERS: tuple[Look, Look] = (
    (TINTS[0], COLOURS[0], 3, 15, None),
    (TINTS[1], COLOURS[1], 1.5, 0, None),
)
_OTHERS: dict[str, Look] = {
    "draw": (MIST, SOFT, 1.5, 6, "5 4"),
    "unknown": (WHITE, SOFT, 1.5, 6, "1 4"),
}


def graph_sketch(graph: Any) -> tuple[Sketch, str]:
    """The drawing of a graph from `game_graph` or of any digraph as a game, and its heading."""
    graph = _of_positions(graph)
    positions, levels = _in_layers(graph)
    number = {position: index for index, position in enumerate(positions)}
    cache, end = Scratch(), monotonic() + _SECONDS
    solutions = [
        solve(
            position,
            ask="result,moves" if position.loopy else "result",
            cache=cache,
            time_limit=max(end - monotonic(), 0.01),
        )
        for position in positions
    ]
    meanings = [_meaning(solution) for solution in solutions]
    faces = [_face(position) for position in positions]
    edges = {(number[a], number[b]): move for a, b, move in graph.edges(data="move")}
    downwards = dict.fromkeys((min(edge), max(edge)) for edge in edges if edge[0] != edge[1])
    widths = [face.width + (14 if face.height > 50 else 30) for face in faces]
    loops = [a for a, b in edges if a == b]
    for a in loops:
        widths[a] += 2 * _LOOP
    xs, bends = arrange(levels, widths, downwards)
    high = max(face.height for face in faces)
    pitch = high + min(
        30 + 2 * max(Counter(levels[a] for a, _ in downwards).values(), default=0), 90
    )
    reach = [(x - f.width / 2, x + f.width / 2) for x, f in zip(xs, faces, strict=True)]
    spots = [x for pair in (*reach, *bends.values()) for x in pair]
    spots += [reach[a][1] + _LOOP for a in loops]
    sketch = Sketch(max(spots) - min(spots), max(levels) * pitch + high, left=min(spots))
    sketch.top = -high / 2

    arrows: tuple[list[list[Point]], list[list[Point]]] = ([], [])
    for (a, b), through in bends.items():
        first, last = (through[0], through[-1]) if through else (xs[b], xs[a])
        points = [(_port(xs[a], first, faces[a]), levels[a] * pitch + faces[a].height / 2)]
        for level, x in enumerate(through, levels[a] + 1):
            points += [(x, level * pitch - high / 3), (x, level * pitch + high / 3)]
        points.append((_port(xs[b], last, faces[b]), levels[b] * pitch - faces[b].height / 2 - 2))
        apart = _APART if (a, b) in edges and (b, a) in edges else 0
        for (start, goal), route, shift in (
            ((a, b), points, -apart),
            ((b, a), points[::-1], apart),
        ):
            if (start, goal) in edges:
                wins = _wins(solutions[start], edges[start, goal], solutions[goal])
                arrows[wins].append([(x + shift, y) for x, y in route])
    for a in loops:
        x, y = reach[a][1], levels[a] * pitch
        out = x + 1.3 * _LOOP
        arrows[False].append([(x, y - 7), (out, y - 14), (out, y + 14), (x + 1, y + 7)])
    sketch.add(_arrows(arrows[False], _PALE, 1), _arrows(arrows[True], INK, 2.2))
    for x, level, face, (words, look) in zip(xs, levels, faces, meanings, strict=True):
        corner = x - face.width / 2, level * pitch - face.height / 2
        sketch.add(_frame(*corner, face.width, face.height, look))
        sketch.place(face, *corner)
        sketch.key[words] = _frame(-9, -7, 18, 14, look)
    if arrows[True]:
        sketch.key["winning move"] = _arrows([[(-8, 0), (9, 0)]], INK, 2.2)

    tally = Counter(words for words, _ in meanings)
    sketch.description = (
        f"{count(len(positions), 'position')} and {count(len(edges), 'move')}; "
        f"{listing((f'{words} in {n}' for words, n in tally.items()), 'and')}."
    )
    return sketch, f"The game graph of {graph.name or graph.graph.get('start', positions[0])}"


def _of_positions(graph: Any) -> Any:
    """The graph itself if its nodes are positions. Otherwise that of a token on each node."""
    import networkx

    if not graph:
        raise InputError("A graph needs a node to be drawn, and this one is empty.")
    if len(graph) > MOST_POSITIONS or graph.number_of_edges() > MOST_MOVES:
        raise TooLarge(
            f"This graph has {len(graph):,} positions and {graph.number_of_edges():,} moves. A "
            f"picture holds {MOST_POSITIONS} and {MOST_MOVES}. Start from a smaller position."
        )
    if all(isinstance(node, Game) for node in graph):
        return graph
    arena = Arena(graph)
    tokens: list[Game] = [Token(arena, node) for node in graph]
    if arena.is_partizan:
        tokens = [PartizanToken(arena, node, turn) for node in graph for turn in (0, 1)]
    played = networkx.DiGraph(name=f"the {arena.name}" if not graph.name else arena.name)
    played.add_nodes_from(tokens)
    played.add_edges_from((a, b, {"move": move}) for a in tokens for move, b in a.options())
    return _of_positions(played)


def _in_layers(graph: Any) -> tuple[list[Game], list[int]]:
    """The positions from the top down, and for each the length of the longest way to it.

    Within a strong component, a move to a position that was listed earlier points upwards.
    """
    import networkx

    downwards = graph
    if not networkx.is_directed_acyclic_graph(graph):
        component = networkx.condensation(graph).graph["mapping"]
        order = {position: index for index, position in enumerate(graph)}
        downwards = networkx.empty_graph(graph, networkx.DiGraph)
        for a, b in graph.edges:
            back = component[a] == component[b] and order[b] < order[a]
            if a != b:
                downwards.add_edge(*((b, a) if back else (a, b)))
    layers = networkx.topological_generations(downwards)
    level = {position: depth for depth, layer in enumerate(layers) for position in layer}
    return list(level), list(level.values())


def _meaning(solution: Solution) -> tuple[str, Look]:
    position, result = solution.position, solution.result
    if result == "total":
        return "nobody wins: the game is for a total", _OTHERS["draw"]
    if result in _OTHERS:
        return result, _OTHERS[result]
    if not kind_of(position).has_sides:
        words, look = ("wins", _WIN) if result == "win" else ("loses", _LOSS)
        return f"the player to move {words}", look
    winner = position.mover ^ (result == "loss")
    return f"{position.players[winner]} wins", _WINNERS[winner]


def _wins(before: Solution, move: Move, after: Solution) -> bool:
    """Whether a move keeps a win; in a loopy game, whether it also makes progress."""
    position = before.position
    if position.loopy:
        return before.result == "win" and move in (before.best_moves or ())
    again = kind_of(position).moves_again(position, after.position)
    return before.result == "win" and after.result == ("win" if again else "loss")


def _short_name(position: Game) -> str | None:
    """A few characters that tell the positions of one game apart; None if a board must."""
    if label := pictures_of(position).label:
        return label(position)
    match position:
        case Sum() | PartizanSum():
            names = [name for part in position.parts if (name := _short_name(part))]
            return " | ".join(names) if len(names) == len(position.parts) else None
        case OnGraph():
            return str(position.node)
        case ValueGame():
            return str(position)
        case FunctionPosition():
            return re.sub(r"^\((.*?),?\)$", r"\1", repr(position.state))
    return None if has_picture(position) else str(position)


def _face(position: Game) -> Sketch:
    """What stands inside a node: a name or a small board, and whose turn it is if that matters."""
    if (name := _short_name(position)) is not None:
        name = brief(name, 30)
        face = Sketch(max(width_of(name) + 18, 34), 30)
        face.add(svg.text(face.width / 2, 15, name))
    else:
        board = View(position, working=False, thumbnail=True).sketch()
        scale = min(_THUMBNAIL / board.height, 1.6 * _THUMBNAIL / board.width, 0.45)
        face = Sketch(max(board.width * scale + 18, 44), board.height * scale + 18)
        face.place(board, (face.width - board.width * scale) / 2, 9, scale)
        face.key.clear()
    if not kind_of(position).has_sides:
        return face
    turn = brief(position.to_move.removesuffix(" player"), 12)
    turn = (
        "over" if position.is_over and not isinstance(position, PartizanGame) else f"{turn} to move"
    )
    whole = Sketch(max(face.width, width_of(turn, 11) + 12), face.height + 12)
    whole.place(face, (whole.width - face.width) / 2, 0)
    whole.add(svg.text(whole.width / 2, face.height + 1, turn, 11))
    return whole


def _frame(x: float, y: float, width: float, height: float, look: Look) -> str:
    fill, edge, thick, rounding, dashes = look
    line: dict[str, Attribute] = {"stroke": edge, "stroke_width": thick, "stroke_dasharray": dashes}
    return svg.rect(x, y, width, height, rx=min(rounding, height / 2), fill=fill, **line)


def _port(x: float, towards: float, face: Sketch) -> float:
    """Edges meet a node a little to the side from which they come."""
    room = max(face.width / 2 - 10, 6)
    return x + room * (towards - x) / (abs(towards - x) + 60)


def _arrows(routes: list[list[Point]], colour: str, width: float) -> str:
    lines, heads = [], []
    for points in routes:
        (x0, y0), (x1, y1) = points[-2:]
        length = abs(complex(x1 - x0, y1 - y0)) or 1
        dx, dy = (x1 - x0) / length * (6 + width), (y1 - y0) / length * (6 + width)
        wings = [(x1 - dx + side * dy * 0.4, y1 - dy - side * dx * 0.4) for side in (1, -1)]
        heads.append(svg.polygon((x1, y1), *wings))
        lines.append(_curve([*points[:-1], (x1 - dx, y1 - dy)]))
    return svg.stroke(lines, colour, width) + svg.path(heads, fill=colour)


def _curve(points: list[Point]) -> str:
    """A line from the first point to the last, rounded off at those between."""
    if len(points) == 2:
        return svg.through(*points)
    ends = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(points[1:-1])]
    pairs = zip(points[1:-1], [*ends, points[-1]], strict=True)
    steps = " ".join(f"{a[0]:.0f} {a[1]:.0f} {b[0]:.0f} {b[1]:.0f}" for a, b in pairs)
    return f"{svg.through(points[0])}Q{steps}"
