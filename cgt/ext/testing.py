"""The contract tests: what every game must do. cgt runs them on its own games.

They need no test framework. With pytest, a package tests its game like this:

    @pytest.mark.parametrize("contract", CONTRACTS)
    def test_contract(contract):
        contract("my-game")

Each contract takes a game or its name, and raises `AssertionError` with the position that breaks
it. The positions come from random play, starting from each of the entry's `samples`.
"""

from __future__ import annotations

import contextlib
import functools
import io
import json
import pickle
import re
import shlex
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import Any

import cgt
from cgt.cli.arguments import position_in, usual_words
from cgt.cli.main import main
from cgt.kinds.scoring.game import lead
from cgt.model.catalogue import listed_entry
from cgt.model.entry import Entry, bare_entry, entry_of
from cgt.model.game import Game
from cgt.model.solution import Solution
from cgt.playing.position_data import from_data, to_data
from cgt.reasons.answer import argument
from cgt.reasons.arguments import Argument
from cgt.research.strategies import keeps_turn

__all__ = ["CONTRACTS", "check"]

Contract = Callable[[Any], None]
CONTRACTS: list[Contract] = []
"""Every contract, as a function of a game or of its name."""

_LONGEST_GAME = 200
_MOST_POSITIONS_FOR_A_STRATEGY = 3000
_WORTH = {"win": 1, "draw": 0, "loss": -1}
_LEFT_OVER = re.compile(r"\bNone\b|\bWINNER\b|\bLOSER\b| at 0x|\{[a-z_]\w+\}")


def check(game: Any) -> None:
    """Run every contract on a game, given as itself or by its name.

    >>> check("euclid")
    """
    for contract in CONTRACTS:
        contract(game)


def _contract(test: Callable[[Entry[Any]], None]) -> Contract:
    @functools.wraps(test)
    def contract(game: Any) -> None:
        if isinstance(game, str):
            game = cgt.catalogue(game)
        test(game if isinstance(game, Entry) else entry_of(game) or bare_entry(game))

    CONTRACTS.append(contract)
    return contract


def _require(holds: object, position: object, fault: str) -> None:
    if not holds:
        raise AssertionError(f"{position!r}: {fault}")


def _games(entry: Entry[Any], seed: int = 0) -> Iterator[list[Game]]:
    """One random game from each sample, as its positions."""
    for words in entry.samples or [usual_words(entry)]:
        chance, line = Random(seed), [position_in(entry, words)]
        while len(line) < _LONGEST_GAME and (options := list(line[-1].options())):
            line.append(chance.choice(options)[1])
        yield line


def _positions(entry: Entry[Any], seed: int = 0) -> Iterator[Game]:
    return (position for line in _games(entry, seed) for position in line)


@_contract
def positions_hash_pickle_and_rebuild_from_their_repr(entry: Entry[Any]) -> None:
    """A copy of a position is equal to it, and has the same hash."""
    for position in _positions(entry):
        copies = {"pickle": pickle.loads(pickle.dumps(position))}
        if type(position) is entry.position_class:
            names = {entry.game.__name__: entry.game, "board": cgt.board}
            copies["repr"] = eval(repr(position), names)
        for way, copy in copies.items():
            is_same = copy == position and hash(copy) == hash(position)
            _require(is_same, position, f"its {way} gives another position, {copy!r}")


@_contract
def moves_round_trip_as_text(entry: Entry[Any]) -> None:
    """Each move has a text of its own, which plays it whatever its case and the spaces round it."""
    for position in _positions(entry):
        options = list(position.options())
        _require(position.is_over == (not options), position, "is_over disagrees with its options")
        texts = [str(move).casefold() for move, _ in options]
        _require(len(set(texts)) == len(texts), position, "two of its moves have the same text")
        for move, option in options:
            played = position.play(move), position.play(f"  {str(move).swapcase()} ")
            _require(played == (option, option), position, f"playing {move} gives {played}")


@_contract
def nonsense_and_moves_after_the_end_are_refused(entry: Entry[Any]) -> None:
    """Text that is no move raises `InputError`, and so does any move once the game is over."""
    for start, *_, end in (line for line in _games(entry) if len(line) > 1):
        late = [(end, start.moves()[0])] if end.is_over else []
        for position, move in [(start, "qqq???"), *late]:
            with contextlib.suppress(cgt.InputError):
                position.play(move)
                _require(False, position, f"it takes {move} as a move")


@_contract
def fast_methods_agree_with_the_plain_search(entry: Entry[Any]) -> None:
    """The formula, the solver and any claims give the answers that the rules alone give."""
    cache = cgt.Cache()
    for position in _positions(entry, seed=1):
        if isinstance(position, cgt.HiddenGame):
            return
        for misere in (False,) if isinstance(position, cgt.ScoringGame) else (False, True):
            asked: dict[str, Any] = {"ask": "result,moves,value", "misere": misere}
            fast = cgt.solve(position, **asked).to_dict()
            plain = cgt.solve(position, **asked, method="search", cache=cache).to_dict()
            for answer in (fast, plain):
                answer["best_moves"].sort()
            for key in fast.keys() - {"method", "assumes"}:
                fault = f"its {key} is {fast[key]}, but the plain search finds {plain[key]}"
                _require(fast[key] == plain[key], position, f"with misere={misere}, {fault}")


