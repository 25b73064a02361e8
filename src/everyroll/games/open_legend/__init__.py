"""Open Legend."""
