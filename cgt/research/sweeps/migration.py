"""Recognising the files of releases that named a sweep with an `s` and twelve digits.

Such a name did not see into modules, objects or files. So it vouches for its cases only if the
game is built in, or is a decorated function that names nothing but constants and other such
functions. That much of how the name was made is kept here. It is a fact about stored files, and
never changes. Any other file with such a name has all its cases solved again.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Iterable, Sequence
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from cgt.model.bytecode import Import, names_in, references
from cgt.model.entry import is_built_in
from cgt.model.functions import FunctionPosition, Rule
from cgt.model.libraries import is_library, is_pure
from cgt.research.sweeps.family import Builder, Named, Own
from cgt.research.sweeps.identity import is_data, is_ours, plain, rules_in

_MODULES = {
    "model.impartial": "ImpartialFunction",
    "model.partizan_function": "PartizanFunction",
    "model.scoring": "ScoringFunction",
    "games.chessboard": "Queen Rook",
    "games.heaps": "GrundysGame Octal Subtraction",
    "games.factor_multiple": "FactorMultiple",
    "games.tic_tac_toe": "TicTacToe",
    "games.dots_and_boxes": "DotsAndBoxes",
}
_IN_OWN_MODULE = (
    "Pompoms Slice Fifteens Nim Col Snort Domineering Cram Hex Pipelayer Battleship Submarines"
)
_SPELLINGS = {name: f"games.{name.lower()}.{name}" for name in _IN_OWN_MODULE.split()} | {
    name: f"{module}.{name}" for module, names in _MODULES.items() for name in names.split()
}


class _LeftOut(Exception):
    """The name left out something that the answers may depend on."""


def is_earlier(name: str) -> bool:
    """Whether a file's name for its sweep is of the earlier kind."""
    return re.fullmatch("s[0-9a-f]{12}", name) is not None


def name_of_sweep(
    game: Builder, axes: Sequence[Iterable[Any]], where: object, question: dict[str, Any]
) -> str | None:
    """The earlier name of a sweep, if it vouches for the cases."""
    fixed = [values if isinstance(values, Sequence) else "a stream" for values in axes]
    made = rules_in(game)
    options = game.options if isinstance(game, Named) else ()
    if not (is_ours(game) or isinstance(made, Rule)) or not is_data(fixed, is_ours(game)):
        return None
    if any(isinstance(given, str) and os.path.isfile(given) for _, given in options):
        return None
    described: object = _class_text(game) if isinstance(game, type) else game
    if isinstance(game, Own):
        described = [game.name, options, made]
    elif isinstance(game, Named):
        described = f"Named(name={game.name!r}, options={options!r})"
    return _name(described, plain(fixed), where, question)


def name_of_checkpoint(position: Any, cases: list[Any], question: dict[str, Any]) -> str | None:
    """The earlier name of a checkpoint, if it vouches for the cases."""
    try:
        return _name(_of_position(position), plain(cases), question)
    except _LeftOut:
        return None


def _of_position(position: Any) -> list[Any]:
    if parts := getattr(position, "parts", None):
        return [*map(_of_position, parts), position.mover]
    if isinstance(position, FunctionPosition):
        if not is_data((position.state, position.rule.settings), for_ours=False):
            raise _LeftOut
        return [position.rule, repr(position), None]
    if not is_built_in(position):
        raise _LeftOut
    borders = getattr(getattr(position, "board", None), "borders", None)
    return [_class_text(type(position)), repr(position), borders]


def _class_text(cls: Any) -> str:
    return f"<class 'cgt.{_SPELLINGS.get(cls.__name__, cls.__name__)}'>"


def _name(game: object, cases: object, *choices: object) -> str | None:
    seen: set[int] = set()
    try:
        texts = [_described(game, seen), cases, *(_described(it, seen) for it in choices)]
    except (_LeftOut, RecursionError, ValueError):
        return None
    return "s" + hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:12]


def _described(thing: Any, seen: set[int]) -> Any:
    if type(thing) in (list, tuple, dict):
        inside = set(seen)
        return [_described(it, inside) for it in (thing.items() if type(thing) is dict else thing)]
    if isinstance(thing, Rule) and not thing.compiled:
        return [_class_text(thing.position), _described(thing.function, seen)]
    if isinstance(thing, FunctionType) and not is_library(str(thing.__module__)):
        if id(thing) in seen:
            return "again"
        seen.add(id(thing))
        return [_described(part, seen) for part in _of_function(thing)]
    if isinstance(thing, CodeType):
        return [thing.co_code.hex(), thing.co_names, _described(thing.co_consts, seen)]
    if isinstance(thing, ModuleType) and _reads_no_file(thing.__name__):
        return thing.__name__
    is_builtin = isinstance(thing, BuiltinFunctionType) and isinstance(thing.__self__, ModuleType)
    if is_builtin or is_data(thing, for_ours=False):
        return plain(thing)
    raise _LeftOut


def _of_function(function: FunctionType) -> list[Any]:
    code, scope = function.__code__, function.__globals__
    imports = [it.module for it in references(code) if isinstance(it, Import)]
    names = sorted(scope.keys() & names_in(code))
    if vars(function) or not all(map(_reads_no_file, imports)) or any("__" in n for n in names):
        raise _LeftOut
    closure = [cell.cell_contents for cell in function.__closure__ or ()]
    defaults = function.__defaults__, function.__kwdefaults__
    return [code, *defaults, *closure, *(scope[name] for name in names)]


def _reads_no_file(module: str) -> bool:
    return is_library(module) and is_pure(module) and module.partition(".")[0] != "cgt"
