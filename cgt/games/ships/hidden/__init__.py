"""The hidden kind of game: the position is what one player knows, and the answer is odds."""
