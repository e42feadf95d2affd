"""One round: playing it, recording it and checking the record."""
