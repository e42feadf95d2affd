"""Pages and the JSON API. Both reach the game through the lobby, and get back views and records."""
