"""`cgt prove`."""

from __future__ import annotations

import argparse
import os

from cgt.base.overwrites import check_outputs
from cgt.base.words import count
from cgt.certificates.proving import prove
from cgt.cli.arguments import Parser, position_from
from cgt.cli.check import add_limits, summary
from cgt.cli.output import ANSWERED, progress, say, say_json


def main(argv: list[str]) -> int:
    args = _arguments(argv)
    with progress("Proving"):
        position, _ = position_from(args)
        check_outputs([args.out], vars(args) | {"out": None})
        limits = {"time_limit": args.time_limit, "memory_limit": args.memory_limit}
        certificate = prove(position, args.out, misere=args.misere, margin=args.margin, **limits)
    size = os.path.getsize(args.out)
    if args.json:
        say_json(summary(certificate) | {"bytes": size})
    else:
        say(certificate)
        written = f"{count(certificate.lines, 'line')}, {count(size, 'byte')}"
        say(f"Wrote {args.out}: {written}. `cgt check` verifies it.")
    return ANSWERED


def _arguments(argv: list[str]) -> argparse.Namespace:
    parser = Parser(
        "prove",
        "Write a certificate of who wins, which `cgt check` verifies from the rules alone.",
        "cgt prove col grid:5x7 --out col.jsonl.gz",
    )
    parser.add_game("the game's arguments; a lone + adds another game")
    parser.add_moves()
    add = parser.add_argument
    add("--out", metavar="FILE", required=True, help="JSON Lines; gzipped if it ends in .gz")
    add("--misere", action="store_true", help="whoever cannot move wins")
    add("--no-margin", dest="margin", action="store_false", help="prove only who wins on points")
    add_limits(parser)
    parser.add_json()
    return parser.parse_with_game(argv)
