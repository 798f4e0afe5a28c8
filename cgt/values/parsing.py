"""The parser of values: short, loopy and misère.

    body    = {name ":=" body ";"} (sum | list bars list {bars list})
    list    = [option {"," option}]                    the longest run of bars splits first
    option  = "pass" | sum ["&" sum]                   pass is a move to the same form
    sum     = term {("+" | "-") term | switch}
    term    = {"+" | "-"} (switch | literal [suffix] | atom)
    switch  = "+-" ("(" list ")" | "{" list "}" | term)
    atom    = suffix | [label] "{" body "}" | "(" body ")" | "inf" "(" list ")" | name | label
    suffix  = "over" | "under" | ("Tiny" | "Miny") "(" body ")"
    literal = [number] [ups ["<" n ">" | "[" n "]"]] [nimber]

In -1^ and -5over the sign belongs to the number alone. A label stands for its form anywhere inside
it. The names h1, h2, ... may be options before they are defined, so that a large graph can be
written a position at a time.

A misère text has the same definitions and sums, and the terms of `misere/terms.py`.

Each rule is a generator that yields the rule it wants read next, so nesting uses no Python stack.
"""

from __future__ import annotations

import re
from collections.abc import Generator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from cgt.base.errors import InputError, TooLarge
from cgt.values import arithmetic, canonical, forms, powers
from cgt.values.core import Value
from cgt.values.loopy.core import PartizanValue, from_sides, sides
from cgt.values.loopy.drafts import Draft, Incomplete, value_of
from cgt.values.loopy.graphs import LEFT, RIGHT, run
from cgt.values.loopy.names import named_stoppers
from cgt.values.loopy.smith import InfiniteNimber
from cgt.values.loopy.survival import Survival
from cgt.values.misere.terms import MisereTerms
from cgt.values.tokens import Literal, Notation, Tokens, check_nesting, integer, notation_of

Term: TypeAlias = Any
"""A value of any kind, or a `Draft`: a loopy form whose value has not been needed yet."""
Rule: TypeAlias = Generator[Any, Any, Term]

MAX_BARS = 50

_PASS = Draft()
_SUFFIXES = ("over", "under", "tiny", "miny")
_RESERVED = (*_SUFFIXES, "on", "off", "dud", "upon", "pass", "inf")
_STRAY_PASS = "pass can only be a whole option of a form, as in {0|pass}."


class _Examples(NamedTuple):
    """What the messages show, in the notation that the text appears to use."""

    values: str
    form: str
    subscript: str
    sums: str
    separators: str


_SHORT = _Examples(
    values="3/4, *2, ^, +-1 or {2|-1}",
    form="{1,*|0}",
    subscript="2",
    sums="2* or 2 + *, and *3 for a nimber",
    separators="a +, a - or a comma",
)
_LOOPY = _Examples(
    values="3/4, *2, over, {0|pass} or 1 & 0",
    form="{0|pass}",
    subscript="on",
    sums="over + * or over + over",
    separators="a +, a -, a & or a comma",
)


def parse(text: str, notation: Notation | None = None) -> Any:
    """The value that `text` spells. One that is written as loopy but is short is a `Value`.

    >>> parse("a{0|a} + 5"), parse("{0|on}"), parse("inf(0,1) + *2"), parse("*[2] + *[1]")
    (5over, 1, inf(2,3), *[3])
    """
    parser = _Parser(text, notation or notation_of(text))
    return parser.complete(run(parser.body("")))


