"""Split the text of a value into tokens, and read the numbers, ups and nimbers among them."""

from __future__ import annotations

import enum
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from cgt.base.errors import InputError, TooLarge
from cgt.base.spreadsheets import from_spreadsheet
from cgt.base.words import printable
from cgt.values import dyadic

MAX_LENGTH = 50_000_000
MAX_DIGITS = 100_000
MAX_NESTING = 10_000

_TEXTBOOK_SIGNS = str.maketrans(
    {
        "\N{UPWARDS ARROW}": "^",
        "\N{DOWNWARDS ARROW}": "v",
        "\N{UPWARDS DOUBLE ARROW}": "^^",
        "\N{DOWNWARDS DOUBLE ARROW}": "vv",
        "\N{ASTERISK OPERATOR}": "*",
        "\N{STAR OPERATOR}": "*",
        "\N{PLUS-MINUS SIGN}": "+-",
        "\N{INFINITY}": "inf",
        "\N{MINUS SIGN}": "-",
        "\N{EN DASH}": "-",
        "\N{DIVIDES}": "|",
        "\N{DOUBLE VERTICAL LINE}": "||",
        "\N{PARALLEL TO}": "||",
        "\N{FRACTION SLASH}": "/",
        "\N{ZERO WIDTH NO-BREAK SPACE}": " ",
    }
)
_GLYPHS = "¼½¾⅓⅔⅛⅜⅝⅞"
_LITERAL = re.compile(
    rf"""(?: (?P<whole>[0-9]*)(?P<glyph>[{_GLYPHS}])
           | (?P<decimal>[0-9]*\.[0-9]+)
           | (?P<top>[0-9]+) (?:\ */\ *(?P<bottom>[0-9]+))? )?
         (?: (?P<upon>[\^v](?:<on>|\[on\]))
           | (?: (?P<arrow>[\^v])(?P<count>[0-9]+) | (?P<run>\^+|v+) )
             (?: <(?P<power>[0-9]+)> | \[(?P<powers>[0-9]+)\] )? )?
         (?P<star>\*(?P<nim>[0-9]*))?""",
    re.VERBOSE,
)
_OTHER = re.compile(r"(?P<word>[a-z][a-z0-9_]*)|\|+|\+-|:=|.", re.DOTALL)
_MISERE_TOKEN = re.compile(r"(?P<word>g[0-9]+)|<[0-9]+>|:=|.", re.DOTALL)  # each digit is a heap
_SPACE = re.compile(r"\s*")
_DEFINES = re.compile(r"\s*:=")

_LOOPY_SIGN = re.compile(
    r"[&∞]|(?<![a-z])(?:on|off|over|under|dud|pass|upon|inf)(?![a-z])"
    r"|(?<![a-z0-9])(?!v|tiny|miny)[a-z][a-z0-9_]*\s*\{|(?<![a-z])h[0-9]+\s*:=",
    re.IGNORECASE,
)
_MISERE_OPENING = re.compile(r"""[\s"'\ufeff]*(?:[gG][0-9]+\s*:=\s*)?[*∗⋆]\s*\[""")
_MISERE_TERM = re.compile(r"[*∗⋆]\s*\[")


class Notation(enum.Enum):
    """The notation of loopy values takes in that of short ones."""

    SHORT = enum.auto()
    LOOPY = enum.auto()
    MISERE = enum.auto()


def notation_of(text: str) -> Notation:
    """The notation that a text appears to use."""
    if is_misere_text(text):
        return Notation.MISERE
    if _MISERE_TERM.search(text):
        raise InputError(
            "A misère value, such as *[2], can only be added to other misère values, or have them "
            "subtracted. In normal play a Nim heap has no brackets: *2."
        )
    return Notation.LOOPY if looks_loopy(text) else Notation.SHORT


def looks_loopy(text: str) -> bool:
    """Whether `text` uses a name or a sign that only the notation of loopy values has.

    >>> looks_loopy("5over"), looks_loopy("a{0|a}"), looks_loopy("{Tiny(2)|^[3]}")
    (True, True, False)
    """
    return len(text) <= MAX_LENGTH and _LOOPY_SIGN.search(text) is not None


def is_misere_text(text: str) -> bool:
    """Whether the text begins as a misère value does, and as no other value does.

    >>> is_misere_text("*[2#0]"), is_misere_text("*2")
    (True, False)
    """
    return _MISERE_OPENING.match(text) is not None


