"""Expected values and best moves, computed from the rules. Everything here assumes a full shoe."""
