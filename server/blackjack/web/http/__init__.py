"""What every request shares: who asks, the limits, and refusals."""
