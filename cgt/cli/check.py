"""`cgt check`."""

from __future__ import annotations

from typing import Any

from cgt.base.details import has_digest
from cgt.base.errors import InputError
from cgt.base.words import count, printable
from cgt.certificates.checker import check
from cgt.certificates.format import BadCertificate, Certificate
from cgt.cli.arguments import Parser, position_from
from cgt.cli.output import ANSWERED, complain, progress, say, say_json

DOES_NOT_HOLD = 1
_LONGEST_START = 2000  # characters


def main(argv: list[str]) -> int:
    parser = Parser(
        "check",
        "Verify a certificate from the rules alone. The status is 0 only if it holds. With GAME "
        "and ARGS it must be about that position; your own game needs them.",
        "cgt check col.jsonl.gz",
    )
    parser.add_argument("file", metavar="FILE", help="what `cgt prove` wrote")
    parser.add_game("the game's arguments, as for `cgt prove`", optional=True)
    parser.add_moves()
    add_limits(parser)
    parser.add_json()
    args = parser.parse_with_game(argv)
    if args.game is None and (args.moves or args.to_move):
        raise InputError("Moves and a player to move need a GAME to go with them.")
    try:
        with progress("Checking"):
            start = None if args.game is None else position_from(args)[0]
            limits = {"time_limit": args.time_limit, "memory_limit": args.memory_limit}
            certificate = check(args.file, start, **limits)
    except BadCertificate as error:
        if args.json:
            say_json({"holds": False, "line": error.line, "reason": error.cause})
        complain(f"The certificate does not hold. {error}")
        return DOES_NOT_HOLD
    if args.json:
        say_json({"holds": True} | summary(certificate))
    else:
        say(certificate)
        say(f"The certificate holds: {count(certificate.lines, 'line')} checked against the rules.")
        if start is None and has_digest(str(certificate)):
            say(_start_in_full(certificate))
    return ANSWERED


def _start_in_full(certificate: Certificate) -> str:
    """What the digest in the first line stands for."""
    start = repr(certificate.position)
    if len(start) > _LONGEST_START:
        return "The start is too long to show here. --json gives it in full."
    return f"The start in full: {printable(start)}"


def add_limits(parser: Parser) -> None:
    parser.add_argument("--time-limit", type=float, metavar="SECONDS", help="stop after this")
    parser.add_argument("--memory-limit", type=float, metavar="MB", help="stop at this much")


def summary(certificate: Certificate) -> dict[str, Any]:
    """The keys of --json."""
    return {
        "statement": str(certificate),
        "position": repr(certificate.position),
        "result": certificate.result,
        "margin": certificate.margin,
        "total": certificate.total,
        "to_move": certificate.position.to_move,
        "misere": certificate.misere,
        "lines": certificate.lines,
    }
