"""Ending an evening, and its recap."""
