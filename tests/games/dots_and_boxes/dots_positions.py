"""Random Dots and Boxes positions for tests."""

import random

import cgt
from cgt.base.bits import bits
from cgt.games.dots_and_boxes.lattice import EDGE


def free_lines(position):
    return position.board.lines & ~position.drawn


def lacking(position, line):
    """The fewest sides that a box beside this line lacks."""
    board, free = position.board, free_lines(position)
    return min((board.sides[box] & free).bit_count() for box in board.between[line] if box != EDGE)


def greedy_move(position, rng):
    """Take a box if there is one, or else avoid drawing a third side."""
    lines = {line: lacking(position, line) for line in bits(free_lines(position))}
    taking = [line for line, sides in lines.items() if sides == 1]
    safe = [line for line, sides in lines.items() if sides > 2]
    return position.board.names[rng.choice(taking or safe or list(lines))]


def played_down(size, lines_left, seed, care=1.0):
    """A position with so many lines left. `care` is the share of moves that are not random."""
    rng, position = random.Random(seed), cgt.DotsAndBoxes(*size)
    while free_lines(position).bit_count() > lines_left:
        if rng.random() < care:
            position = position.play(greedy_move(position, rng))
        else:
            line = rng.choice(list(bits(free_lines(position))))
            position = position.play(position.board.names[line])
    return position
