"""The table page: the order, what can be done next with its odds, and the log."""
