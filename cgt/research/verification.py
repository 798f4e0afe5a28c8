"""`verify`: test a formula or a b-file against a game, smallest cases first."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from cgt.base.errors import InputError, LimitReached
from cgt.base.files import FilePath
from cgt.base.limits import checkpoint, limits
from cgt.base.words import count, listing, printable, quote, whole_number
from cgt.model.cache import cache_for
from cgt.model.solution import Solution
from cgt.reasons.lines import assumptions_line
from cgt.research.bfiles import antidiagonal_index, read_bfile
from cgt.research.formulas.variables import Formula, Variables
from cgt.research.sweeps import family
from cgt.research.sweeps.identity import plain, rules_in
from cgt.solving import solve

TERMS = ("value", "result", "losing")


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `verify` found. It is true if the claim held in every case."""

    holds: bool | None
    """None if a limit came first."""
    checked: int
    """How many cases agreed with the claim."""
    message: str
    counterexample: tuple[Any, ...] | None = None
    """The game's arguments in the smallest case that does not agree."""
    claimed: str | None = None
    actual: str | None = None
    stopped: str | None = None
    assumes: list[str] | None = None
    """The claims of the game's author on which the cases rest. A game's own formula is not used."""

    def __bool__(self) -> bool:
        return self.holds is True

    def __repr__(self) -> str:
        return printable(self.message)

    def to_dict(self) -> dict[str, Any]:
        """The keys of `cgt verify --json`."""
        keys = ("holds", "checked", "counterexample", "claimed", "actual", "stopped", "assumes")
        return {key: plain(getattr(self, key)) for key in keys}


class _Claim(NamedTuple):
    text: str
    about_value: bool  # else it says whether the position is lost
    says: Callable[[family.Arguments], Any]  # None where it says nothing


