"""Bit arithmetic in the package does not lean on the precedence of operators."""

import pytest
from brackets import PACKAGE, missing_brackets, with_brackets


@pytest.mark.parametrize(
    ("bare", "bracketed"),
    [
        (b"a >> b * c & (1 << c - 1) - 1", b"(a >> (b * c)) & ((1 << (c - 1)) - 1)"),
        (b"a & b == 0", b"(a & b) == 0"),
        (b"f(a | b & c) >> 8 >> n", b"(f(a | (b & c)) >> 8) >> n"),
        (b"a | b | (c & ~d)", b"a | b | (c & ~d)"),
        (b"a + b * c < d", b"a + b * c < d"),
    ],
)
def test_brackets_go_where_bit_operators_meet_others(bare, bracketed):
    assert with_brackets(bare) == bracketed


def test_the_package_has_its_brackets():
    bare = {
        f"{path.relative_to(PACKAGE)}:{line}"
        for path in PACKAGE.rglob("*.py")
        for line, _, _ in missing_brackets(path.read_bytes())
    }
    assert not bare, "`python tests/brackets.py && ruff format` puts them in."
