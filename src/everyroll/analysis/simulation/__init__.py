"""Plays a fight many times by the table’s own rules, and reports how it went."""
