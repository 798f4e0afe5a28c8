"""What Battleship and Submarines share: one player's shots at a hidden fleet."""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, ClassVar, Self

from cgt.base.bits import bits
from cgt.base.details import details
from cgt.base.errors import IllegalMove, InputError
from cgt.base.files import FilePath, read_text
from cgt.base.words import count
from cgt.games.ships.hidden.game import HiddenGame
from cgt.games.ships.hidden.packing import Group, Packing
from cgt.games.ships.rules.sea import Sea, checked_sea, read_choice
from cgt.games.ships.rules.shots import Shot, read_shot
from cgt.model.calls import Call

MAX_SHEET_BYTES = 1 << 20


@dataclass(frozen=True, init=False, repr=False)
class ShipGame(HiddenGame):
    """The house rules, and the shots so far with their replies."""

    sea: Sea
    """The board's `rows` and `columns`, the `fleet`'s lengths and the `touching` rule."""
    lengths: bool
    """Whether later shots that sink a ship will be told its length."""
    grid: tuple[Shot, ...]
    """Shots whose order is not known, from a pasted grid. They came before `shots`."""
    shots: tuple[Shot, ...]
    reading: str = field(compare=False)
    """How the marks of a pasted grid were read, in words."""

    usual_sea: ClassVar[Sea]
    usual_lengths: ClassVar[bool]
    shoots_again: ClassVar[bool]
    """Whether a hit earns another shot."""

    def __init__(
        self,
        shots: str | Iterable[Shot | str] = (),
        *,
        size: int | str | tuple[int, int] | None = None,
        fleet: str | Iterable[int] | None = None,
        touching: str | bool = "yes",
        lengths: str | bool | None = None,
        marks: str = "",
        grid: Iterable[Shot | str] = (),
    ) -> None:
        usual, reading = self.usual_sea, ""
        said = self.usual_lengths if lengths is None else lengths
        self._set(
            sea=checked_sea(
                usual[:2] if size is None else size,
                usual.fleet if fleet is None else fleet,
                touching,
            ),
            lengths=read_choice(said, "Lengths", ("yes", "no")) == "yes",
            grid=(),
            shots=(),
            reading=reading,
        )
        if isinstance(shots, str):
            from cgt.games.ships.rules.sheets import read_sheet

            grid, shots, reading = read_sheet(shots, self, marks)
        elif not isinstance(shots, Iterable):
            raise InputError("The shots must be text or a list. For a file, use from_file.")
        for name, given in (("grid", grid), ("shots", shots)):
            for shot in given:
                self._set(**{name: (*getattr(self, name), self._new_shot(str(shot)))})
        self._set(reading=reading)

    @classmethod
    def from_file(cls, path: FilePath, **rules: Any) -> Self:
        """The position in a file that lists the shots, one a line, or holds a grid."""
        empty, text = cls(**rules), read_text(path, MAX_SHEET_BYTES)
        from cgt.games.ships.rules.sheets import read_sheet

        grid, shots, reading = read_sheet(text, empty, rules.get("marks", ""), path)
        return empty.knowing(grid, shots)._set(reading=reading)

    @classmethod
    def from_options(cls, shots: FilePath | None = None, **rules: Any) -> Self:
        """The position that the command's options describe."""
        return cls(**rules) if shots is None else cls.from_file(shots, **rules)

    def _set(self, **fields: Any) -> Self:
        vars(self).update(fields)
        return self

    def knowing(self, grid: Iterable[Shot], shots: Iterable[Shot]) -> Self:
        """The same rules with other shots, which are taken on trust."""
        grid = tuple(grid)
        return copy.copy(self)._set(
            grid=grid, shots=tuple(shots), reading=self.reading if grid else ""
        )

    def told(self, shot: Shot) -> Self:
        """The position after one more shot, which is taken on trust."""
        return self.knowing(self.grid, (*self.shots, shot))

    def locate(self, call: str) -> int:
        """The number of the cell that a player called."""
        return self.sea.number(call)

    def cells(self, shots: Iterable[Shot], *replies: str) -> int:
        """The cells of these shots, one bit each; only those with certain replies, if given."""
        width = self.sea.columns
        return sum(
            1 << (s.row * width + s.column) for s in shots if not replies or s.reply in replies
        )

    @property
    def cell_names(self) -> tuple[str, ...]:
        return _names(self.sea)

    @property
    def shot_cells(self) -> int:
        return self.cells(self.grid + self.shots)

    @property
    def is_over(self) -> bool:
        return sum(s.reply != "miss" for s in self.grid + self.shots) >= sum(self.sea.fleet)

    def news(self, piece: int) -> Hashable:
        return piece.bit_count() if self.lengths else "sunk"

    def packing(self) -> Packing:
        missed = self.cells(self.grid + self.shots, "miss")
        struck = self.shot_cells & ~missed
        early, marked_sunk = self.cells(self.grid), self.cells(self.grid, "sunk")
        sunk = self.cells(self.shots, "sunk")
        turn = {s.row * self.sea.columns + s.column: n for n, s in enumerate(self.shots)}

        def agrees(ship: int) -> bool:
            if ship & ~struck:  # afloat, so it never drew "sunk"
                return not ship & (sunk | marked_sunk)
            if not ship & ~early:  # a grid that marks any sunk ship marks each of them
                return bool(ship & marked_sunk or not marked_sunk)
            last = max(bits(ship & ~early), key=turn.__getitem__)
            length = self.shots[turn[last]].length
            return (ship & (sunk | marked_sunk)) == (1 << last) and length in (
                None,
                ship.bit_count(),
            )

        groups, unfound = [], sum(self.sea.fleet) - struck.bit_count()
        for copies, placements in self.sea.groups():
            kept = [
                p
                for p in placements
                if not p.cells & missed
                and (not (near := p.blocks & struck) or (not near & ~p.cells and agrees(p.cells)))
            ]
            if unfound < self.sea.fleet[0]:
                kept = [p for p in kept if (p.cells & ~struck).bit_count() <= unfound]
            groups.append(Group(copies, tuple(kept)))
        return Packing(self.sea.rows * self.sea.columns, tuple(groups), struck)

    def replies(self, cell: int) -> list[Shot]:
        """Every reply that the rules have for a shot at this cell."""
        place = divmod(cell, self.sea.columns)
        lengths = sorted(set(self.sea.fleet)) if self.lengths else [None]
        sinkings = [Shot(*place, "sunk", length) for length in lengths]
        return [Shot(*place, "miss"), Shot(*place, "hit"), *sinkings]

    def options(self) -> Iterator[tuple[Shot, Self]]:
        """Each shot with each reply that some layout would give."""
        for cell in (
            () if self.is_over else bits(((1 << len(self.cell_names)) - 1) & ~self.shot_cells)
        ):
            for shot in self.replies(cell):
                if next((after := self.told(shot)).packing().layouts(), None):
                    yield shot, after

    def _new_shot(self, text: str) -> Shot:
        shot = read_shot(text, self.sea, self.locate)
        if any(shot[:2] == earlier[:2] for earlier in self.grid + self.shots):
            raise IllegalMove(f"{shot.cell} has been shot already. Each cell is shot only once.")
        return shot

    def step(self, text: str) -> tuple[Shot, Self]:
        shot = self._new_shot(text)
        return shot, self.told(shot)

    def contradiction(self, fits: Callable[[Self], bool]) -> str:
        from cgt.games.ships.rules.misreports import contradiction

        return contradiction(self, fits)

    def house_rules(self) -> dict[str, Any]:
        """The keywords that give these rules, as plain data; the usual ones are left out."""
        sea, usual = self.sea, self.usual_sea
        rules = {
            "size": (f"{sea.rows}x{sea.columns}", sea[:2] == usual[:2]),
            "fleet": (list(sea.fleet), sea.fleet == usual.fleet),
            "touching": (sea.touching, sea.touching == usual.touching),
            "lengths": (self.lengths, self.lengths == self.usual_lengths),
        }
        return {name: value for name, (value, is_usual) in rules.items() if not is_usual}

    def _call_(self) -> Call:
        call = Call(**self.house_rules())
        if self.shots:
            call.arguments.append([str(shot) for shot in self.shots])
        if self.grid:
            call.options["grid"] = [str(shot) for shot in self.grid]
        return call

    def __str__(self) -> str:
        sea, shots = self.sea, self.grid + self.shots
        rules = (
            [f"ships {','.join(map(str, sea.fleet))}"] if sea.fleet != self.usual_sea.fleet else []
        )
        rules += {"yes": [], "corners": ["corners may touch"], "no": ["no touching"]}[sea.touching]
        if self.lengths != self.usual_lengths:
            rules.append("lengths are told" if self.lengths else "lengths are not told")
        title = f"{type(self).__name__} {sea.rows}x{sea.columns}"
        title += f" ({'; '.join(rules)})" if rules else ""
        if not shots:
            return title
        told = [", ".join(map(str, self.shots))] if self.shots else []
        if self.grid:  # these came in no known order
            told.insert(0, f"marked {', '.join(map(str, self.grid))}")
        return f"{title} after {count(len(shots), 'shot')} ({details('; '.join(told))})"


@lru_cache(maxsize=32)
def _names(sea: Sea) -> tuple[str, ...]:
    return tuple(map(sea.name, range(sea.rows * sea.columns)))
