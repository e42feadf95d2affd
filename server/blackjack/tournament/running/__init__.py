"""What a tournament does by itself once it has started."""
