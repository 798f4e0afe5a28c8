"""`cgt sweep`."""

from __future__ import annotations

import argparse
import os
import sys
from typing import Any

from cgt.base.errors import InputError
from cgt.base.overwrites import check_outputs
from cgt.base.words import quote
from cgt.cli.arguments import Parser, entry_from, family_from, game_options, solving_options
from cgt.cli.output import ANSWERED, BAD_INPUT, STOPPED, complain, say, say_json
from cgt.reasons.answer import readings
from cgt.research.sweeps import exports
from cgt.research.sweeps.family import axis
from cgt.research.sweeps.results import Sweep
from cgt.research.sweeps.run import sweep


def main(argv: list[str]) -> int:
    args = _parser().parse_with_game(argv)
    for path in args.export:
        exports.check(path, args.column)
    saved = args.game.lower().endswith(".jsonl")
    if saved and (args.arguments or args.out):
        raise InputError("A file of results can only be exported. To resume, repeat its command.")
    named = [axis(given) for given in args.arguments if ".." in given]  # as in map1..3.csv
    piped = sys.stdin if "-" in args.arguments else None
    others = vars(args) | {"out": None, "export": None}
    check_outputs([args.out, *args.export], [others, named, piped])
    results = Sweep(args.game) if saved else _run(args)
    kept = saved or args.out or args.export
    if kept and args.json:
        say_json({"cases": len(results), "failed": results.failed, "stopped": results.stopped})
    elif kept:
        resumed = f" {results._resumed:,} were there already." if results._resumed else ""
        say(f"{args.out + ': ' if args.out else ''}{results}.{resumed}")
    elif results.failed or results.stopped:
        complain(f"{results}.")
    if kept and results.failed:
        case = next(case for case in results if case["error"] is not None)
        complain(f"The first to fail was {quote(exports.cell(case['arguments']))}: {case['error']}")
    for path in args.export:
        results.export(path, args.column)
    return BAD_INPUT if results.failed else STOPPED if results.stopped else ANSWERED


def _parser() -> Parser:
    parser = Parser(
        "sweep",
        "Solve a family of positions, and write one line of JSON for each. "
        "With a .jsonl file of results in place of GAME, only export it.",
        "cgt sweep pompoms 1..20 1..20 --out pompoms.jsonl, or: geng -c 6 | cgt sweep snort -",
    )
    parser.add_game(
        "the game's arguments, with ranges: 1..20, 1..99..2, grid:2x1..6. "
        "A .g6 file, or - for standard input, gives graphs in graph6"
    )
    add = parser.add_argument
    add("--where", metavar="FORMULA", help="only the cases for which this holds: 'a <= b'")
    parser.add_solving()
    add("--to-move", metavar="NAME", help="who starts a partizan game: a colour, left or right")
    add("--out", metavar="FILE", help="write to this .jsonl file, or resume from it")
    add("--retry", action="store_true", help="solve again the cases that failed or were stopped")
    add(
        "--export",
        metavar="FILE",
        action="append",
        default=[],
        help="at the end write a .csv, a .tex table or a .txt b-file; repeatable",
    )
    add("--column", metavar="KEY", help="what a table or b-file holds; by default the value")
    add("--jobs", metavar="N", help="how many processes; by default one a core")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster at this address")
    add("--json", action="store_true", help="with --out, print the summary as JSON")
    return parser


def _run(args: argparse.Namespace) -> Sweep:
    entry = entry_from(args)
    arguments, graph6 = args.arguments, None
    if arguments and (arguments[0] == "-" or arguments[0].lower().endswith((".g6", ".graph6"))):
        graph6, *arguments = arguments
        if not entry.takes_a_map and args.game not in args.own:
            raise InputError(f"{entry.name} is not played on a graph. Give it ranges, like 1..20.")
    if args.retry and not args.out:
        raise InputError("--retry needs the file of an earlier sweep, as --out.")
    if entry.takes_a_map:
        for path in filter(os.path.isfile, arguments):
            for reading in readings(entry.position(path, **game_options(args, entry))):
                complain(reading)
    printing = not args.out and not args.export
    return sweep(
        family_from(args),
        *arguments,
        graph6=_standard_input() if graph6 == "-" else graph6,
        where=args.where,
        out=sys.stdout if printing else args.out or None,
        retry=args.retry,
        to_move=args.to_move,
        jobs=args.jobs,
        scheduler=args.scheduler,
        progress=sys.stderr.isatty() and not (printing and sys.stdout.isatty()),
        **solving_options(args),
    )


def _standard_input() -> Any:
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("- reads graphs from a pipe, as in: geng -c 6 | cgt sweep snort -")
    try:
        # Python aborts at exit if a thread is still waiting inside `sys.stdin` itself.
        return open(sys.stdin.fileno(), "rb", closefd=False)
    except OSError:
        return sys.stdin
