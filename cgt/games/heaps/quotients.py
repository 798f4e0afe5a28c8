"""The misère quotient of a heap game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from textwrap import fill
from typing import Any, Literal, NamedTuple

from cgt.base.errors import InputError, LimitReached
from cgt.base.limits import checkpoint, report
from cgt.base.words import quote, whole_number
from cgt.games.heaps.rules import Octal, Subtraction
from cgt.model.impartial import ImpartialGame
from cgt.model.task import ImpartialTask
from cgt.research.table_family import Family
from cgt.search.misere.parts import Parts, Total, total_of
from cgt.search.quotients import MAX_ORDER, Learner, TooManyElements, present
from cgt.search.quotients.proof import Proof
from cgt.solving.audit import audited

MAX_HEAP = 100_000
_LEAST_REPEATED = 10  # a shorter repeat is not worth reporting
_SHOWN = 60


@dataclass(frozen=True, kw_only=True, repr=False)
class MisereQuotient:
    """What `misere_quotient` found. Elements are words such as "ab^2", and "1" is the identity.

    The player to move loses a sum of heaps exactly if the product of their images is in the
    P-portion. That is always proved for any number of heaps, each of at most `up_to`.

    >>> found = misere_quotient("0.75", 30)
    >>> found.images[:6], found.p_portion
    (('1', 'a', 'b', 'a', 'b', 'c'), ('a', 'b^2'))
    >>> found.image(5, 5, 1000), found.outcome(5, 5, 1000)
    ('b', 'N')
    """

    title: str
    up_to: int
    elements: tuple[str, ...]
    generators: tuple[str, ...]
    relations: tuple[tuple[str, str], ...]
    p_portion: tuple[str, ...]
    images: tuple[str, ...]
    """The image of each heap from 0 to `up_to`."""
    certainty: Literal["proved", "seen"]
    """Whether this is proved to be the quotient for heaps of any size, or seen up to `up_to`."""
    preperiod: int | None
    period: int | None
    """The images of the heaps from `preperiod` on repeat with this period, as far as is known."""
    stopped: str | None
    """"time", "memory" or "order" if that limit made `up_to` less than was asked."""
    _products: dict[str, dict[str, str]] = field(hash=False)

    @property
    def order(self) -> int:
        """The number of elements."""
        return len(self.elements)

    def product(self, *elements: str) -> str:
        """The product of some elements, each written as in `elements`."""
        product = "1"
        for element in elements:
            if element not in self.elements:
                raise InputError(f"{quote(element)} is not one of this quotient's `elements`.")
            product = self._products[product][element]
        return product

    def image(self, *heaps: int) -> str:
        """The element for a sum of heaps. A heap past `up_to` needs a proved period."""
        return self.product(*(self._image(whole_number(heap, "A heap")) for heap in heaps))

    def _image(self, heap: int) -> str:
        if heap <= self.up_to:
            return self.images[heap]
        if self.certainty != "proved" or self.preperiod is None or self.period is None:
            raise InputError(
                f"This quotient is proved only for heaps up to {self.up_to:,}, not {heap:,}. "
                "Ask for one with a larger up_to."
            )
        return self.images[self.preperiod + (heap - self.preperiod) % self.period]

    def outcome(self, *heaps: int) -> Literal["N", "P"]:
        """In misère play, "N" if the player to move wins this sum of heaps, and "P" if not."""
        return "P" if self.image(*heaps) in self.p_portion else "N"

    def to_dict(self) -> dict[str, Any]:
        """Everything but the multiplication table, ready for JSON."""
        public = {name: item for name, item in vars(self).items() if not name.startswith("_")}
        return {"order": self.order, **public}

    def __repr__(self) -> str:
        last = self.up_to
        if self.preperiod is not None and self.period is not None:
            last = self.preperiod + self.period - 1
        lines = [
            f"{self.title}: misère quotient of order {self.order:,}.",
            f"Generators: {_shortened(self.generators)}",
            f"Relations: {_shortened([f'{word}={simpler}' for word, simpler in self.relations])}",
            f"P-portion: {_shortened(self.p_portion)}",
            f"Heaps 0 to {last:,}: {_shortened(self.images[: last + 1], 2 * _SHOWN)}",
            *self._certainty_lines(),
        ]
        return "\n".join(fill(line, 96, subsequent_indent="  ") for line in lines)

    def _certainty_lines(self) -> list[str]:
        lines = []
        if self.period is not None:
            lines.append(f"The images have period {self.period:,} from heap {self.preperiod:,} on.")
        if self.certainty == "proved":
            return [*lines, "Proved for heaps of any size, by the periodicity theorem."]
        lines.append(f"Proved for all sums of heaps up to {self.up_to:,}.")
        lines.append(
            "As the quotient of the whole game it is only seen: a larger heap may add to it."
        )
        if self.stopped == "order":
            lines.append(f"With the next heap it has more than {MAX_ORDER:,} elements.")
        elif self.stopped:
            lines.append(f"Stopped at the {self.stopped} limit.")
        return lines


def _shortened(words: Sequence[str], most: int = _SHOWN) -> str:
    return (", ".join(words[:most]) or "none") + (", ..." if len(words) > most else "")


class _Pattern(NamedTuple):
    preperiod: int
    period: int
    proved: bool


class _HeapGame(NamedTuple):
    title: str
    heap: Callable[[int], Any]
    reach: int | None  # the most that a move takes, if the periodicity theorem covers the game


def misere_quotient(
    game: Any, up_to: int, *, time_limit: float | None = 60, memory_limit: float | None = None
) -> MisereQuotient:
    """The misère quotient of the sums of heaps of at most `up_to` counters.

    Two sums are one element if no third, added to both, gives them different outcomes (Plambeck
    and Siegel, Misère quotients for impartial games, 2008). `game` is an octal code, an `Octal`,
    a `Subtraction`, `GrundysGame`, `Nim`, or an `@cgt.impartial` rule of one number.

    A quotient may be infinite. So at a limit, or past 1,000 elements, the result is the quotient
    for the heaps that were finished, and `stopped` says why.

    >>> misere_quotient("0.75", 30)
    Octal 0.75: misère quotient of order 8.
    Generators: a, b, c
    Relations: a^2=1, b^3=b, bc=ab, c^2=b^2
    P-portion: a, b^2
    Heaps 0 to 9: 1, a, b, a, b, c, b, c, b, ab^2
    The images have period 2 from heap 8 on.
    Proved for heaps of any size, by the periodicity theorem.
    """
    chosen, last = _heap_game(game), whole_number(up_to, "The largest heap", 0, MAX_HEAP)
    parts = Parts()
    learner = Learner(parts)
    heaps: list[Total] = []
    proof, stopped, next_look = learner.proof, None, 1
    with audited(_impartial(chosen.heap(0)), ImpartialTask(misere=True), time_limit, memory_limit):
        try:
            for size in range(last + 1):
                report(f"heap {size:,}, after a quotient of order {len(proof.monoid):,}")
                total = _take_in(_impartial(chosen.heap(size)), parts, learner)
                proof = learner.proof
                heaps.append(total)
                if size >= next_look and chosen.reach is not None:
                    next_look = size + size // 8 + 1
                    pattern = _pattern(_images(proof, heaps), chosen.reach)
                    if pattern is not None and pattern.proved:
                        break
        except TooManyElements:
            stopped = "order"
        except (LimitReached, MemoryError) as error:
            stopped = getattr(error, "limit", "memory")
        if stopped and not heaps:
            raise LimitReached("memory" if stopped == "order" else stopped)
    return _quotient(chosen, proof, _images(proof, heaps), last, stopped)


def _heap_game(game: Any) -> _HeapGame:
    if isinstance(game, str | float):
        game = Octal(game)
    try:
        family = Family(game, 1, 0)
    except InputError:
        raise InputError(
            f"{quote(getattr(game, '__name__', game))} is not a heap game with its rule. Give an "
            "octal code such as '0.77', a game such as cgt.Subtraction({1, 3, 4}), or an "
            "@cgt.impartial rule of one number."
        ) from None
    has_reach = type(game) in (Octal, Subtraction) and not game.rule.cut_short
    reach = game.rule.reach if has_reach else None
    return _HeapGame(family.title, lambda size: family.at((size,)), reach)


def _impartial(heap: object) -> ImpartialGame:
    if not isinstance(heap, ImpartialGame):
        raise InputError(f"Only an impartial game has a misère quotient, and {heap} is not one.")
    return heap


def _take_in(heap: ImpartialGame, parts: Parts, learner: Learner) -> Total:
    """Extend the quotient to a heap and to all that it reaches, even by reversible moves."""
    before = len(parts.of_position)
    total = parts.read(heap)
    reached = list(islice(reversed(parts.of_position.values()), len(parts.of_position) - before))
    for part in reversed(reached):
        learner.add(total_of([part]))
    return total


def _images(proof: Proof, heaps: Sequence[Total]) -> list[int]:
    return [proof.monoid.image(heap, proof.images) for heap in heaps]


def _pattern(images: Sequence[int], reach: int | None) -> _Pattern | None:
    """The period that repeats from the earliest heap, if one has come round at least twice.

    Plambeck's periodicity theorem: if moves take at most `reach` and leave at most two heaps,
    a period that holds from heap n > 0 up to heap 2(n + period) + reach holds for ever, and no
    larger heap changes the quotient.
    """
    last = len(images) - 1
    best: _Pattern | None = None
    for period in range(1, last // 2 + 1):
        checkpoint()
        if best is not None and period >= best.preperiod + best.period:
            break
        start = last - period + 1
        while start and images[start - 1] == images[start - 1 + period]:
            start -= 1
        proved = reach is not None and last >= 2 * (max(start, 1) + period) + reach
        if proved:
            return _Pattern(start, period, proved)
        repeated = last - start - period + 1
        earlier = best is None or start + period < best.preperiod + best.period
        if earlier and repeated >= max(period, _LEAST_REPEATED):
            best = _Pattern(start, period, proved)
    return best


def _quotient(
    game: _HeapGame, proof: Proof, images: list[int], last: int, stopped: str | None
) -> MisereQuotient:
    monoid, pattern = proof.monoid, _pattern(images, game.reach)
    proved = pattern is not None and pattern.proved
    while pattern is not None and proved and len(images) <= last:
        images.append(images[-pattern.period])
    generators, relations, names = present(monoid, [*images, *proof.images.values()])
    return MisereQuotient(
        title=game.title,
        up_to=len(images) - 1,
        elements=tuple(names.values()),
        generators=generators,
        relations=relations,
        p_portion=tuple(name for element, name in names.items() if monoid.losing[element]),
        images=tuple(names[image] for image in images),
        certainty="proved" if proved else "seen",
        preperiod=pattern.preperiod if pattern else None,
        period=pattern.period if pattern else None,
        stopped=None if proved else stopped,
        _products={
            name: {other: names[monoid.table[x][y]] for y, other in names.items()}
            for x, name in names.items()
        },
    )
