"""Paper, and other programs' files."""
