"""Certificates are written for every kind of game, hold, and agree with the plain search."""

import gzip
import json
import os
import random
import subprocess
import sys
from dataclasses import dataclass

import pytest
from walks import position_of

import cgt
from cgt.cli.main import main

SAMPLES = [
    f"{entry.name} {sample}"
    for entry in cgt.catalogue().values()
    if not issubclass(entry.position_class, cgt.HiddenGame)
    for sample in entry.samples[:2]
]


@cgt.impartial
def kayles(n):
    return [kayles(a) + kayles(n - k - a) for k in (1, 2) for a in range(n - k + 1)]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "proof.jsonl"


def certified(position, file, own=False, misere=False):
    written = cgt.prove(position, file, misere=misere)
    checked = cgt.check(file, position if own else None)
    assert checked == written
    return checked.result


def searched(position, misere=False):
    return cgt.solve(position, ask="result", method="search", misere=misere).result


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_catalogue(sample, file):
    position = position_of(sample)
    if position.loopy and searched(position) == "draw":
        with pytest.raises(cgt.InputError, match="need never end"):
            cgt.prove(position, file)
    else:
        assert certified(position, file) == searched(position)


@pytest.mark.parametrize(
    "position",
    [cgt.Nim(1, 1, 2), cgt.Nim(1, 1), cgt.Col("path:4"), cgt.TicTacToe().play("b2"), cgt.Hex(2)],
    ids=str,
)
def test_misere(position, file):
    assert certified(position, file, misere=True) == searched(position, misere=True)


@pytest.mark.parametrize(
    "position",
    [
        cgt.Nim(3, 4) + cgt.Queen("E8"),
        cgt.Nim(5) + cgt.Nim(6) + cgt.Nim(3),
        cgt.Snort("path:4") + cgt.Domineering(2, 3) + cgt.Nim(2),
        (cgt.Col("path:4") + cgt.value("-1/2")).with_turn("left"),
        (cgt.Domineering(3, 3) + cgt.value("{2|^}")).with_turn("right"),
    ],
    ids=str,
)
def test_sums(position, file):
    assert certified(position, file) == searched(position)
    assert '["sum"' in file.read_text()


def test_an_own_game_splits_into_the_sums_that_it_lists(file):
    assert certified(kayles(30), file, own=True) == "win"
    assert cgt.check(file, kayles(30)).lines < 5000


def test_an_own_game_is_named_by_the_user(file):
    cgt.prove(kayles(5), file)
    with pytest.raises(cgt.FileError, match="your own game"):
        cgt.check(file)
    with pytest.raises(cgt.FileError, match=r"line 1: .*not 'kayles\(6\)'"):
        cgt.check(file, kayles(6))


def test_sets_of_text_read_alike_in_every_process(file):
    program = (
        "import cgt, sys\n"
        "letters = cgt.impartial(lambda left: [left - {letter} for letter in left])\n"
        "start = letters(frozenset('abcd'))\n"
        "cgt.prove(start, sys.argv[1]) if sys.argv[2] == '1' else cgt.check(sys.argv[1], start)"
    )
    for seed in "12":
        command = [sys.executable, "-c", program, file, seed]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)


def test_a_false_key_proves_nothing(file):
    @dataclass(frozen=True)
    class Careless(cgt.ImpartialGame):
        n: int

        def options(self):
            return [(k, Careless(self.n - k)) for k in (1, 2) if k <= self.n]

        def components(self):
            return [Careless(1)] * self.n

    with pytest.raises(cgt.RulesError, match=r"components\(\) is false"):
        cgt.prove(Careless(3), file)
    assert not file.exists()


def random_map(rng, size):
    near = {str(region): [] for region in range(size)}
    for region in range(1, size):
        for other in rng.sample(range(max(0, region - 5), region), min(region, rng.randint(1, 2))):
            near[str(region)].append(str(other))
    return near


@pytest.mark.parametrize("game", [cgt.Col, cgt.Snort])
def test_random_maps(game, file):
    pytest.importorskip("numba")
    rng = random.Random(1)
    for size in range(11, 23):
        position = game(random_map(rng, size), turn=size % 2)
        position = position.play(rng.choice(position.moves()))
        assert certified(position, file) == cgt.solve(position, ask="result").result


