"""The cast: who is an ally or a neutral, their tags, who is in the scene, and the archive."""
