import itertools

import pytest
import sympy

import cgt
from cgt.research.bfiles import parse_bfile

# OEIS A002186
KAYLES = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 1, 4, 3, 2, 1, 4, 6, 7]


def bfile(tmp_path, terms, first=0):
    path = tmp_path / "b.txt"
    path.write_text("".join(f"{n} {term}\n" for n, term in enumerate(terms, first)), "utf-8")
    return path


@pytest.mark.parametrize(
    "line",
    [
        "rook 0..20 0..20 --value 'a xor b'",
        "pompoms 1..20 1..20 --losing 'odd(a) and odd(b)'",
        "pompoms 9 1..20 --losing 'odd(n)'",
        "subtraction 1,3,4 0..50 --losing 'n mod 7 in (0, 2)'",
        "nim 0..6 0..6 --misere --where 'a > 1' --losing 'a == b'",
        "snort path:1..5 --losing false",
        "domineering 1 1..9 --value '-(n//2)'",
        "queen 165580100..165580150 267914295 --losing 'a == floor(phi*(b - a))'",
    ],
)
def test_true_claims(cli, line):
    ran = cli("verify " + line)
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.startswith("Holds in all")


def test_a_false_claim(cli):
    ran = cli("verify queen 0..20 0..20 --value 'a xor b' --json")
    assert ran.status == 1
    assert ran.json == {
        "holds": False,
        "checked": 4,
        "counterexample": [1, 1],
        "claimed": "0",
        "assumes": None,
        "actual": "2",
        "stopped": None,
    }


def test_cases_come_once_each_and_smallest_first():
    seen = []
    axes = [range(0, 9, 4), [5, 1, 3], range(3, -1, -1)]
    cgt.verify(cgt.Nim, *axes, value=lambda *h: seen.append(h) or h[0] ^ h[1] ^ h[2])
    assert seen == sorted(itertools.product(*axes), key=lambda case: (sum(case), case))


def test_huge_ranges_cost_nothing_if_the_claim_fails_early():
    huge = range(10**17)
    assert cgt.verify(cgt.Rook, huge, huge, value="a + b").counterexample == (1, 1)


def test_a_limit_is_not_a_verdict(cli):
    ran = cli("verify rook 0..999999 0..999999 --value 'a xor b' --time-limit 0.05 --json")
    assert (ran.status, ran.json["holds"], ran.json["stopped"]) == (3, None, "time")


def test_other_kinds_of_claim():
    @cgt.impartial
    def take(coins):
        return [coins - k for k in (1, 2) if k <= coins]

    assert cgt.verify(take, range(30), value="coins mod 3")
    assert cgt.verify(take, range(30), value=sympy.Symbol("n") % 3)
    assert cgt.verify(take, range(30), losing=sympy.Eq(sympy.Symbol("n") % 3, 0))
    assert cgt.verify(take, range(300), value=cgt.conjecture(cgt.table(take, 30)))
    assert cgt.verify(cgt.Snort, ["path:2"], value=lambda board: "{1|-1}")
    assert not cgt.verify(cgt.Snort, ["path:2"], value=0)


def test_bfiles(tmp_path, cli):
    assert (
        "all 24 cases" in cli("verify octal 0.77 0..999999999 --bfile", bfile(tmp_path, KAYLES)).out
    )
    assert cli("verify octal 0.77 0..99 --bfile", bfile(tmp_path, KAYLES, 1)).status == 1
    assert cli("verify octal 0.77 0..99 --shift 1 --bfile", bfile(tmp_path, KAYLES, 1)).status == 0
    wrong = bfile(tmp_path, [*KAYLES[:15], 8, 9])
    assert cli("verify octal 0.77 0..99 --json --bfile", wrong).json["counterexample"] == [
        "0.77",
        15,
    ]


def test_a_bfile_of_losing_positions(tmp_path):
    squares = cgt.impartial(lambda n: [n - k * k for k in range(1, n + 1) if k * k <= n])
    lost = [0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39]  # OEIS A030193
    found = cgt.verify(squares, range(99), bfile=bfile(tmp_path, lost, 1), terms="losing")
    assert (found.holds, found.checked) == (True, 40)
    found = cgt.verify(
        squares, range(99), bfile=bfile(tmp_path, lost[:3] + lost[4:]), terms="losing"
    )
    assert found.counterexample == (7,)


@pytest.mark.parametrize("column", ["grundy", "result"])
def test_an_exported_table_verifies(tmp_path, column):
    ranges = range(1, 7), range(2, 8)
    cgt.sweep(cgt.Pompoms, *ranges, jobs=1).export(tmp_path / "b.txt", column)
    terms = "value" if column == "grundy" else column
    found = cgt.verify(cgt.Pompoms, *ranges, bfile=tmp_path / "b.txt", terms=terms)
    assert (found.holds, found.checked) == (True, 21)


def test_bfiles_as_people_save_them():
    assert parse_bfile('A002186\nn;a(n)\n\n"0";"0"\n1\t1.0 # one\n2, −2,\n') == {0: 0, 1: 1, 2: -2}
    for text in ("0 0\n1\n", "0 0\n0 1\n", "0 0\n1 1.5\n", "0 0\n1 1,000\n"):
        with pytest.raises(cgt.FileError, match="line 2"):
            parse_bfile(text)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rook 0..5 0..5", "one claim"),
        ("rook 0..5 0..5 --value a --losing 'a == b'", "one claim"),
        ("rook 0..5 0..5 --losing 'a xor b'", "a condition is needed"),
        ("rook 0..5 0..5 --value 'a == b'", "not a value"),
        ("rook 0..5 0..5 --value n", "variables here are a and b"),
        ("rook 0..5 0..5 --value a --misere", "no value"),
        ("rook 0..5 0..5 --value a --where 'a > 9'", "nothing to test"),
        ("rook 5..0 0..5 --value a", "smaller number first"),
        ("rook 0..5 0..5 --value a --shift 1", "none is given"),
        ("pompoms 0..5 0..5 --value a", "at least 1"),
        ("nim 0..5 --bfile missing.txt", "no such file"),
    ],
)
def test_mistakes(cli, line, words):
    ran = cli("verify " + line)
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


def test_a_conjecture_about_partizan_values_can_be_verified():
    @cgt.partizan
    def ups(n):
        return ([0], [n - 1]) if n > 1 else ([0], [0]) if n else ([], [])

    guess = cgt.conjecture(cgt.table(ups, 24))
    assert cgt.verify(ups, range(40), value=guess).holds
    assert cgt.verify(lambda n: ups(n + 1), range(40), value=guess).holds is False


def test_a_games_own_formula_is_no_witness():
    @cgt.impartial
    def take(n):
        return [n - k for k in (1, 2) if k <= n]

    cgt.ext.describe(take, formula=cgt.ext.Formula("thirds", grundy=lambda n: n % 3 + (n == 45)))
    assert cgt.verify(take, range(60), value="n % 3").holds


def test_the_claims_behind_a_verdict_are_named():
    @cgt.board_game(impartial=True, symmetry="all", strip=True)
    def take_one(at):
        return (at.blocked(cell) for cell in cgt.each(at.empty))

    verdict = cgt.verify(take_one, range(1, 5), value=lambda n: n % 2)
    assert verdict.holds and verdict.to_dict()["assumes"] == ["symmetry"]
    assert "assumes the game's own claim of symmetry" in verdict.message
