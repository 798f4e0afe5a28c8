"""All that cgt knows of a game beside its rules: its name, words, settings, hooks and commands.

An entry is kept on its game, so shared code finds it from any position. `cgt.model.catalogue` finds
games by name.
"""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, cast

from cgt.base.errors import InputError
from cgt.base.words import listing, sentence
from cgt.model.calls import Call
from cgt.model.forms import Form, converted, takes, usage
from cgt.model.functions import FunctionPosition, Rule
from cgt.model.game import Game
from cgt.model.hooks import Command, G, Pictures, Reasons, RecordFormat, Solver
from cgt.model.settings import Map, Setting, Switch, settings_of

if TYPE_CHECKING:
    from cgt.certificates.claims import System
    from cgt.worksheets.plan import Plan

_NAMED_ARGUMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.DOTALL)
_ANY_NOTATION = "its name; or the position that it leaves, if the rule gives it no name."
_NO_RULES = "Give it a docstring, and that will stand here as its rules."


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Entry(Generic[G]):
    """A game as the commands know it. `cgt.ext.describe` makes one, and explains the fields.

    Each hook is a function that returns it, so that nothing loads before its first use.

    >>> import cgt
    >>> entry = cgt.catalogue("pompoms")
    >>> entry.title, entry.position("3", "4")
    ('Pompoms', Pompoms(3, 4))
    """

    game: type[G] | Rule[G]
    name: str
    title: str
    summary: str
    rules: str
    notation: str = ""
    example: str = ""
    samples: Sequence[str] = ()

    forms: Sequence[Form] = ((),)
    """The alternatives for the arguments. An empty form stands for the usual position."""
    options: Sequence[Setting] = ()
    build: Callable[..., Game] | None = None
    stored_call: Callable[[G], Call] | None = None
    table_sizes: Sequence[int] | None = None
    table_start: int = 0
    table_is_board: bool = False

    solver: Callable[[], Solver[G]] = Solver
    reasons: Callable[[], Reasons[G]] = Reasons
    pictures: Callable[[], Pictures[G]] = Pictures
    worksheet: Callable[[], type[Plan[Any]]] | None = None
    records: Callable[[], RecordFormat[G]] | None = None
    inferences: Callable[[], type[System]] | None = None
    commands: Mapping[str, Command] = field(default_factory=dict)

    own_methods: Sequence[Callable[[], Any]] = ()
    """The author's formula and solver, as they were given, for the fingerprint of the game."""
    bare: Entry[G] | None = None
    """What the rule alone gave, if `describe` has added to that."""

    @property
    def position_class(self) -> type[G]:
        """The class of the game's positions."""
        return cast("type[G]", self.game.position if isinstance(self.game, Rule) else self.game)

    @property
    def arguments(self) -> str:
        """The arguments as a usage line has them, such as "[ROWS COLUMNS | PICTURE]"."""
        return usage(self.forms)

    @property
    def takes_a_map(self) -> bool:
        """Whether the game can be played on any map or graph."""
        return any(form and isinstance(form[0], Map) for form in self.forms)

    def takes(self, number: int) -> bool:
        """Whether the game can be set up from this many arguments."""
        return any(takes(form, number) for form in self.forms)

    def position(self, /, *arguments: Any, **options: Any) -> Game:
        """The position with these settings. Any of them may be text, as on a command line.

        An argument such as "most=3" gives a setting by its name. The option `reading` holds
        keywords for `cgt.board`, with which a map's file is read.
        """
        if self.takes_a_map and (reading := options.pop("reading", None)):
            from cgt.boards import board

            if len(arguments) != 1:
                raise InputError("--format and --columns say how to read a file. Name one file.")
            arguments = (board(arguments[0], options.pop("name_field", None), **dict(reading)),)
        positional = []
        for given in arguments:
            pair = isinstance(given, str) and _NAMED_ARGUMENT.fullmatch(given)
            if pair and (pair[1] in self._settings_by_name or self.bare is None):
                options[pair[1]] = pair[2]
            else:
                positional.append(given)
        forms = [form for form in self.forms if takes(form, len(positional))]
        if not forms and options.keys() <= {option.name for option in self.options}:
            raise self._wrong_number(len(positional))
        values = converted(forms or self.forms, positional, _value)
        keywords = {
            name: _value(self._settings_by_name.get(name) or Setting(name), given)
            for name, given in options.items()
        }
        make = self.build or self.game
        try:
            return make(*values, **keywords)
        except TypeError:
            self._require_fit(values, keywords)
            raise

    @cached_property
    def _settings_by_name(self) -> dict[str, Setting]:
        """The options, and the arguments that are named as a parameter is."""
        parameters = inspect.signature(self.build or self.game).parameters
        arguments = [one for form in self.forms for one in form if one.name in parameters]
        return {setting.name: setting for setting in (*arguments, *self.options)}

    def _require_fit(self, values: list[Any], keywords: dict[str, Any]) -> None:
        signature = inspect.signature(self.build or self.game)
        try:
            signature.bind(*values, **keywords)
        except TypeError as error:
            raise InputError(f"{self.name}({', '.join(signature.parameters)}): {error}.") from None

    def _wrong_number(self, given: int) -> InputError:
        longest = max(map(len, self.forms))
        allowed = listing(n for n in range(1, longest + 1) if self.takes(n)) or "no"
        allowed += " or more" if self.takes(longest + 1) else ""
        which = self.arguments[1:-1] if self.takes(0) else self.arguments
        which = f" ({which})" if which else ""
        example = f"\nFor example: {self.name} {self.example}" if self.example else ""
        return InputError(
            f"{self.name} takes {allowed} argument{'' if allowed == '1' else 's'}{which}, "
            f"but got {given}.{example}"
        )

    def __str__(self) -> str:
        lines = [self.title, "", self.rules or _NO_RULES, ""]
        lines.append(f"A move: {self.notation or _ANY_NOTATION}")
        lines.append(f"Usage: cgt solve {self.name} {self.arguments}".rstrip())
        for option in self.options:
            value = "" if isinstance(option, Switch) else f" {option.placeholder}"
            lines.append(f"  {option.flag}{value}: {option.help}".removesuffix(": "))
        if self.example or self.takes(0):
            lines.append(f"Example: cgt solve {self.name} {self.example}".rstrip())
        return "\n".join(lines)

    __repr__ = __str__


