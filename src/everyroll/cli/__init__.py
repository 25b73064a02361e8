"""The everyroll command."""
