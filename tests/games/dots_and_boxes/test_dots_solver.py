"""Each shortcut of the Dots and Boxes solvers, against the plain search and published values."""

import functools
import random
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from dots_positions import free_lines, greedy_move, played_down

import cgt
from cgt import DotsAndBoxes
from cgt.base.bits import bits
from cgt.engine import runtime
from cgt.games.dots_and_boxes.solver import engines, estimate, search
from cgt.games.dots_and_boxes.solver.endgame import endgame_value
from cgt.games.dots_and_boxes.solver.moves import Judge, Root
from cgt.games.dots_and_boxes.solver.nimstring import Nimstring
from cgt.games.dots_and_boxes.solver.retrograde import Retrograde
from cgt.kinds.scoring.game import lead

# 3x3, 3x5 and 4x4: David Wilson, "Dots-and-Boxes Analysis Results". The others are from a
# backward analysis of every position.
MARGINS = {(1, n): -(n % 2) for n in range(1, 9)} | {
    (2, 2): 2,
    (2, 3): -2,
    (2, 4): 2,
    (2, 5): -2,
    (3, 3): -3,
    (3, 4): 0,
}
SIZES = [(1, 5), (2, 2), (2, 3), (3, 2), (3, 3), (2, 5), (4, 4)]


@pytest.fixture
def driver():
    return runtime.load(engines.KERNEL) or pytest.skip("needs Numba")


@pytest.fixture(params=["python", "compiled"])
def engine(request, monkeypatch):
    """Each search in turn, as the one that `solve` uses."""
    chosen = search.AlphaBeta
    if request.param == "compiled":
        chosen = request.getfixturevalue("driver").CompiledAlphaBeta

    def make(net, horizon=None):
        return (chosen if net.strings else search.AlphaBeta)(net, horizon)

    monkeypatch.setattr(engines, "exact_engine", make)
    monkeypatch.setattr(estimate, "rough_engine", make)
    return chosen


@functools.cache
def plain(position):
    return cgt.solve(position, method="search")


@functools.cache
def line_by_line(board):
    """The mover's gain by the rules alone. It reaches further than the plain search."""

    @functools.cache
    def gain(free):
        def after(line):
            rest = free ^ 1 << line
            closed = board.closed_by(line, ~rest).bit_count()
            return closed + gain(rest) if closed else -gain(rest)

        return max(map(after, bits(free)), default=0)

    return gain


def quiet(size, lines_left, seed):
    root = Root(played_down(size, lines_left, seed))
    return root, root.offer.rest


def ruled(rows, columns, walls):
    """A board with only these lines drawn; `walls` is asked about the two dots of each."""
    position = DotsAndBoxes(rows, columns)
    board = position.board
    return position.play(
        *(n for n, ends in zip(board.names, board.ends, strict=True) if walls(*ends))
    )


@pytest.mark.parametrize("size", [(1, 1), (1, 2), (1, 3), (2, 2)])
def test_the_plain_search_finds_the_known_margins(size):
    assert plain(DotsAndBoxes(*size)).margin == MARGINS[size]


@pytest.mark.parametrize("size", MARGINS)
def test_the_known_margins(size, driver):
    assert cgt.solve(DotsAndBoxes(*size), ask="value").margin == MARGINS[size]


@pytest.mark.slow
@pytest.mark.parametrize(("size", "margin"), [((3, 5), -1), ((4, 4), 0)])
def test_the_largest_published_margins(size, margin):
    assert cgt.solve(DotsAndBoxes(*size), ask="value").margin == margin


def test_margins_and_best_moves_agree_with_the_plain_search(engine):
    for seed in range(100):
        position = played_down(SIZES[seed % 7], 4 + seed % 5, seed, care=seed % 3 / 2)
        fast, slow = cgt.solve(position), plain(position)
        assert (fast.margin, fast.best_moves) == (slow.margin, slow.best_moves), position
        assert cgt.solve(position, ask="result").result == slow.result


@functools.cache
def deeper_positions():
    """Most of them offer the choice of handing boxes back."""
    made = (played_down([(3, 3), (2, 5), (2, 4)][seed % 3], 11, seed, 0.9) for seed in range(150))
    return [p for seed, p in enumerate(made) if seed % 10 == 0 or Root(p).offer.handout][:45]


