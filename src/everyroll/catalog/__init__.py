"""Reads the games' data and people's files."""
