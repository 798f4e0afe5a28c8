"""`describe`: add to what a game's rule says about it."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from cgt.base.errors import RulesError
from cgt.base.words import listing, quote
from cgt.model.calls import Call
from cgt.model.entry import Entry, attach, bare_entry, entry_of, is_built_in, is_game
from cgt.model.forms import Form
from cgt.model.game import Game
from cgt.model.hooks import Command, Formula, Lazy, Pictures, Reasons, Solver
from cgt.model.settings import Setting

if TYPE_CHECKING:
    from cgt.model.solution import Solution
    from cgt.reasons.arguments import Argument


def describe(
    game: Any,
    *,
    name: str | None = None,
    title: str | None = None,
    summary: str | None = None,
    rules: str | None = None,
    notation: str | None = None,
    example: str | None = None,
    samples: Sequence[str] | None = None,
    arguments: Sequence[Setting | Form] | None = None,
    options: Sequence[Setting] | None = None,
    formula: Formula | str | None = None,
    reason: Callable[[Solution], Argument | str | None] | None = None,
    commands: Mapping[str, Command] | None = None,
    solver: Solver[Any] | str | None = None,
    reasons: Reasons[Any] | str | None = None,
    pictures: Pictures[Any] | str | None = None,
    worksheet: type | str | None = None,
    records: str | None = None,
    inferences: str | None = None,
    build: Callable[..., Game] | None = None,
    stored_call: Callable[[Any], Call] | None = None,
    table_sizes: Sequence[int] | None = None,
    table_start: int | None = None,
    table_is_board: bool | None = None,
) -> Entry[Any]:
    """Give a game words, settings and hooks. Whatever is left out comes from its rule.

    A hook may be given as its place, "my_package.solver:SOLVER". Then that module is imported
    only when the hook is first used. Describing a game again replaces the earlier description.
    The hooks from `pictures` to `inferences` take classes from inside cgt, which may change.

    - `game`: A decorated function, a board game or a class of positions.
    - `name`: Its name in the commands. The name of a plug-in's entry point takes its place.
    - `title`: Its name in a heading. By default it comes from the name of the function or class.
    - `summary`: One short line. By default it is the first sentence of the docstring.
    - `rules`: The rules as a pupil would read them. By default they are the docstring.
    - `notation`: How a move is written, as it reads after "A move:".
    - `example`: Command-line arguments for a position that solves at once.
    - `samples`: Arguments for a few positions that are small enough for the plain search. The
      contract tests use them, and so does the check of a formula.
    - `arguments`: The positional settings; or a list of such lists, if there are alternatives.
      By default they come from the signature and its annotations.
    - `options`: The settings that are given by name. By default they are the keyword-only
      parameters.
    - `formula`: A theorem that gives a position's Grundy value, value or result.
    - `reason`: A function from a solution in normal play to the words that say why. It may
      return an `Argument`, or None for the general reason.
    - `commands`: More `cgt` commands, by name.
    - `solver`: A method that does more than a formula can.
    - `reasons`: More words than `reason` gives, such as a reason for misère play.
    - `pictures`: Pictures that a `cgt.Diagram` cannot give.
    - `worksheet`: A plan for worksheets, in place of the general one.
    - `records`: The format in which other programs record the game.
    - `inferences`: What a certificate may infer. Only a built-in game may have these.
    - `build`: A function from the settings to a position, if that is not the game itself.
    - `stored_call`: A position's arguments for a saved match, if they differ from its `repr`'s.
    - `table_sizes`: How many sizes a table may take. By default it takes one for each axis.
    - `table_start`: The first number in a decorated function's table. A class has its own.
    - `table_is_board`: Whether the cells of a table are the squares of the board.

    >>> import cgt
    >>> @cgt.impartial
    ... def heap(n):
    ...     return range(n)
    >>> describe(heap, title="One heap", summary="Take as many counters as you like.").title
    'One heap'
    """
    if not is_game(game):
        raise RulesError(
            f"describe takes a decorated function or a class of positions, not {quote(repr(game))}."
        )
    before = entry_of(game) or bare_entry(game)
    if before.bare and is_built_in(game):
        raise RulesError(f"{before.title} is one of cgt's own games. Describe a subclass of it.")
    if inferences and not is_built_in(game):
        raise RulesError("Only cgt's own games have `inferences`: the checker must trust them.")
    if reason and reasons:
        raise RulesError("Give `reason` or `reasons`, not both. Reasons(why=...) holds the first.")
    bare = before.bare or before
    hooks: dict[str, Any] = {
        "reasons": Reasons(why=reason) if reason else reasons,
        "pictures": pictures,
        "worksheet": worksheet,
        "records": records,
        "inferences": inferences,
    }
    fields: dict[str, Any] = {
        "name": name or before.name,
        "title": title,
        "summary": summary,
        "rules": rules,
        "notation": notation,
        "example": example,
        "samples": [samples] if isinstance(samples, str) else samples,
        "commands": commands,
        "build": build,
        "stored_call": stored_call,
        "table_sizes": table_sizes,
        "table_start": table_start,
        "table_is_board": table_is_board,
    }
    fields |= {key: Lazy(hook) for key, hook in hooks.items() if hook is not None}
    fields |= _settings(game, build, arguments, options)
    if formula or solver:
        fields["own_methods"] = [Lazy(hook) for hook in (formula, solver) if hook]
        fields["solver"] = _OwnSolver(bare, Lazy(formula), Lazy(solver or Solver()))
    given = {key: value for key, value in fields.items() if value is not None}
    return attach(replace(bare, bare=bare, **given))


def _settings(
    game: Any, build: Callable[..., Game] | None, arguments: Any, options: Any
) -> dict[str, Any]:
    fields = {"options": options}
    if build:
        usual = bare_entry(build)
        fields = {"forms": usual.forms, "options": usual.options if options is None else options}
    if arguments is not None:
        forms = [arguments] if all(isinstance(one, Setting) for one in arguments) else arguments
        try:
            inspect.signature(build or game).bind()
        except TypeError:
            fields["forms"] = forms
        else:
            fields["forms"] = [(), *forms]
    for form in [*fields.get("forms", ()), options or ()]:
        if isinstance(form, str) or not all(isinstance(one, Setting) for one in form):
            raise RulesError("`arguments` and `options` list settings, such as ext.Number('rows').")
    return fields


@dataclass
class _OwnSolver:
    """A game's solver hook: its formula, then its solver, then whatever its rule alone gave."""

    bare: Entry[Any]
    formula: Lazy
    solver: Lazy

    def __call__(self) -> Solver[Any]:
        return self._whole

    @cached_property
    def _whole(self) -> Solver[Any]:
        own: Solver[Any] = self.solver()
        formula, usual, trusted = self.formula(), self.bare.solver(), is_built_in(self.bare.game)
        if trusted and formula is None and usual.solve is None:
            return own
        from cgt.ext import formulas, spot_checks

        if formula is not None:
            own = own._replace(solve=formulas.in_turn(formulas.solver(formula), own.solve))
        if not trusted:
            if unchecked := [key for key in spot_checks.UNCHECKED if getattr(own, key)]:
                raise RulesError(
                    f"The solver of {self.bare.title} has {listing(unchecked, 'and')}, which "
                    "cannot be checked against the rules. Only cgt's own games may use that."
                )
            own = spot_checks.checked(own)
        merged = {key: hook for key, hook in own._asdict().items() if hook is not None}
        return usual._replace(**merged)._replace(solve=formulas.in_turn(own.solve, usual.solve))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.bare, self.formula, self.solver)
