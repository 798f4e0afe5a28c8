"""Finds bit arithmetic that leans on the precedence of operators, and puts the brackets in.

    python tests/brackets.py [FILE ...]

rewrites the files, or all of `cgt/`, so that `a >> b & 1 == c` reads `((a >> b) & 1) == c`. Run
`ruff format` afterwards. A file is changed only if its syntax tree stays the same.
"""

import ast
import sys
from itertools import accumulate
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "cgt"
SHIFTS = (ast.LShift, ast.RShift)
BITWISE = (*SHIFTS, ast.BitAnd, ast.BitOr, ast.BitXor)


def operands_to_bracket(node):
    """The operands of a node that must stand in brackets, whether or not they do."""
    if isinstance(node, ast.Compare):
        operands = [node.left, *node.comparators]
        return [x for x in operands if isinstance(x, ast.BinOp) and isinstance(x.op, BITWISE)]
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, BITWISE)):
        return []
    return [
        x
        for x in (node.left, node.right)
        if isinstance(x, ast.BinOp) and (type(x.op) is not type(node.op) or type(x.op) in SHIFTS)
    ]


def missing_brackets(source: bytes):
    """The line number, start and end of each operand that lacks its brackets."""
    line_starts = [0, *accumulate(map(len, source.splitlines(keepends=True)))]

    def span(node):
        start = line_starts[node.lineno - 1] + node.col_offset
        return start, line_starts[node.end_lineno - 1] + node.end_col_offset

    found = []
    for node in ast.walk(ast.parse(source)):
        for operand in operands_to_bracket(node):
            (outer_start, outer_end), (start, end) = span(node), span(operand)
            before, after = source[outer_start:start].rstrip(), source[end:outer_end].lstrip()
            if not (before.endswith(b"(") or after.startswith(b")")):
                found.append((operand.lineno, start, end))
    return found


def with_brackets(source: bytes) -> bytes:
    """The same code with the missing brackets put in."""
    spans = missing_brackets(source)
    marks = [(start, b"(") for _, start, _ in spans] + [(end, b")") for _, _, end in spans]
    changed = source
    for at, mark in sorted(marks, reverse=True):
        changed = changed[:at] + mark + changed[at:]
    assert ast.dump(ast.parse(changed)) == ast.dump(ast.parse(source))
    return changed


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or PACKAGE.rglob("*.py")):
        if (fixed := with_brackets(path.read_bytes())) != path.read_bytes():
            path.write_bytes(fixed)
            print(path)