def test_deeper_positions_agree_with_a_search_of_every_line(engine):
    declined = 0
    for position in deeper_positions():
        gain, mover = line_by_line(position.board), position.turn
        margins = {
            move: lead(after, mover) + gain(free_lines(after)) * (1 if after.turn == mover else -1)
            for move, after in position.options()
        }
        best = max(margins.values())
        solution = cgt.solve(position)
        assert solution.margin == best, position
        assert solution.best_moves == [move for move in margins if margins[move] == best]
        kept = [position.play(move).turn == mover for move in margins]
        declined += any(kept) and any(
            k and margins[m] < best for k, m in zip(kept, margins, strict=True)
        )
    assert declined > 3  # positions in which taking a box is wrong


@pytest.mark.parametrize(
    ("picture", "boxes", "handout"),
    [
        ("+-+/|/+-+", 1, 0),
        ("+-+-+/|/+-+-+", 2, 2),
        ("+-+-+/|   |/+-+-+", 2, 0),
        ("+-+-+-+/|     |/+-+-+-+", 3, 0),
        ("+-+-+-+-+/|       |/+-+-+-+-+", 4, 4),
        ("+-+-+-+/|     |/+-+ +-+/|A| |A|/+-+-+-+", 4, 0),  # a star has no line to decline with
        ("+-+-+-+/|     |/+-+ +-+", 3, 2),
    ],
)
def test_what_can_be_handed_back(picture, boxes, handout):
    assert Root(DotsAndBoxes(picture, turn="A")).offer[:2] == (boxes, handout)


def test_every_quiet_position_of_a_small_board(engine):
    """This meets twins, symmetries, rings on stalks and every bound that the tables keep."""
    root = Root(DotsAndBoxes(2, 3).play("a1-b1", "c1-d1"))
    board, rng = root.board, random.Random(0)
    gain, judge = line_by_line(board), Judge(root, engine(root.net))
    positions = [
        free
        for free in range(board.lines + 1)
        if not free & ~root.free and all((sides & free).bit_count() != 1 for sides in board.sides)
    ]
    for free in rng.sample(positions, len(positions)):
        assert judge.value(free) == gain(free), free