def check_nesting(depth: int) -> None:
    """Refuse what stands inside too many brackets."""
    if depth > MAX_NESTING:
        raise TooLarge(f"A value may be nested at most {MAX_NESTING:,} levels deep.")


class Literal(NamedTuple):
    """number + ups * ^<order> + *nim, or with ^[order] if it is cumulative."""

    number: Fraction
    ups: int
    nim: int
    order: int | None  # None for "on"
    cumulative: bool


class Tokens:
    """A cursor in the text. `token` is the next token, and is empty at the end."""

    def __init__(self, text: str, notation: Notation) -> None:
        if len(text) > MAX_LENGTH:
            raise TooLarge(f"A value may be written in at most {MAX_LENGTH:,} characters.")
        self.text = _unquoted(text.translate(_TEXTBOOK_SIGNS).lower())
        self.start = self.end = 0
        self.token = ""
        self.is_word = False
        self.literal: re.Match[str] | None = None
        self._is_misere = notation is Notation.MISERE
        self.advance()

    def advance(self) -> str:
        """Move on, and return the token that was passed."""
        passed = self.token
        space = _SPACE.match(self.text, self.end)
        assert space is not None
        self.start = space.end()
        if self._is_misere:
            found = _MISERE_TOKEN.match(self.text, self.start)
        else:
            literal = _LITERAL.match(self.text, self.start)
            self.literal = literal if literal and literal.group() else None
            found = self.literal or _OTHER.match(self.text, self.start)
        self.token = found.group() if found else ""
        self.is_word = found is not None and found.lastgroup == "word"
        self.end = self.start + len(self.token)
        return passed

    def take(self, token: str) -> bool:
        """Move on if the next token is `token`."""
        return self.token == token and bool(self.advance())

    def at_definition(self) -> bool:
        """Whether a name and := come next."""
        return self.is_word and _DEFINES.match(self.text, self.end) is not None

    def error(self, cause: str) -> InputError:
        """An error that shows the text and points at the next token."""
        before = self.text[max(0, self.start - 30) : self.start]
        after = self.text[self.start : self.start + 30]
        before, after = (printable(re.sub(r"\s", " ", part)) for part in (before, after))
        return InputError(
            f"Cannot read the value: {cause}\n  {before}{after}\n  {' ' * len(before)}^"
        )

    def read_literal(self) -> Literal:
        """Read the next token, which is a literal such as 3/4^^*2 or v[3]*."""
        assert self.literal is not None
        part = self.literal.groupdict("")
        if part["glyph"]:
            top, bottom = unicodedata.normalize("NFKD", part["glyph"]).split("\N{FRACTION SLASH}")
            x = integer(part["whole"]) + Fraction(int(top), int(bottom))
        elif part["decimal"]:
            x = Fraction(Decimal(_checked(part["decimal"])))
        elif integer(part["bottom"] or "1") == 0:
            raise self.error("a denominator cannot be 0.")
        else:
            x = Fraction(integer(part["top"]), integer(part["bottom"] or "1"))
        ups = integer(part["count"]) + len(part["run"])
        if "v" in (part["arrow"], part["run"][:1]):
            ups = -ups
        nim = integer(part["nim"] or "1") if part["star"] else 0
        if upon := part["upon"]:
            self.advance()
            sign = 1 if upon[0] == "^" else -1
            return Literal(dyadic.require_dyadic(x), sign, nim, None, upon.endswith("]"))
        order = integer(part["power"] or part["powers"] or "1")
        if order == 0 or (ups and self.text.startswith(("<", "["), self.end)):
            raise self.error("a power of up needs one whole number from 1, as in ^<2> or v[3]*.")
        self.advance()
        return Literal(dyadic.require_dyadic(x), ups, nim, order, bool(part["powers"]))


def _unquoted(text: str) -> str:
    """A value as it stands in a CSV file: perhaps in quotes, and perhaps after an apostrophe."""
    text = text.strip()
    if len(text) > 2 and text[0] == text[-1] == '"':
        text = text[1:-1]
    return from_spreadsheet(text)


def integer(digits: str) -> int:
    """Decimal reads any number of digits, where `int` refuses more than 4,300."""
    return int(digits or 0) if len(digits) < 600 else int(Decimal(_checked(digits)))


def _checked(digits: str) -> str:
    if len(digits) > MAX_DIGITS:
        raise TooLarge(f"A number in a value may have at most {MAX_DIGITS:,} digits.")
    return digits
