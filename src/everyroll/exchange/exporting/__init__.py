"""Our characters and packs as files, stat blocks and rosters, and the schemas of our files."""
