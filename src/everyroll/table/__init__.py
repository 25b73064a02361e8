"""The running campaign and its file."""
