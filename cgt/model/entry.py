"""What the catalogue says about a game, and how shared code reaches the game's own."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, cast

from cgt.base.errors import InputError
from cgt.base.words import listing
from cgt.model.functions import FunctionPosition, Rule
from cgt.model.game import ENTRIES, Game
from cgt.model.hooks import G, Pictures, Reasons, RecordFormat, Referee, Solver

if TYPE_CHECKING:
    from cgt.certificates.claims import System
    from cgt.model.calls import Call
    from cgt.worksheets.plan import Plan


@dataclass(frozen=True)
class Option:
    """A command-line option of one game. `build` gets it, if given, as a keyword."""

    name: str  # the keyword; name_field is written --name-field
    help: str
    metavar: str | None = None  # None makes it a switch


NAME_FIELD = Option("name_field", "the property that names the regions in a file", "FIELD")
"""Of any game that is played on a board from a file."""


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Entry(Generic[G]):
    """A game in the catalogue: its rules in words, how to set it up from text, and its hooks.

    A hook is a function that imports what it returns, so that nothing loads before its first use.
    """

    name: str  # on the command line
    title: str
    game: type[G] | Rule[G]  # a class, or a decorated function
    summary: str  # one short line
    rules: str  # as a pupil would read them
    notation: str  # how a move is written
    arguments: str  # for the usage line, such as "ROWS COLUMNS"
    counts: Sequence[int] | None  # how many arguments it can take; None for any number
    example: str  # arguments that solve at once
    samples: Sequence[str]  # arguments of positions small enough for the plain search
    build: Callable[..., Game] | None = None  # from texts and options; by default `game` itself
    options: Sequence[Option] = ()
    table_sizes: Sequence[int] | None = None  # how many a table takes; by default one an axis
    table_start: int = 0  # of a decorated function; a class has its own
    table_is_board: bool = False  # whether a table's cells are the squares of the board

    solver: Callable[[], Solver[G]] = Solver
    reasons: Callable[[], Reasons[G]] = Reasons
    pictures: Callable[[], Pictures[G]] = Pictures
    worksheet: Callable[[], type[Plan[Any]]] | None = None
    referee: Callable[[], Referee[G]] | None = None
    records: Callable[[], RecordFormat[G]] | None = None
    inferences: Callable[[], type[System]] | None = None  # for certificates; they import no solver

    to_data: Callable[[G], Call] | None = None
    """What a saved match keeps of a position, if that differs from the call in its `repr`."""
    from_data: Callable[..., G] | None = None
    """The position from that data, without opening any file; by default `game` itself."""

    def __post_init__(self) -> None:
        ENTRIES[self.game] = self

    @property
    def position_class(self) -> type[G]:
        """The class of the game's positions."""
        return cast("type[G]", self.game.position if isinstance(self.game, Rule) else self.game)

    def position(self, *arguments: Any, **options: Any) -> Game:
        """The position that these command-line arguments describe."""
        if self.counts is not None and len(arguments) not in self.counts:
            allowed = listing(n for n in self.counts if n) or "no"
            which = f" ({self.arguments.strip('[]')})" if self.arguments else ""
            raise InputError(
                f"{self.name} takes {allowed} argument{'' if allowed == '1' else 's'}{which}, "
                f"but got {len(arguments)}.\n"
                f"For example: {self.name} {self.example}"
            )
        return (self.build or self.game)(*arguments, **options)

    def __str__(self) -> str:
        lines = [self.title, "", self.rules, "", f"A move: {self.notation}"]
        lines.append(f"Usage: cgt solve {self.name} {self.arguments}".rstrip())
        for option in self.options:
            flag = f"--{option.name.replace('_', '-')} {option.metavar or ''}".rstrip()
            lines.append(f"  {flag}: {option.help}")
        lines.append(f"Example: cgt solve {self.name} {self.example}".rstrip())
        return "\n".join(lines)

    __repr__ = __str__


def entry_of(game: object) -> Entry[Any] | None:
    """The entry of a position or a game, but not that of a base class: its rules may differ."""
    return ENTRIES.get(_filed_under(game))


def nearest_entry(game: object) -> Entry[Any] | None:
    """The entry of a position or a game, or else of its nearest base class that has one."""
    own = _filed_under(game)
    bases = own.__mro__ if isinstance(own, type) else (own,)
    return next((ENTRIES[base] for base in bases if base in ENTRIES), None)


def is_built_in(game: object) -> bool:
    """Whether a position, class or rule is one of cgt's own games, whose claims its tests hold.

    Nothing else may skip a check: not a subclass, nor a plug-in, nor any game with an `Entry`.
    """
    own: Any = _filed_under(game)
    module = str(own.__module__)
    is_at_home = getattr(sys.modules.get(module), own.__qualname__, None) is own
    return module.startswith("cgt.games.") and is_at_home


def _filed_under(game: object) -> type | Rule[Any]:
    if isinstance(game, FunctionPosition):
        game = game.rule
    if isinstance(game, Rule):
        return game.with_settings(())
    return game if isinstance(game, type) else type(game)


def solver_of(position: Game) -> Solver[Any]:
    entry = entry_of(position)
    return entry.solver() if entry else Solver()
