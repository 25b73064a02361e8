"""Takes the luck out of an estimate, with the exact odds of each roll that was made."""
