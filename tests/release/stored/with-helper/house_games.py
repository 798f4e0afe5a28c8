"""A user's games. The files beside this one know them by their code, so do not edit it."""

import functools
from dataclasses import dataclass
from math import gcd

import house_rules

import cgt

STEPS = (1, 3, 4)
SQUARES = [k * k for k in range(1, 40)]
n = 7  # as a script has, beside the attribute `n` below


@cgt.impartial
def alone(n):
    return [n - k for k in STEPS if k <= n and gcd(n, k) > 0]


@cgt.impartial
def helped(n):
    return [n - k for k in STEPS if k <= n and house_rules.is_alive(n)]


@functools.cache
def squares_to(most):
    return [k for k in SQUARES if k <= most]


@dataclass(frozen=True)
class Squares(cgt.ImpartialGame):
    n: int

    def options(self):
        if house_rules.is_alive(self.n):
            for k in squares_to(self.n):
                yield k, Squares(self.n - k)


@cgt.board_game(impartial=True, symmetry="all")
def pairs(at):
    for cell in cgt.each(at.empty):
        for other in cgt.each(at.beside(cell) & at.empty):
            if house_rules.is_alive(cell):
                yield at.blocked(cell | other)
