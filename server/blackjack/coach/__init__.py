"""Expected values and best moves, computed from the rules, and what is built on them: the recap and the trainer."""
