"""An adventure as a zip of plain files: out of one campaign, and into another."""
