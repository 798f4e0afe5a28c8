"""Compiled alpha-beta with a table of bounds, for games with a goal or a score."""
