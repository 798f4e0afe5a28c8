"""Compiled search and retrograde analysis of a rule whose positions can come back."""