def _value(setting: Setting, given: Any) -> Any:
    return setting.parse(given) if isinstance(given, str) else given


def bare_entry(game: Any, **fields: Any) -> Entry[Any]:
    """The entry that a rule's name, signature and docstring give, but for these `fields`."""
    name = getattr(game, "__name__", "game")
    words = re.findall(r"[A-Z]?[^A-Z_<>]+|[A-Z]", name) or ["game"]
    paragraphs = _docstring(game).split("\n\n")
    told = "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
    first_sentence = told.partition("\n")[0].partition(". ")[0].removesuffix(".")
    if told and _last_move_wins(game) and not re.search(r"\b(win|lose)", told.lower()):
        told += " If you cannot move, you lose."
    usual: dict[str, Any] = {
        "name": "-".join(words).lower(),
        "title": sentence(" ".join(words)),
        "summary": f"{first_sentence}." if told else "Your own game.",
        "rules": told,
    }
    if "forms" not in fields:
        arguments, options = settings_of(game)
        if arguments and arguments[-1].name == "turn" and arguments[-1].optional:
            arguments.pop()  # --to-move and --moves say whose turn it is
        usual |= {"forms": (arguments,), "options": options}
    return Entry(game=game, **usual | fields)


def _docstring(game: Any) -> str:
    """The author's words, up to any example."""
    own = game.function if isinstance(game, Rule) else game
    text = inspect.cleandoc(own.__doc__ or "").partition(">>>")[0].strip()
    is_made_up = text.startswith(f"{getattr(own, '__name__', '')}(")  # by `dataclass`
    return "" if is_made_up else text


def _last_move_wins(game: Any) -> bool:
    from cgt.model.impartial import ImpartialGame
    from cgt.model.partizan import PartizanGame

    positions = game.position if isinstance(game, Rule) else game
    return isinstance(positions, type) and issubclass(positions, ImpartialGame | PartizanGame)


def is_game(thing: object) -> bool:
    """Whether this is a decorated function, or a class of positions that has all its rules."""
    is_class = isinstance(thing, type) and issubclass(thing, Game)
    return isinstance(thing, Rule) or (is_class and not inspect.isabstract(thing))


def attach(entry: Entry[G]) -> Entry[G]:
    """Make this the entry of its game."""
    setattr(entry.game, "__entry__", entry)  # noqa: B010
    return entry


def entry_of(game: object) -> Entry[Any] | None:
    """The entry of a position or a game, but not that of a base class: its rules may differ."""
    own = _game_of(game)
    entry: Entry[Any] | None = getattr(own, "__entry__", None)
    return entry if entry is not None and entry.game is own else None


def nearest_entry(game: object) -> Entry[Any] | None:
    """The entry of a position or a game, or else of its nearest base class that has one."""
    own = _game_of(game)
    return getattr(own, "__entry__", None) if isinstance(own, type) else entry_of(own)


def is_built_in(game: object) -> bool:
    """Whether a position, class or rule is one of cgt's own games, whose claims its tests hold.

    Nothing else may skip a check: not a subclass, nor a plug-in, nor any game with an `Entry`.
    """
    own: Any = _game_of(game)
    if isinstance(own, type) and "_start_" in vars(own):  # made by `board_family` for some settings
        own = vars(own)["family"]
    module = str(own.__module__)
    is_at_home = getattr(sys.modules.get(module), own.__qualname__, None) is own
    return module.startswith("cgt.games.") and is_at_home


def _game_of(game: object) -> type | Rule[Any]:
    if isinstance(game, FunctionPosition):
        game = game.rule
    if isinstance(game, Rule):
        return game.with_settings(())
    return game if isinstance(game, type) else type(game)


def solver_of(position: Game) -> Solver[Any]:
    """The game's own solver. That of a game from outside cgt checks itself against the rules."""
    entry = entry_of(position)
    return entry.solver() if entry else Solver()