def verify(
    game: str | family.Builder,
    *arguments: Any,
    value: Any = None,
    losing: Any = None,
    bfile: FilePath | None = None,
    terms: str = "value",
    shift: int = 0,
    where: str | Callable[..., bool] | None = None,
    to_move: str | None = None,
    misere: bool = False,
    method: str = "auto",
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Verdict:
    """Test a claim over ranges of a game's arguments, and find its smallest counterexample.

    The game, its arguments and `where` are as in `sweep`. Give one claim: `value`, a formula
    for the value; `losing`, a condition for the losing positions; or `bfile`, the path of an
    OEIS b-file. A formula is text, a `Conjecture`, a sympy expression or a function. A b-file's
    `terms` are each case's "value", its "result" (1 for a win, 0 for a loss), or a list of the
    "losing" positions; its numbers are the game's plus `shift`. Cases are tried in the order
    of the sum of their arguments. The limits are for the whole test.

    >>> import cgt
    >>> cgt.verify(cgt.Rook, range(20), range(20), value="a xor b").holds
    True
    >>> cgt.verify(cgt.Queen, range(20), range(20), losing="a == b").counterexample
    (1, 1)
    """
    given = [family.axis(argument) for argument in arguments]
    axes = [_ascending(values) for values in given]
    build = family.builder(game, len(axes))
    variables = Variables(axes, build)
    if sum(claim is not None for claim in (value, losing, bfile)) != 1:
        raise InputError("Give one claim to test: the value, the losing positions or a b-file.")
    if bfile is not None:
        claim, axes = _of_bfile(bfile, terms, shift, variables, axes)
    elif terms != "value" or shift:
        raise InputError("The terms and the shift say how to read a b-file, but none is given.")
    else:
        claim = _of_formula(value, losing, variables)
    keep = (lambda _: True) if where is None else variables.condition(where).compute
    cache = cache_for(rules_in(build))
    choices: dict[str, Any] = {"to_move": to_move, "misere": misere, "method": method}
    choices |= {"ask": "value" if claim.about_value else "result", "cache": cache}
    checked, assumes = 0, dict[str, None]()
    try:
        with limits(time_limit, memory_limit):
            for case in _smallest_first(axes):
                checkpoint()
                if not keep(case) or (said := claim.says(case)) is None:
                    continue
                solution = solve(build(*case), **choices)
                if "formula" in (solution.assumes or ()):  # That is only another claim.
                    choices["method"] = "search"
                    solution = solve(build(*case), **choices)
                assumes.update(dict.fromkeys(solution.assumes or ()))
                claimed, actual = _compared(claim, said, solution)
                if claimed != actual:
                    verdict = _refuted(claim, case, solution, claimed, actual, checked)
                    return _assuming(verdict, list(assumes))
                checked += 1
    except LimitReached as error:
        message = f"Unknown. {error} The claim held in the {count(checked, 'smallest case')}."
        return Verdict(None, checked, message, stopped=error.limit)
    finally:
        cache.clear()
    if not checked:
        raise InputError("There is nothing to test: the claim covers no case in these ranges.")
    agreed = f"Holds in {'all ' if checked > 1 else ''}{count(checked, 'case')} tried"
    verdict = Verdict(True, checked, f"{agreed}: {claim.text}.\nThat proves nothing about others.")
    return _assuming(verdict, list(assumes))


def _assuming(verdict: Verdict, claims: list[str]) -> Verdict:
    if not claims:
        return verdict
    message = f"{verdict.message}\n{assumptions_line(claims)}"
    return replace(verdict, message=message, assumes=claims)


def _of_formula(value: Any, losing: Any, variables: Variables) -> _Claim:
    if value is None:
        formula = variables.condition(losing)
        text = f"the player to move loses exactly when {_short(formula)}"
        return _Claim(text, False, lambda case: _truth(formula.compute(case)))
    formula = variables.formula(value)
    if formula.is_condition:
        raise InputError(
            f"{quote(formula.text)} is a condition, not a value. If it is to hold at the losing "
            "positions, give it as the claim about those."
        )

    def says(case: family.Arguments) -> Any:
        if (said := formula.compute(case)) is None:
            raise InputError(f"The formula gives no value at {quote(plain(case))}.")
        return said

    return _Claim(f"the value is {_short(formula, 'what the function gives')}", True, says)


def _short(formula: Formula, nameless: str = "the function says so") -> str:
    if formula.is_condition is None:
        return nameless if formula.text in ("", "<lambda>") else formula.text
    return formula.text if len(formula.text) < 200 else f"{formula.text[:200]} ..."


def _truth(said: Any) -> bool:
    if said is None:
        raise InputError("The function for the losing positions must return True or False.")
    return bool(said)


def _of_bfile(
    path: FilePath, terms: str, shift: int, variables: Variables, axes: list[Sequence[Any]]
) -> tuple[_Claim, list[Sequence[Any]]]:
    """The file's claim, and the ranges cut to where the file ends."""
    if terms not in TERMS:
        raise InputError(f"A b-file's terms are {listing(TERMS)}, not {quote(terms)}.")
    shift = whole_number(shift, "The shift", least=-(10**18))
    if len(variables.varying) not in ((1,) if terms == "losing" else (1, 2)):
        raise InputError(
            "A b-file is tested over one range, or over two if it holds a table by antidiagonals."
        )
    found = read_bfile(path)
    lost = set(found.values())
    first, last = min(found), max(lost if terms == "losing" else found)
    if terms == "result" and not lost <= {0, 1}:
        raise InputError("A b-file of results holds only 1 for a win and 0 for a loss.")
    corner = variables.numbers([values[0] for values in axes])

    def says(case: family.Arguments) -> Any:
        numbers = variables.numbers(case)
        index = numbers[variables.varying[0]] + shift
        if terms == "losing":
            return index in lost if index <= last else None
        if len(variables.varying) == 2:
            index = (
                first
                + shift
                + antidiagonal_index(*(numbers[i] - corner[i] for i in variables.varying))
            )
        term = found.get(index)
        return term if term is None or terms == "value" else term == 0

    reach = last - shift - (min(corner) if len(variables.varying) == 1 else first)
    if len(variables.varying) == 2:
        reach = math.isqrt(2 * max(reach, 0))
    axes = [values[: max(reach, 0) + 1] if isinstance(values, range) else values for values in axes]
    return _Claim(f"the game matches {quote(path, 80)}", terms == "value", says), axes


def _compared(claim: _Claim, said: Any, solution: Solution) -> tuple[str, str]:
    """What is claimed and what is so, written alike if they agree."""
    if solution.stopped:
        raise LimitReached(solution.stopped)
    if solution.certainty != "proved":
        raise InputError(f"{solution.position} is too large to solve. Give smaller ranges.")
    if not claim.about_value:
        if solution.result == "unknown":
            raise InputError(f"{solution.position} has odds, not a winner. Test its value.")
        claimed = "loss" if said else "win" if solution.result == "loss" else solution.result
        return claimed, solution.result
    known = (solution.grundy, solution.value, solution.total, solution.margin, solution.layouts)
    actual = next((found for found in known if found is not None), None)
    if actual is None:
        raise InputError(f"{solution.position} has no value here. Test its losing positions.")
    if solution.misere and isinstance(said, int | float):
        raise InputError(
            f"In misère play {solution.position} has no value that is a number. Test its losing "
            "positions, or give a function that returns forms such as '*[2]'."
        )
    if isinstance(said, str) and actual is solution.value:
        from cgt.values.notations import value

        said = value(said)
    elif solution.grundy is not None and getattr(said, "grundy", None) is not None:
        said = said.grundy
    elif isinstance(said, bool | float) and said == int(said):
        said = int(said)
    return str(said), str(actual)


def _refuted(
    claim: _Claim, case: family.Arguments, solution: Solution, said: str, actual: str, checked: int
) -> Verdict:
    if claim.about_value:
        what = "Grundy value" if solution.grundy is not None else "value"
        fact = f"has the {what} {actual}, not {said}"
    else:
        fact = f"is a {actual} for the player to move, not a {said}"
    before = f" The claim holds in the {count(checked, 'case')} before it." if checked else ""
    message = f"It is not true that {claim.text}.\n"
    message += f"The smallest counterexample: {solution.position} {fact}."
    return Verdict(False, checked, message + before, case, said, actual)


def _ascending(values: Iterable[Any]) -> Sequence[Any]:
    if isinstance(values, range):
        values = values if values.step > 0 else values[::-1]
    else:
        values = list(values)
        if all(type(value) is int for value in values):
            values.sort()
    if not values:
        raise InputError("There is nothing to test: one of the ranges or lists is empty.")
    return values


def _smallest_first(axes: Sequence[Sequence[Any]]) -> Iterator[family.Arguments]:
    """Every combination, by its sum. What is not a number counts as its place in its list.

    >>> list(_smallest_first([range(2), range(0, 4, 3)]))
    [(0, 0), (1, 0), (0, 3), (1, 3)]
    """
    weights = [
        values
        if isinstance(values, range) or all(type(v) is int for v in values)
        else range(len(values))
        for values in axes
    ]
    waiting = [(0, (0,) * len(axes))]
    while waiting:
        total, places = heapq.heappop(waiting)
        yield tuple(values[place] for values, place in zip(axes, places, strict=True))
        # Each combination is reached one way only: by raising its first place that is not 0.
        for axis, place in enumerate(places):
            if place + 1 < len(axes[axis]):
                step = weights[axis][place + 1] - weights[axis][place]
                raised = (*places[:axis], place + 1, *places[axis + 1 :])
                heapq.heappush(waiting, (total + step, raised))
            if place:
                break
