"""Cards, hands, the shoe and the deal."""
