"""What a host may choose, and what it pays."""
