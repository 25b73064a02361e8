"""The functions behind `import everyroll` that serve both games."""
