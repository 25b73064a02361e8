"""The manual, served by the table."""
