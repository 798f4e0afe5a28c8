"""Fuzz the notation of loopy values: python tests/fuzz/fuzz_loopy.py -max_total_time=60."""

import sys

import atheris

with atheris.instrument_imports(include=["cgt"]):
    from cgt.base.errors import InputError, LimitReached
    from cgt.base.limits import limits
    from cgt.values.loopy import LoopyValue

# Bytes from 128 up stand for whole pieces, so that most inputs get past the syntax.
PIECES = (
    "{ } | || ( ) , + - +- & ^ v * *2 0 1 -2 1/2 ½ ± İ Tiny( Miny( on off over under dud pass "
    "^[on] v<on> a{ a b{ b |a} {0|pass} {pass| {1|0} h1:= h1 h2:= h2 ; inf( ∞"
)


def read(data):
    pieces = PIECES.split()
    text = "".join(chr(byte) if byte < 128 else pieces[byte % len(pieces)] for byte in data)
    try:
        with limits(seconds=0.2):  # A short text can ask for a long calculation.
            g = LoopyValue(text)
    except (InputError, LimitReached):
        return
    try:
        with limits(seconds=1):
            assert LoopyValue(str(g)) == g
            assert LoopyValue(f"-({g})") == -g
    except LimitReached:
        return


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
