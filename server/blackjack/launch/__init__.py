"""What `blackjack serve` needs of the machine: its addresses, its connections, and a tunnel."""
