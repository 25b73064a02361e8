"""The evenings into which the log is divided."""
