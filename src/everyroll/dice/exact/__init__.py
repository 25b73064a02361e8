"""Exact distributions of dice expressions. Nothing here is sampled."""
