"""Combinatorial games: who wins, how, and why.

>>> import cgt
>>> cgt.solve(cgt.Pompoms(9, 10)).best_moves
[1+9, 3+7, 5+5]
"""

from importlib import import_module

from cgt import _index

__version__ = "0.2.0"
__all__ = sorted(_index.PUBLIC)


def __getattr__(name: str) -> object:
    if name == "ext":
        return import_module("cgt.ext")
    if name not in _index.PUBLIC:
        raise AttributeError(f"module 'cgt' has no attribute {name!r}")
    found = globals()[name] = _index.load(_index.PUBLIC[name])
    return found


def __dir__() -> list[str]:
    return __all__
