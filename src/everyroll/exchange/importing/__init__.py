"""Reads characters and packs from other programs' files, spreadsheets, and our own files."""
