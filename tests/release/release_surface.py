"""The public surface of whichever cgt is imported, as plain data."""

import inspect
import re

import cgt

OPERATORS = [
    "add",
    "radd",
    "sub",
    "rsub",
    "neg",
    "mul",
    "rmul",
    "lt",
    "le",
    "gt",
    "ge",
    "len",
    "iter",
    "getitem",
    "contains",
    "call",
    "bool",
]
PROTOCOLS = {f"__{name}__" for name in OPERATORS} | {"_repr_html_", "_repr_svg_"}

# Objects that the public functions return, and instances of the public classes.
OBJECTS = [
    "catalogue()",
    "board('us-west')",
    "value('{2|-1}')",
    "value('{2|-1}').thermograph",
    "impartial(lambda n: range(n))",
    "impartial(lambda n: range(n))(3)",
    "partizan(lambda n: (range(n), []))(3)",
    "scoring(lambda n: [])(3)",
    "Nim(1) + Queen('E8')",
    "Domineering(2) + Col('path:2')",
    "solve(Pompoms())",
    "table(Queen, 3, 3)",
    "check_strategy(Nim(1), lambda position: position.moves()[0])",
    "period(Subtraction([1, 2]))",
    "genus(Nim(2))",
    "longest_chain(2)",
    "conjecture(table(Rook, 16, 16))",
    "verify(Rook, range(2), range(2), value='a xor b')",
    "same_game(Rook('B2'), Nim(1, 1))",
    "sweep(Nim, range(2), jobs=1)",
    "Match('pompoms', '3+7')",
    "review(Pompoms(), '3+7')",
    "review(Pompoms(), '3+7').moves[0]",
    "write_sgf('game.sgf', Hex(3), ['b2']) or read_sgf('game.sgf')",
    "Fleet(Battleship(size=4, fleet=[2]), 'A1-A2')",
    "simulate(Battleship(size=4, fleet=[2]), 2, shooters='random')",
    "draw(Pompoms())",
    "worksheet(Pompoms(), puzzles=1)",
    "play(Pompoms(), 'human')",
    "Facts()",
    "Cache()",
    "FileError('a.txt', 'it is empty.', 1)",
    "LimitReached('time')",
    "LoopyValue('on')",
    "MisereValue('*[2]')",
    "Diagram.heaps([1])",
]

JSON_COMMANDS = [
    "solve pompoms 9 10",
    "solve battleship --size 3 --fleet 2 --method search",
    "table queen 3 3",
    "value 1/2",
    "games",
    "games hex",
    "review pompoms 9 10 --moves 3+7",
    "facts",
    "simulate battleship --size 4 --fleet 2 --games 2 --shooters random",
    "period subtraction 1,2",
    "sweep nim 1 --jobs 1",
    "sweep nim 1 --jobs 1 --out nim.jsonl",
    "verify rook 0..1 0..1 --value a",
]


def made(expression):
    """The object that one of the expressions above stands for."""
    return eval(expression, {name: getattr(cgt, name) for name in cgt.__all__})


def parameters(function):
    """Each parameter's name, kind and default, or None if Python cannot tell."""
    try:
        listed = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        f"{p.kind.name} {p.name}" + ("" if p.default is p.empty else f" = {p.default!r}")
        for p in listed
    ]


def member(thing, name):
    """The parameters of a method, or None for any other attribute. No property is computed."""
    found = inspect.getattr_static(thing, name, None)
    if found is None and not hasattr(thing, name):
        raise AttributeError(f"{name} is gone")
    is_method = inspect.isfunction(found) or isinstance(found, classmethod | staticmethod)
    return parameters(getattr(thing, name)) if is_method else None


def flags(help_text):
    """The flags in a command's help, each with whether it takes a value."""
    listed = re.findall(r"^  (?:-\w, )?(--[\w-]+)( \S)?", help_text, re.MULTILINE)
    return {flag: bool(value) for flag, value in listed}


def keys(data, prefix=""):
    """Every key of some JSON, with those that it lies under."""
    if isinstance(data, list):
        return {key for item in data for key in keys(item, prefix)}
    if isinstance(data, dict):
        inner = {key for name, item in data.items() for key in keys(item, f"{prefix}{name}.")}
        return inner | {prefix + name for name in data}
    return set()
