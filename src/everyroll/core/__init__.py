"""What the two games share: modifiers, plans, and the frame of a fight."""
