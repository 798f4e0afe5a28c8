"""Impartial games. Their class and their searches lie lower, since any sum may hold one."""
