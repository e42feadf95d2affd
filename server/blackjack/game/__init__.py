"""The game, as pure functions over immutable values. Time and secrets come in as arguments."""
