"""The rules of each game, as pure code and data."""
