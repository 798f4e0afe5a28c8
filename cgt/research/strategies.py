"""Whole strategies: finding one, and checking one that somebody thought of."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import islice, pairwise
from typing import Any

from cgt.base.errors import InputError, LimitReached
from cgt.base.limits import checkpoint, limits
from cgt.base.words import count, listing, printable
from cgt.model.cache import Cache, Scratch
from cgt.model.game import Game, Move, player_index
from cgt.model.kinds import kind_of
from cgt.model.solution import Solution
from cgt.model.subclasses import require_whole_equality
from cgt.reasons.players import named
from cgt.solving import checked_position, solve

Turn = tuple[Game, bool]  # a position, and whether the strategy's player moves in it


def keeps_turn(before: Game, after: Game) -> bool:
    """Whether a move earned another."""
    return kind_of(before).moves_again(before, after)


def _proved(position: Game, misere: bool, cache: Cache) -> Solution:
    if kind_of(checked_position(position)).is_hidden:
        raise InputError("No strategy is sure to win a game with hidden ships. Try cgt.simulate.")
    solution = solve(position, ask="result,moves", misere=misere, cache=cache)
    if solution.stopped or solution.certainty != "proved":
        raise LimitReached(solution.stopped or "time")
    return solution


def strategy(
    position: Game, *, misere: bool = False, time_limit: float | None = None
) -> dict[Game, Move]:
    """A best move for every position that the winner can meet, whatever the loser does.

    If the player to move is losing, this is the other player's strategy. In a drawn game it
    keeps the draw for the player to move. Raises `LimitReached` at a limit.

    >>> import cgt
    >>> cgt.strategy(cgt.Pompoms(3, 4))
    {Pompoms(3, 4): 1+3, Pompoms(1, 2): 1+1}
    """
    cache, plan = Scratch(), {}
    with limits(time_limit):
        queue = [(position, _proved(position, misere, cache).result != "loss")]
        seen = set(queue)
        while queue:
            here, ours = queue.pop()
            if ours and not here.is_over:
                plan[here] = (_proved(here, misere, cache).best_moves or [])[0]
            for _, after in [here.read(plan[here])] if ours and here in plan else here.options():
                checkpoint()
                require_whole_equality(after)
                turn = (after, ours == keeps_turn(here, after))
                if turn not in seen:
                    seen.add(turn)
                    queue.append(turn)
    return plan


@dataclass(frozen=True, repr=False)
class StrategyCheck:
    """What `check_strategy` found. It is true if the strategy was proved to work."""

    works: bool | None
    """None if a limit came first."""
    moves: list[Move]
    """A shortest game in which the strategy fails, or one that ends in a cycle; or else empty."""
    message: str

    def __bool__(self) -> bool:
        return self.works is True

    def __repr__(self) -> str:
        return printable(self.message)


def check_strategy(
    position: Game,
    rule: Callable[[Any], Any] | Mapping[Any, Move],
    *,
    player: str | None = None,
    draw_is_enough: bool = False,
    misere: bool = False,
    time_limit: float | None = None,
) -> StrategyCheck:
    """Prove that a rule wins against every reply, or find a shortest game in which it fails.

    The rule is a function of a position, or a mapping. It gives a move, or a list of moves any
    of which may be played. A rule that gives True or False says instead which positions are
    good to leave, and every move to such a position is tried. `player` follows the rule; by
    default that is the player to move. Endless play is a draw.

    >>> import cgt
    >>> cgt.check_strategy(cgt.Pompoms(9, 10), lambda p: p.a % 2 == 1 and p.b % 2 == 1)
    The strategy wins against every reply. Proved by trying all ... positions that can come up.
    >>> cgt.check_strategy(cgt.Pompoms(1, 6), lambda p: p.moves()[-1]).works
    True
    >>> cgt.check_strategy(cgt.Pompoms(1, 4), lambda p: p.moves()[-1]).moves
    [2+2, 1+1]
    """
    if kind_of(checked_position(position)).is_hidden:
        _proved(position, misere, Scratch())
    first = player is None or player_index(position.players, player) == position.mover
    choose = rule.get if isinstance(rule, Mapping) else rule
    came_from: dict[Turn, tuple[Turn, Move] | None] = {(position, first): None}
    queue = deque(came_from)
    numbers = {(position, first): 0}
    leads_to: defaultdict[int, list[int]] = defaultdict(list)
    try:
        with limits(time_limit):
            while queue:
                turn = here, ours = queue.popleft()
                try:
                    if here.is_over:
                        _judge_end(here, ours, draw_is_enough, misere)
                        continue
                    options = _chosen(here, choose) if ours else here.options()
                except _Fails as failure:
                    return _failed(turn, came_from, str(failure), position, first)
                for move, after in options:
                    checkpoint()
                    require_whole_equality(after)
                    following = (after, ours == keeps_turn(here, after))
                    if following not in came_from:
                        came_from[following] = turn, move
                        queue.append(following)
                    leads_to[numbers[turn]].append(numbers.setdefault(following, len(numbers)))
            if not draw_is_enough and (cycle := _cycle(leads_to, list(numbers))):
                return _circles(cycle, came_from, position, first)
    except LimitReached as error:
        checked = count(len(came_from) - len(queue), "position")
        return StrategyCheck(None, [], f"Unknown. {error} It held in the first {checked}.")
    claim = "never loses" if draw_is_enough else "wins against every reply"
    tried = count(len(came_from), "position")
    return StrategyCheck(
        True, [], f"The strategy {claim}. Proved by trying all {tried} that can come up."
    )


def _cycle(leads_to: Mapping[int, list[int]], turns: list[Turn]) -> list[Turn]:
    """Turns of which each leads to the next, and the last is the first; none if play must end."""
    try:
        TopologicalSorter(leads_to).prepare()
    except CycleError as error:
        return [turns[number] for number in reversed(error.args[1])]
    return []


def _circles(
    cycle: list[Turn], came_from: Mapping[Turn, tuple[Turn, Move] | None], start: Game, first: bool
) -> StrategyCheck:
    loop = [
        next(
            move
            for move, option in here.options()
            if (option, ours == keeps_turn(here, option)) == there
        )
        for (here, ours), there in pairwise(cycle)
    ]
    lead_in = [move for _, move in _steps_to(cycle[0], came_from)]
    who = named(start.players[start.mover if first else 1 - start.mover])
    when = f"After {listing(lead_in, 'and', most=len(lead_in))}" if lead_in else "From the start"
    message = (
        f"The strategy fails for {who}: endless play is only a draw. {when}, the moves "
        f"{listing(loop, 'and', most=len(loop))} can be repeated for ever."
    )
    return StrategyCheck(False, lead_in + loop, message)


class _Fails(Exception):
    """Says how the strategy failed at one position."""


def _judge_end(end: Game, ours: bool, draw_is_enough: bool, misere: bool) -> None:
    result = solve(end, ask="result", misere=misere).result
    if result == "draw" and not draw_is_enough:
        raise _Fails("the game is only a draw")
    if result == ("loss" if ours else "win"):
        raise _Fails("it has lost")


def _chosen(position: Game, rule: Callable[[Any], Any]) -> list[tuple[Move, Game]]:
    """The moves that the rule allows."""
    said = rule(position)
    if type(said).__name__ in ("bool", "bool_") or _is_truth(said, position):
        options = [(move, after) for move, after in position.options() if rule(after)]
        if not options:
            raise _Fails("no move leaves a position that the rule calls good")
        return options
    moves = [] if said is None else list(said) if isinstance(said, list | set) else [said]
    if not moves:
        raise _Fails("the rule gives no move")
    try:
        return [position.read(move) for move in moves]
    except InputError as error:
        raise _Fails(f"the rule gives a move that cannot be played. {error}".rstrip(".")) from None


def _is_truth(said: object, position: Game) -> bool:
    """Whether a 0 or a 1, as from `a % 2`, can only mean False or True."""
    if type(said) is not int or said not in (0, 1):
        return False
    return not any(str(move).isdecimal() for move, _ in islice(position.options(), 100))


def _steps_to(
    turn: Turn, came_from: Mapping[Turn, tuple[Turn, Move] | None]
) -> list[tuple[bool, Move]]:
    """The moves from the start, each with whether the strategy's player makes it."""
    steps = []
    while link := came_from[turn]:
        turn, move = link
        steps.append((turn[1], move))
    return steps[::-1]


def _failed(
    end: Turn,
    came_from: Mapping[Turn, tuple[Turn, Move] | None],
    how: str,
    start: Game,
    first: bool,
) -> StrategyCheck:
    steps = _steps_to(end, came_from)
    who = named(start.players[start.mover if first else 1 - start.mover])
    story = listing(
        (f"{'it plays' if ours else 'the opponent plays'} {move}" for ours, move in steps),
        "and",
        most=len(steps),
    )
    game = f"In a shortest game that shows it, {story}.\nThen at" if steps else "At the start,"
    message = f"The strategy fails for {who}. {game} {end[0]}, {how}."
    return StrategyCheck(False, [move for _, move in steps], message)
