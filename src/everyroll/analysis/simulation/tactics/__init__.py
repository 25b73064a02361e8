"""What simulated combatants choose to do. Tactics only choose: the rules say what comes of it."""