@_contract
def reasons_are_sentences_that_fit_the_answer(entry: Entry[Any]) -> None:
    """A reason is in whole sentences, and differs between a win and a loss.

    The move that it opens with is a best move. If it has a strategy, that is played against every
    reply, and must keep the result.
    """
    results: dict[str, str] = {}
    for position in _positions(entry, seed=2):
        solution = cgt.solve(position)
        _require(solution.certainty == "proved" and solution.method, position, "it is not proved")
        text, found = str(solution.explain()), argument(solution)
        in_sentences = re.search(r"\w \w.*[.!?]", text, re.DOTALL) and not text[0].islower()
        _require(in_sentences, position, f"its reason is not in sentences: {text!r}")
        _require(not _LEFT_OVER.search(str(solution)), position, f"its answer reads: {solution}")
        is_consistent = results.setdefault(text, solution.result) == solution.result
        fault = f"one reason is given for a {results[text]} and a {solution.result}: {text!r}"
        _require(is_consistent, position, fault)
        if found.opening is not None and not solution.more_moves and solution.best_moves:
            is_best = str(found.opening) in map(str, solution.best_moves)
            _require(is_best, position, f"its reason opens with {found.opening}, no best move")
        if type(found).answers is not Argument.answers and not position.is_over:
            with contextlib.suppress(_TooManyPositions):
                goal = solution.margin if solution.margin is not None else _WORTH[solution.result]
                goal = goal if solution.margin is not None else abs(goal)
                keeps = worst_end(solution, found, _MOST_POSITIONS_FOR_A_STRATEGY) >= goal
                _require(keeps, position, f"the strategy of its reason can be beaten: {text!r}")


class _TooManyPositions(Exception):
    pass


def worst_end(solution: Solution, found: Argument, most: float = float("inf")) -> int:
    """The least that an argument's hero ends with: a result as 1, 0 or -1, or a margin."""
    start = solution.position

    line: set[tuple[Game, Any, bool]] = set()

    def after(position: Game, last: Any, hero_moves: bool) -> int:
        if (position, last, hero_moves) in line:
            return 0  # Endless play is a draw.
        line.add((position, last, hero_moves))
        end = worst(position, last, hero_moves)
        line.remove((position, last, hero_moves))
        return end

    @functools.cache
    def worst(position: Any, last: Any, hero_moves: bool) -> int:
        if worst.cache_info().misses > most or (position.loopy and len(line) > _LONGEST_GAME):
            raise _TooManyPositions
        if position.is_over and isinstance(position, cgt.ScoringGame):
            return lead(position, start.mover)
        if position.is_over:
            end = cgt.solve(position, ask="result", misere=solution.misere, method="search")
            return _WORTH[end.result] * (1 if hero_moves else -1)
        options = {str(move): (move, option) for move, option in position.options()}
        moves: Any = options
        if hero_moves:
            opens = last is None and found.opening is not None
            moves = [found.opening] if opens else found.answers(position, last)
        _require(moves, position, f"the strategy has no answer to {last}: {found.text!r}")
        ends = []
        for move, option in (options[str(move)] for move in moves):
            hero_is_next = hero_moves == keeps_turn(position, option)
            ends.append(after(option, move if hero_is_next else "", hero_is_next))
        return min(ends)

    return worst(start, None, isinstance(start, cgt.ScoringGame) or solution.result != "loss")


@_contract
def positions_are_drawn_and_every_hook_loads(entry: Entry[Any]) -> None:
    """A solution has a picture, if only of words, and each hook can be imported."""
    hooks = entry.solver, entry.reasons, entry.pictures, entry.worksheet
    for hook in filter(None, (*hooks, entry.records, entry.inferences)):
        _require(hook() is not None, entry.name, "one of its hooks is None")
    for position in islice(_positions(entry), 3):
        _require("<svg" in cgt.draw(cgt.solve(position)).svg, position, "it has no picture")


@_contract
def positions_are_saved_by_the_name_of_their_game(entry: Entry[Any]) -> None:
    """A saved match can start from any position. This asks nothing of a game without a name."""
    if listed_entry(entry.game) is None:
        return
    for position in _positions(entry):
        data = json.loads(json.dumps(to_data(position)))
        fault = "its arguments are not numbers, text, tuples, frozensets and boards, or `_call_` "
        _require("own" not in data, position, fault + "does not rebuild it")
        _require(from_data(data) == position, position, f"it is saved as {data}")


@_contract
def the_example_solves_from_the_command(entry: Entry[Any]) -> None:
    """`cgt solve` answers the example, and `cgt games` gives the rules."""
    if listed_entry(entry.game) is None:
        return
    words = shlex.split(entry.example or usual_words(entry))
    answer = json.loads(_output("solve", entry.name, *words, "--json"))
    _require(answer["certainty"] == "proved", entry.name, f"its example gives {answer}")
    _require(entry.rules, entry.name, "it has no rules in words. Give it a docstring")
    shown = _output("games", entry.name)
    _require(" ".join(entry.rules.split()) in " ".join(shown.split()), entry.name, shown)


def _output(*words: str) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as output:
        status = main(list(words))
    _require(status == 0, shlex.join(["cgt", *words]), f"it ends with status {status}")
    return output.getvalue()
