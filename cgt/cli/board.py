"""`cgt board`."""

from __future__ import annotations

import warnings

from cgt.base.overwrites import check_outputs
from cgt.base.words import sentence
from cgt.boards import board
from cgt.boards.core import BoardWarning
from cgt.cli.arguments import Parser
from cgt.cli.output import ANSWERED, complain, progress, say, say_json
from cgt.model.settings import NAME_FIELD, READING_OPTIONS


def main(argv: list[str]) -> int:
    parser = Parser(
        "board",
        "The regions and borders that are read from a map or graph.",
        "cgt board us-west --out west.png",
    )
    parser.add_argument("source", metavar="FILE", help="a file, or a board such as grid:3x3")
    for option in (NAME_FIELD, *READING_OPTIONS):
        parser.add_argument(option.flag, metavar=option.placeholder, help=option.help)
    parser.add_argument("--out", metavar="FILE", help="also save a picture: .svg or .png")
    parser.add_json()
    args = parser.parse_args(argv)
    if args.out:
        check_outputs([args.out], vars(args) | {"out": None})
    with progress("Reading"), warnings.catch_warnings():
        warnings.simplefilter("ignore", BoardWarning)  # All of them are given below.
        found = board(args.source, args.name_field, format=args.format, columns=args.columns)
    heading = f"{found.file or sentence(found.title)}: {found.summary}"
    if args.out:
        from cgt.pictures.boards import board_picture

        board_picture(found, heading).save(args.out)
    if args.json:
        sizes = {"regions": len(found), "borders": len(found.borders)}
        say_json(sizes | {"neighbours": found.to_dict(), "warnings": found.warnings})
    else:
        say(f"{heading}.")
        for name, others in found.to_dict().items():
            say(f"  {_listed(name)}: {', '.join(map(_listed, others)) or '(none)'}")
    for doubt in found.warnings:
        complain(f"Warning: {doubt}")
    return ANSWERED


def _listed(name: str) -> str:
    return f'"{name}"' if "," in name or ":" in name else name
