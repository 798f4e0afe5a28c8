"""Fuzz moves, sheets and matches: python tests/fuzz/fuzz_moves.py -max_total_time=60."""

import contextlib
import json
import sys

import atheris

with atheris.instrument_imports(include=["cgt"]):
    import cgt
    from cgt.model.records import replay
    from cgt.playing.match_files import parse
    from cgt.playing.position_data import to_data
    from cgt.playing.score_sheets import moves_on_sheet

    STARTS = [entry.position() for entry in cgt.catalogue().values() if entry.takes(0)]

STARTS += [
    cgt.Nim(3, 4) + cgt.Queen() + cgt.Snort({"A": ["B"]}) + cgt.value("1/2"),
    cgt.Octal("0.77", 9),
]
# Bytes from 128 up stand for whole pieces, so that most inputs get past the syntax.
PIECES = "3+7 3x5=3x2+3x3 E3 22 5 Utah c3 a1-b1 a1-a2 5->2 9->3+4 2: swap pass hit miss Turn 1. ² ٣"
PIECES += " Move Player Seconds Black White Ann hexworld.org/board/#5c1, :s not sunk wind"
JUNK = [
    None,
    True,
    -1,
    0,
    3,
    2.5,
    10**30,
    "",
    "x",
    "+-+",
    "grid:2x2",
    [],
    [[]],
    [1, 2],
    {},
    [[0, 9]],
]


def damaged(data, choices):
    """The data with some of its parts replaced."""
    choice = next(choices, 255)
    if choice < 40:
        return JUNK[choice % len(JUNK)]
    if isinstance(data, dict):
        return {key: damaged(item, choices) for key, item in data.items()}
    if isinstance(data, list | tuple):
        return [damaged(item, choices) for item in data]
    return data


def read(data):
    if not data:
        return
    start, pieces = STARTS[data[0] % len(STARTS)], PIECES.split()
    text = "".join(chr(byte) if byte < 128 else pieces[byte % len(pieces)] for byte in data[1:])
    with contextlib.suppress(cgt.InputError):
        list(replay(start, moves_on_sheet(start, text)))
    saved = {"start": to_data(start), "misere": False, "moves": text.split()[:3]}
    body = damaged(saved, iter(b"\xff" + data[1:]))
    with contextlib.suppress(cgt.InputError):
        str(parse(json.dumps({"format": "cgt-match", "version": 1, **body}), "match").position)


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