def test_the_two_searches_agree_on_larger_boards(driver):
    """Only the compiled one identifies positions by their shape."""
    for seed, size in enumerate([(3, 4), (4, 4), (5, 5), (4, 6), (6, 6), (7, 7)] * 5):
        lines = 2 * size[0] * size[1] + sum(size)
        root, rest = quiet(size, lines // 2 + 2, seed)
        if 0 < root.net.joint_strings() <= 16:
            searches = search.AlphaBeta(root.net), driver.CompiledAlphaBeta(root.net)
            values = [Judge(root, each).value(rest) for each in searches]
            assert values[0] == values[1], (size, seed)


@pytest.mark.parametrize("size", [(1, 1), (1, 5), (2, 3), (3, 3), (3, 4), (3, 5)])
def test_retrograde_analysis_agrees_with_alpha_beta(size):
    lines = DotsAndBoxes(*size).board.lines.bit_count()
    for seed in range(25):
        position = DotsAndBoxes(*size)
        for _ in range(max(lines - 16, 0) + seed % 4):
            position = position.play(Random(seed).choice(position.moves()))
        root = Root(position)
        swept, searched = Judge(root, Retrograde(root.net)), Judge(root, search.AlphaBeta(root.net))
        for outcome in root.candidates:
            assert swept.value(outcome.offer.rest) == searched.value(outcome.offer.rest), position


def test_positions_with_one_shape_key_are_isomorphic(driver):
    import networkx as nx

    from cgt.engine.jit import kernel
    from cgt.games.dots_and_boxes.solver.kernels.chains import list_chains
    from cgt.games.dots_and_boxes.solver.kernels.shapes import shape_of

    list_chains, shape_of = kernel(list_chains), kernel(shape_of)

    root, seen, matches = Root(DotsAndBoxes(3, 3)), {}, 0
    record, (worker, rows, _) = driver._packed(root.net, None), driver._worker()
    for seed in range(250):
        left = root.net.part(quiet((3, 3), 10 + seed % 6, seed)[1])
        count, joints = list_chains(record, left, rows[0][:0], rows[1])
        key = shape_of(record, worker, left, joints, rows[1][:count])
        graph = nx.Graph()
        for index in bits(left):
            graph.add_edge(*(end or ("ground", index) for end in root.net.strings[index].ends))
        matches += key in seen
        assert nx.is_isomorphic(graph, seen.setdefault(key, graph))
    assert matches > 30


def test_endgames_are_valued_as_a_search_of_every_order_would():
    from cgt.games.dots_and_boxes.solver.harvest import gain
    from cgt.games.dots_and_boxes.solver.net import Cut

    @functools.cache
    def any_order(parts):
        rests = ((part, parts[:i] + parts[i + 1 :]) for i, part in enumerate(parts))
        return max((-gain(p.boxes, p.handout, any_order(rest)) for p, rest in rests), default=0)

    kinds = [Cut(0, n, 2 * (n > 2), True) for n in range(1, 8)]
    kinds += [Cut(0, n, 4, True) for n in (4, 6, 8)]
    rng = random.Random(0)
    for _ in range(200):
        parts = tuple(sorted(rng.choices(kinds, k=rng.randint(0, 7))))
        assert endgame_value(parts) == any_order(parts), parts


def test_a_huge_endgame_is_exact():
    position = ruled(25, 25, lambda start, end: start[0] == end[0])
    solution = cgt.solve(position, ask="value")
    assert solution.margin == -(24 * (25 - 4) + 25)  # control costs 4 in every chain but the last


@pytest.mark.parametrize("strings", [62, 63, 64, 65])
def test_nets_at_the_edge_of_a_word(strings, driver, monkeypatch):
    """Loops of four are two strings each, a corner box is one, and the top row has five."""
    board = DotsAndBoxes(14, 12).board
    free = board.sides[0] & ~board.sides[1] & ~board.sides[12] if strings % 2 == 0 else 0
    for box in (4, 5, 6, 7):  # a chain along the top, with two joints on it
        free |= board.sides[box] & (board.sides[box + 1] | 1 << box if box < 7 else 1 << box)
    for block in range((strings - 5) // 2):
        row, column = 2 + block // 6 * 2, block % 6 * 2
        for start in ((row, column + 1), (row + 1, column + 1)):
            free |= 1 << board.index[start, (start[0] + 1, start[1])]
        for start in ((row + 1, column), (row + 1, column + 1)):
            free |= 1 << board.index[start, (start[0], start[1] + 1)]
    position = DotsAndBoxes(14, 12).play(*(board.names[n] for n in bits(board.lines & ~free)))
    root = Root(position)
    assert len(root.net.strings) == strings
    monkeypatch.setattr(engines, "_MAX_JOINT_STRINGS_IN_PYTHON", 0)
    assert isinstance(engines.exact_engine(root.net), driver.CompiledAlphaBeta) == (strings < 64)
    expected = Judge(root, search.AlphaBeta(root.net)).value(free)
    assert cgt.solve(position, ask="value").margin == lead(position, position.turn) + expected


def test_late_positions_of_large_boards_are_proved():
    for seed, (size, left) in enumerate([((6, 6), 36), ((8, 8), 56), ((10, 10), 80)]):
        position = played_down(size, left, seed)
        solution = cgt.solve(position)
        after = position.play(solution.best_moves[0])
        reply = cgt.solve(after, ask="value").margin
        assert solution.certainty == "proved"
        assert solution.margin == (reply if after.turn == position.turn else -reply)


def test_full_tables_lose_time_but_not_truth(driver, monkeypatch):
    monkeypatch.setattr(driver, "_FIRST_WORDS", 1 << 12)
    monkeypatch.setattr("cgt.engine.transpositions.spare_memory", lambda: 0)
    assert cgt.solve(DotsAndBoxes(3, 3), ask="value").margin == -3


@pytest.mark.parametrize("threads", [1, 4])
def test_tables_grow_and_threads_share_them(threads, driver, monkeypatch):
    expected = cgt.solve(DotsAndBoxes(2, 4))
    monkeypatch.setenv("CGT_THREADS", str(threads))
    monkeypatch.setattr(driver, "_FIRST_WORDS", 64)
    monkeypatch.setattr(driver, "_NODES_BEFORE_THREADS", 10)
    assert cgt.solve(DotsAndBoxes(2, 4)) == expected
    assert cgt.solve(DotsAndBoxes(3, 4), ask="value").margin == 0


def test_calls_from_several_threads(driver):
    sizes = [(3, 3), (2, 4), (2, 5), (3, 3)]
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda size: cgt.solve(DotsAndBoxes(*size), ask="value").margin, sizes)
    assert list(found) == [MARGINS[size] for size in sizes]


def test_a_time_limit_leaves_the_margin_unknown_and_the_next_call_right(driver):
    solution = cgt.solve(DotsAndBoxes(5, 5), ask="value", time_limit=0.1)
    assert (solution.result, solution.margin, solution.stopped) == ("unknown", None, "time")
    assert cgt.solve(DotsAndBoxes(3, 3), ask="value").margin == -3


def test_a_limit_keeps_the_margin_and_the_moves_proved_so_far(monkeypatch):
    def cut_short(judge, least, whole=Judge.lines_reaching):
        yield next(whole(judge, least))
        raise cgt.LimitReached("time")

    expected = cgt.solve(DotsAndBoxes(2, 2))
    monkeypatch.setattr(Judge, "lines_reaching", cut_short)
    solution = cgt.solve(DotsAndBoxes(2, 2))
    assert (solution.margin, solution.more_moves, len(solution.best_moves)) == (2, True, 1)
    assert solution.best_moves[0] in expected.best_moves
    assert "before the other moves were all checked" in str(solution)


def test_without_numba_a_classroom_board_still_solves(monkeypatch):
    monkeypatch.setitem(runtime._loaded, engines.KERNEL, None)
    assert cgt.solve(DotsAndBoxes(2, 4), ask="value").margin == 2


@pytest.mark.parametrize("size", [(5, 5), (9, 9)])
def test_a_position_out_of_reach_gets_an_estimate_that_says_so(size):
    solution = cgt.solve(DotsAndBoxes(*size))
    assert (solution.certainty, solution.result, solution.margin) == ("estimated", "unknown", None)
    assert solution.stopped is None
    assert "not proved" in str(solution)
    assert solution.best_moves[0] in solution.position.moves()


def test_the_estimate_double_deals(engine, monkeypatch):
    monkeypatch.setattr(engines, "exact_seconds", lambda net: float("inf"))
    position = ruled(4, 5, lambda start, end: start[0] == end[0])
    position = position.play("a1-a2", "b1-b2", "c1-c2", "d1-d2")
    solution = cgt.solve(position)
    assert (solution.certainty, solution.best_moves) == ("estimated", ["f1-f2"])
    assert "double-dealing" in solution.explain(detail=True)


def test_the_estimate_alone_beats_a_greedy_player(engine, monkeypatch):
    monkeypatch.setattr(engines, "exact_seconds", lambda net: float("inf"))
    total = 0
    for seed in range(6):
        position, rng, worker = played_down((5, 5), 33, seed), random.Random(seed), seed % 2
        while not position.is_over:
            mine = position.turn == worker
            move = cgt.solve(position).best_moves[0] if mine else greedy_move(position, rng)
            position = position.play(move)
        total += lead(position, worker)
    assert total > 6 * 4


def test_nimstring_values_agree_with_the_rules_of_nimstring():
    """The value is the Nim heap that, played beside the position, makes it a loss."""
    for seed in range(30):
        root, rest = quiet(SIZES[1 + seed % 6], 10, seed)

        @functools.cache
        def wins(free, heap, board=root.board):
            for line in bits(free):
                after = free ^ 1 << line
                if wins(after, heap) == bool(board.closed_by(line, ~after)):
                    return True
            return any(not wins(free, smaller) for smaller in range(heap))

        assert not wins(rest, Nimstring(root.net).value(root.net.whole))
