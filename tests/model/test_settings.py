"""Typed settings, from a command line's text and from a saved match."""

import json
from typing import Literal

import pytest

import cgt
from cgt import ext


@cgt.impartial
def typed(
    n: int,
    word: str = "",
    *,
    takes: frozenset[int] = frozenset(),
    end: Literal["top", "Top", 2] = "top",
    wrap=False,
    limit: "int | None" = None,
    extra=(),
):
    return []


ENTRY = ext.describe(typed)


@pytest.mark.parametrize(
    ("words", "position"),
    [
        ("-3 101", typed(-3, "101")),
        ("n=4 word=a=b", typed(4, "a=b")),
        ("1 takes=3,1 wrap=YES", typed(1, takes=frozenset({1, 3}), wrap=True)),
        ("1 end=Top", typed(1, end="Top")),
        ("1 end=2 limit=7", typed(1, end=2, limit=7)),
        ("1 extra=[1,[2]]", typed(1, extra=(1, (2,)))),
    ],
)
def test_text_is_read_by_the_annotations(words, position):
    assert ENTRY.position(*words.split()) == position


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", r"takes 1 or 2 arguments \(N \[WORD\]\), but got 0"),
        ("1.5", "N must be a whole number"),
        ("1 takes=1,x", "Each number in takes must be a whole number"),
        ("1 end=side", "End must be top, Top or 2"),
        ("1 wrap=perhaps", "Wrap must be yes, no"),
    ],
)
def test_text_of_the_wrong_type_is_refused(words, message):
    with pytest.raises(cgt.InputError, match=message):
        ENTRY.position(*words.split())


@pytest.mark.parametrize(
    ("game", "name", "text"),
    [
        ("col", "board", "a,b\n"),
        ("node-kayles", "board", "a,b\n"),
        ("dots-and-boxes", "rows", "+-+\n| |\n+ +\n"),
        ("hackenbush", "edges", "ground,a,B\n"),
    ],
)
def test_a_saved_match_cannot_name_a_file(tmp_path, game, name, text):
    (file := tmp_path / "board.txt").write_text(text)
    assert cgt.catalogue(game).position(str(file)).moves()
    calls = [([str(file)], {}), ([str(file), None], {}), ([{"board": str(file)}], {})]
    for arguments, options in [*calls, ([], {name: str(file)})]:
        start = {"game": game, "arguments": arguments, "options": options}
        match = {"format": "cgt-match", "version": 1, "start": start, "misere": False, "moves": []}
        (saved := tmp_path / "match.json").write_text(json.dumps(match))
        with pytest.raises(cgt.FileError):
            cgt.Match.load(saved)