@pytest.mark.parametrize(
    ("position", "result"),
    [
        (cgt.Col("grid:5x5"), "loss"),
        (cgt.Col("path:64").play(*range(2, 60, 4)), None),
        (cgt.Col("grid:20x20"), "loss"),
        (cgt.Snort("grid:9x9"), "win"),
        (cgt.Cram(10, 10), "loss"),
        (cgt.Cram(9, 10), "win"),
        (cgt.Domineering(5, 5), "loss"),
        (cgt.Domineering(4, 6, turn="right"), "win"),
    ],
    ids=str,
)
def test_placement_games(position, result, file):
    pytest.importorskip("numba")
    assert certified(position, file) == (result or cgt.solve(position, ask="result").result)
    assert json.loads(file.read_text().splitlines()[0])["inferences"] == "placement"


@pytest.mark.parametrize("position", [cgt.Col("petersen"), cgt.Snort("grid:3x3"), cgt.Cram(3, 4),
                                      cgt.Domineering(3, 4)], ids=str)  # fmt: skip
def test_the_table_of_rivals_is_what_the_rules_play(position):
    """The inferences read `conflicts`, so it must say just what `options` does."""
    rng = random.Random(2)
    for _ in range(20):
        now, legal = position, position.legal
        while True:
            moves = [
                (way, move)
                for way in now.conflicts.ways(now.mover)
                for move in range(len(now.conflicts.neighbours))
                if legal[way] >> move & 1
            ]
            assert [now.move_at(*move) for move in moves] == now.moves()
            if not moves:
                break
            move = rng.choice(moves)
            now, legal = now.play(now.move_at(*move)), now.conflicts.after(legal, *move)


@pytest.mark.parametrize("size", [(4, 4), (3, 5), (5, 3)])
def test_hex(size, file):
    rng = random.Random(3)
    position = cgt.Hex(*size)
    while True:
        assert certified(position, file) == cgt.solve(position, ask="result").result
        if position.is_over:
            break
        position = position.play(rng.choice(position.moves()))


def test_hex_with_the_swap(file):
    assert certified(cgt.Hex(3, swap=True), file) == "loss"


def test_what_has_no_certificate(file):
    with pytest.raises(cgt.InputError, match="cannot see everything"):
        cgt.prove(cgt.Battleship(), file)
    with pytest.raises(
        cgt.TooLarge, match=r"known by .*, but a certificate must answer every move"
    ):
        cgt.prove(cgt.Nim(10**9, 10**9), file)
    with pytest.raises(cgt.InputError, match="it is loopy"):
        cgt.prove(cgt.impartial(loopy=True)(lambda n: [1 - n])(0), file)
    with pytest.raises(cgt.InputError, match="does not exist"):
        cgt.prove(cgt.Nim(1), file / "missing" / "x")
    file.write_text("kept")
    with pytest.raises(cgt.LimitReached):
        cgt.prove(cgt.Nim(40, 50, 60, 70), file, time_limit=0.1)
    assert file.read_text() == "kept"


def test_the_commands(tmp_path, capsys):
    file = str(tmp_path / "col.jsonl.gz")
    assert main(["prove", "col", "path:5", "--move", "1", "--out", file]) == 0
    with gzip.open(file) as unzipped:
        assert list(json.loads(next(unzipped)))[:4] == ["format", "version", "start", "result"]
    assert main(["check", file]) == 0
    assert "The certificate holds" in capsys.readouterr().out
    assert main(["check", file, "col", "path:5", "--move", "1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["holds"] is True
    assert main(["check", file, "col", "path:5"]) == 1
    assert "line 1: this certificate is about" in capsys.readouterr().err
    assert main(["check", __file__]) == 2


def test_checking_loads_no_solver(tmp_path):
    positions = [cgt.Col("grid:4x4"), cgt.Hex(3), cgt.Nim(2, 3) + cgt.Pompoms(3, 4)]
    files = [tmp_path / f"{number}.jsonl" for number in range(len(positions))]
    for position, file in zip(positions, files, strict=True):
        cgt.prove(position, file)
    program = (
        "import sys, cgt\n"
        "assert all(cgt.check(file).result for file in sys.argv[1:])\n"
        "words = ('solver', 'solving', 'cgt.search', 'cgt.engine', 'proving', 'numba')\n"
        "assert not (found := [m for m in sys.modules if any(w in m for w in words)]), found"
    )
    subprocess.run([sys.executable, "-c", program, *files], check=True, capture_output=True)
