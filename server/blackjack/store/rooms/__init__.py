"""Tables and tournaments in play."""
