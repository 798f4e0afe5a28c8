"""What is known about Hex without a search."""

from __future__ import annotations

from cgt.games.hex.rhombus import Rhombus
from cgt.games.hex.rules import BLACK, WHITE, Hex

STEALING, SWAPPING, PAIRING = "strategy stealing", "the swap rule", "a pairing strategy"


def loses_to_the_swap(position: Hex) -> bool:
    """Whether the second player is about to be offered the better side of any opening."""
    way_across = position.rows if position.turn == BLACK else position.columns
    wins_at_once = way_across == 1
    return position.swap and position.empty == position.board.cells and not wins_at_once


def wins_by_stealing(position: Hex) -> bool:
    """Nash's argument: on the empty square board, the second player has no winning strategy."""
    return position.rows == position.columns and position.empty == position.board.cells


def favoured(board: Rhombus) -> int:
    """On a board with unequal sides, the player who has less far to go."""
    return BLACK if board.rows < board.columns else WHITE


def pairs(board: Rhombus) -> list[tuple[int, int]]:
    """Pairs of cells such that one from every pair is a win for the favoured player.

    The corner of the board at a1 holds two triangles that mirror each other:

        A B C c         A chain of the other player's that crossed from one triangle to the
         D E e b        other would be cut off by its own mirror image.
          F f d a

    A square board has no pairs.
    """
    short = min(board.rows, board.columns) if board.rows != board.columns else 0
    down, across = (board.columns, 1) if favoured(board) == BLACK else (1, board.columns)
    return [
        (row * down + column * across, (short - 1 - column) * down + (short - row) * across)
        for row in range(short)
        for column in range(short - row)
    ]


def pairing_moves(position: Hex) -> int | None:
    """The moves that the pairing shows to win; 0 if it beats the mover; None if it is broken."""
    if position.rows == position.columns:
        return None
    player = favoured(position.board)
    own, empty = (position.black, position.white)[player], position.empty
    both = ((1 << one) | (1 << other) for one, other in pairs(position.board))
    attacked = [pair & empty for pair in both if pair & ~empty and not pair & own]
    if player != position.turn:
        return None if attacked else 0
    if not attacked:
        return empty
    return attacked[0] if len(attacked) == 1 and attacked[0] else None