class _Parser:
    def __init__(self, text: str, notation: Notation) -> None:
        self.tokens = Tokens(text, notation)
        self.names: dict[str, Term] = {}
        self.awaited: dict[str, Draft] = {}  # names that were used before their definitions
        self.depth = 0
        self.is_loopy = notation is Notation.LOOPY
        self.examples = _LOOPY if self.is_loopy else _SHORT
        self.misere = MisereTerms(self.tokens, self.names) if notation is Notation.MISERE else None

    def body(self, closer: str, first: list[Term] | None = None) -> Rule:
        """`first` is the list before the first bar, if that has been read already."""
        tokens = self.tokens
        while first is None and closer != ";" and tokens.at_definition():
            yield from self.definition()
        if self.misere:
            result = yield from self.sum()
        else:
            result = yield from self.form(closer, first)
        self.expect(closer)
        tokens.advance()
        return result

    def definition(self) -> Rule:
        tokens = self.tokens
        if tokens.token in _RESERVED:
            raise tokens.error(f"{tokens.token} has a meaning already. Use another name.")
        name = tokens.advance()
        tokens.advance()
        self.names[name] = yield self.body(";")
        if name in self.awaited:
            self.fill(self.awaited.pop(name), self.names[name])

    def form(self, closer: str, first: list[Term] | None) -> Rule:
        """Lists of options with bars between them, or else one value."""
        tokens = self.tokens
        lists = [(yield from self.listed(closer)) if first is None else first]
        bars: list[int] = []
        while tokens.token.startswith("|"):
            if len(tokens.token) > MAX_BARS:
                raise TooLarge(f"A value may have at most {MAX_BARS} bars in a row.")
            bars.append(len(tokens.advance()))
            lists.append((yield from self.listed(closer)))
        self.expect(closer)
        if not bars and (closer == "}" or len(lists[0]) > 1):
            cause = "a form needs a bar between Left's options and Right's"
            raise tokens.error(f"{cause}: {self.examples.form}.")
        if not bars and not lists[0]:
            raise self.missing_value()
        if not bars and lists[0][0] is _PASS:
            raise tokens.error(_STRAY_PASS)
        return self.split(lists, bars)[0]

    def split(self, lists: list[list[Term]], bars: list[int]) -> list[Term]:
        if not bars:
            return lists[0]
        if bars.count(max(bars)) > 1:
            raise self.tokens.error(
                "it is not clear which bar splits this form. Write {3||2|1} or {3|{2|1}}."
            )
        at = bars.index(max(bars))
        left = self.split(lists[: at + 1], bars[:at])
        return [self.game(left, self.split(lists[at + 1 :], bars[at + 1 :]))]

    def listed(self, closer: str) -> Rule:
        tokens = self.tokens
        options: list[Term] = []
        more = tokens.token != closer and not tokens.token.startswith("|")
        while more:
            option = _PASS if tokens.take("pass") else (yield from self.sum())
            if option is not _PASS and tokens.take("&"):
                option = yield from self.sided(option)
            options.append(option)
            more = tokens.take(",")
        return options

    def sided(self, first: Term) -> Rule:
        """G & H, after the sign."""
        onside = sides(self.partizan(first))[LEFT]
        offside = sides(self.partizan((yield from self.sum())))[RIGHT]
        if not Survival().at_least(onside, offside):
            raise self.tokens.error("in G & H the onside G must be at least the offside H.")
        return from_sides(onside, offside)

    def sum(self) -> Rule:
        tokens = self.tokens
        total = yield self.term()
        while tokens.token in ("+", "-", "+-"):
            minus = tokens.token == "-"
            if tokens.token != "+-":  # which begins the next term
                tokens.advance()
            term = self.complete((yield self.term()))
            if self.misere:
                total = self.misere.combine(total, term, minus)
            else:
                total = self.complete(total) - term if minus else self.complete(total) + term
        return total

    def term(self) -> Rule:
        if self.misere:
            return self.misere.term()
        tokens = self.tokens
        check_nesting(self.depth)
        self.depth += 1
        negated = False
        while tokens.token in ("+", "-"):
            negated ^= tokens.advance() == "-"
        result: Term
        if tokens.literal:
            has_number = tokens.token[0] not in "^v*"
            literal = tokens.read_literal()
            if negated and has_number:
                literal, negated = literal._replace(number=-literal.number), False
            result = _literal_value(literal)
            if tokens.token in _SUFFIXES:
                result += self.partizan((yield from self.atom()))
        else:
            result = yield from (self.switch() if tokens.take("+-") else self.atom())
        self.depth -= 1
        return -self.complete(result) if negated else result

    def switch(self) -> Rule:
        tokens = self.tokens
        if tokens.take("("):
            left = yield from self.listed(")")
            self.expect(")")
            tokens.advance()
        elif tokens.take("{"):  # with no bar, the braces hold Left's options, as in CGSuite
            left = yield from self.listed("}")
            if not (left and tokens.take("}")):
                left = [(yield from self.body("}", left))]
        else:
            left = [(yield self.term())]
        if any(term is _PASS for term in left):
            raise tokens.error(_STRAY_PASS)
        options = [self.partizan(term) for term in left]
        return self.game(options, [-option for option in options])

    def atom(self) -> Rule:
        tokens = self.tokens
        if tokens.token in ("{", "("):
            return (yield from self.body("}" if tokens.advance() == "{" else ")"))
        if tokens.token in ("tiny", "miny"):
            return (yield from self.tiny())
        if tokens.token in self.names and not self.is_loopy:
            return self.names[tokens.advance()]
        if not (tokens.is_word and self.is_loopy):
            raise self.missing_value()
        if tokens.token == "pass":
            raise tokens.error(_STRAY_PASS)
        if tokens.take("inf"):
            return self.infinite_nimber()
        name = tokens.advance()
        if name in _RESERVED:
            return _named(name)
        if tokens.take("{"):
            return (yield from self.labelled(name))
        if name in self.names:
            return self.names[name]
        if re.fullmatch("h[0-9]+", name):
            return self.awaited.setdefault(name, Draft())
        raise tokens.error(f"{name[:30]} is neither a value nor a label, as a is in a{{0|a}}.")

    def labelled(self, label: str) -> Rule:
        outer = self.names.get(label)
        form = self.names[label] = Draft()
        self.fill(form, (yield from self.body("}")))
        del self.names[label]
        if outer is not None:
            self.names[label] = outer
        return form

    def tiny(self) -> Rule:
        word = self.tokens.advance()
        if not self.tokens.take("("):
            example = f"{word.title()}({self.examples.subscript})"
            raise self.tokens.error(f"expected a bracket, as in {example}.")
        subscript, zero = self.partizan((yield from self.body(")"))), [forms.zero()]
        tiny = self.partizan(self.game(zero, [self.game(zero, [-subscript])]))
        return tiny if word == "tiny" else -tiny

    def infinite_nimber(self) -> InfiniteNimber:
        tokens = self.tokens
        exits: list[int] = []
        if not tokens.take("("):
            raise tokens.error("expected a bracket, as in inf(0,1). The largest game is on.")
        while not tokens.take(")"):
            if (exits and not tokens.take(",")) or not re.fullmatch("[0-9]+", tokens.token):
                raise tokens.error("expected whole numbers in brackets, as in inf(0,1).")
            exits.append(integer(tokens.advance()))
        return InfiniteNimber(exits)

    def game(self, left: Sequence[Term], right: Sequence[Term]) -> Term:
        """The form {left | right}: in canonical form if it is short, and else as a draft."""
        if all(type(option) is Value for option in (*left, *right)):
            return canonical.simplify(left, right)
        form = Draft()

        def options(terms: Sequence[Term]) -> list[Term]:
            return [form if term is _PASS else self.option(term) for term in terms]

        form.options = options(left), options(right)
        return form

    def fill(self, draft: Draft, term: Term) -> None:
        """Give a label or an awaited name the form that it turned out to stand for."""
        if isinstance(term, Draft) and term.options is not None:
            draft.options = term.options
        else:
            draft.value = self.partizan(term)

    def complete(self, term: Term) -> Any:
        """The value of a term, which must not point to a form that is still open."""
        try:
            return value_of(term) if isinstance(term, Draft) else term
        except Incomplete:
            if self.awaited:
                raise self.tokens.error(f"{min(self.awaited)[:30]} is not defined.") from None
            raise self.tokens.error(
                "a label can only be an option inside its own form, as in a{0|a}; "
                "it cannot be added or negated there."
            ) from None

    def option(self, term: Term) -> Term:
        if isinstance(term, InfiniteNimber):
            raise self.tokens.error("inf(...) can only be added to nimbers and to its own kind.")
        return term

    def partizan(self, term: Term) -> PartizanValue:
        found: PartizanValue = self.option(self.complete(term))
        return found

    def missing_value(self) -> InputError:
        return self.tokens.error(f"expected a value, such as {self.examples.values}.")

    def expect(self, closer: str) -> None:
        tokens = self.tokens
        if tokens.token == closer:
            return
        if self.misere:
            ending = (
                "a definition ends with a semicolon." if closer else "expected +, - or the end."
            )
            raise tokens.error(ending)
        if tokens.token.startswith("*"):
            raise tokens.error(f"* is star and does not multiply. Write {self.examples.sums}.")
        if tokens.literal or tokens.token in ("{", "(") or (tokens.is_word and self.is_loopy):
            raise tokens.error(f"two values need {self.examples.separators} between them.")
        raise tokens.error(f"expected {closer} here." if closer else "this does not belong here.")


def _literal_value(literal: Literal) -> PartizanValue:
    number, ups, nim, order, cumulative = literal
    if order is None:
        arrow = "^" if ups > 0 else "v"
        return _named(arrow + ("[on]" if cumulative else "<on>")) + forms.closed(number, 0, nim)
    if order == 1:
        return forms.closed(number, ups, nim)
    if abs(ups) == 1:
        return powers.build(powers.Power(number, ups, order, cumulative, nim))
    if abs(ups) > arithmetic.MAX_OPENED_UPS:
        raise TooLarge(f"A power of up may be taken at most {arithmetic.MAX_OPENED_UPS:,} times.")
    unit = powers.build(powers.Power(Fraction(0), 1, order, cumulative, 0))
    return arithmetic.add(arithmetic.multiple(unit, ups), forms.closed(number, 0, nim))


def _named(name: str) -> PartizanValue:
    stoppers = named_stoppers()
    if name == "dud":
        return from_sides(stoppers["on"], stoppers["off"])
    form = stoppers["^[on]" if name == "upon" else name]
    return from_sides(form, form)
