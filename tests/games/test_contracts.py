"""What every game in the catalogue must do, and that the contracts catch a game that does not."""

import ast
from dataclasses import dataclass, field
from pathlib import Path

import pytest

import cgt
from cgt import ext
from cgt.ext.testing import CONTRACTS, check
from cgt.model.catalogue import NAMES

GAMES = Path(cgt.__file__).with_name("games")
JSON_KEYS = """result to_move outcome best_moves more_moves suggested_moves grundy value temperature
margin total length layouts cover standard_error expected_shots expected_misses method certainty
assumes stopped"""


@pytest.mark.parametrize("contract", CONTRACTS)
@pytest.mark.parametrize("name", NAMES)
def test_contract(name, contract):
    assert cgt.catalogue(name).samples
    contract(name)


@pytest.mark.parametrize("line", ["pompoms", "col path:3", "battleship --size 3 --fleet 2"])
def test_every_kind_of_answer_has_the_same_keys(cli, line):
    assert list(cli(f"solve {line} --json").json) == JSON_KEYS.split()


def take_away(reason):
    rule = cgt.impartial(lambda n=9: {k: n - k for k in (1, 2) if k <= n})
    rule.__name__ = "take_away"
    ext.describe(rule, reason=lambda solution: reason(solution, solution.position.state))
    return rule


def pattern(solution, n, period):
    opening = solution.best_moves[0] if solution.best_moves else None
    text = f"The heap has {n} counters."
    return ext.Pattern(text=text, opening=opening, losing=lambda p: p.state % period == 0)


@pytest.mark.parametrize(
    ("reason", "fault"),
    [
        (lambda s, n: "x" * 30, "not in sentences"),
        (lambda s, n: "This is so by a well-known theorem.", "one reason is given for a"),
        (lambda s, n: f"Take {s.margin} from {n}.", "its answer reads"),
        (lambda s, n: ext.Argument(text=f"Take one from {n}.", opening=3), "no best move"),
        (lambda s, n: pattern(s, n, 2), "strategy"),
    ],
)
def test_a_poor_reason_breaks_the_contract(reason, fault):
    with pytest.raises(AssertionError, match=fault):
        check(take_away(reason))


def test_a_sound_reason_keeps_it():
    check(take_away(lambda s, n: pattern(s, n, 3)))


@dataclass(frozen=True)
class Forgetful(cgt.ImpartialGame):
    n: int = field(default=3, repr=False)

    def options(self):
        return [(k, Forgetful(k)) for k in range(self.n)]


def test_a_repr_that_loses_something_breaks_the_contract():
    with pytest.raises(AssertionError, match="its repr gives another position"):
        check(Forgetful)


def imports_from_cgt(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.module, alias.name) for alias in node.names)


EXAMPLES = [*GAMES.glob("*.py"), *GAMES.glob("euclid/*.py"), *GAMES.glob("fibonacci_nim/*.py")]
ENTRIES = [path for path in GAMES.rglob("__init__.py") if "describe(" in path.read_text("utf-8")]


@pytest.mark.parametrize(
    "path", sorted({*EXAMPLES, *ENTRIES}), ids=lambda path: path.relative_to(GAMES).as_posix()
)
def test_simple_games_and_all_entries_use_only_public_names(path):
    public = {"cgt": [*cgt.__all__, "ext", None], "cgt.ext": ext.__all__}
    own = f"cgt.games.{path.relative_to(GAMES).parts[0]}."
    for module, name in imports_from_cgt(path):
        if module.partition(".")[0] == "cgt" and not module.startswith(own):
            assert name in public.get(module, ()), f"{module}.{name}"


def test_every_public_name_loads_and_is_listed_for_editors():
    stub = ast.parse(Path(cgt.__file__).with_suffix(".pyi").read_text())
    imports = [node for node in stub.body if isinstance(node, ast.ImportFrom)]
    assert sorted(alias.name for node in imports for alias in node.names) == cgt.__all__
    assert [name for name in cgt.__all__ if not getattr(cgt, name).__doc__] == []
