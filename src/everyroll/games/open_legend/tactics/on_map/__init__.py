"""Open Legend’s default tactics, where the fight has a map."""
