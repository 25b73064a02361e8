"""Exact odds of actions."""
