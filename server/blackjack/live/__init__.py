"""Tables in play: one change at a time, stored before anyone hears of it."""
