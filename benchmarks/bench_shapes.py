"""Triangle avoidance, as its plain rule on edges, beside a script on `functools.cache`."""

from __future__ import annotations

from functools import cache, partial
from time import perf_counter

from harness import UNLESS_LONG, Figure, Row

MOST_SECONDS = 60


def script(size: int):
    """A search that sorts the vertices by their degrees, and then by their neighbours' degrees."""
    vertices = range(size)

    def relabelled(graph):
        degrees = [near.bit_count() for near in graph]

        def rank(v):
            return degrees[v], sorted(degrees[u] for u in vertices if (graph[v] >> u) & 1)

        order = sorted(vertices, key=rank)
        return tuple(sum(1 << i for i, u in enumerate(order) if (graph[v] >> u) & 1) for v in order)

    def work():
        @cache
        def wins(graph):
            for v in vertices:
                for u in range(v):
                    if not (graph[v] >> u) & 1 and not graph[v] & graph[u]:
                        after = list(graph)
                        after[v] |= 1 << u
                        after[u] |= 1 << v
                        if not wins(relabelled(after)):
                            return True
            return False

        return "win" if wins((0,) * size) else "loss"

    return work


def ours(size: int):
    """The rule is compiled beforehand, on a board whose sets of edges are as wide."""
    import cgt
    from cgt.rulesets.solver import BoardSolver, Term

    cgt.solve(cgt.TriangleAvoidance(4), ask="result")  # so that no import is timed
    start = cgt.TriangleAvoidance(size)
    BoardSolver([Term(start.rule, start.cells.only(0))]).wins(0)
    return lambda: cgt.solve(start, ask="result").result


def twelve_vertices() -> tuple[str, bool]:
    work, start = ours(12), perf_counter()
    result, seconds = work(), perf_counter() - start
    return f"{result} in {seconds:.0f} s", result == "win" and seconds <= MOST_SECONDS


def rows() -> list[Row | Figure]:
    return [
        *(
            Row(
                f"Triangle avoidance on {size} vertices",
                partial(ours, size),
                partial(script, size),
                "a script",
                target=target,
                expect=result,
                skip=skip,
            )
            # On 10 vertices the script takes under 5 s, so the target is set on 11.
            for size, result, target, skip in [(10, "win", None, ""), (11, "loss", 50, UNLESS_LONG)]
        ),
        Figure("Triangle avoidance on 12 vertices, within a minute", twelve_vertices),
    ]
