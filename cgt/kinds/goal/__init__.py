"""Games with a goal."""
