"""A lobby's chores, for a test that moves the clock."""

from blackjack.live.background.chores import attempt


async def tick(lobby):
    """Does now what is otherwise done each second."""
    for chore in lobby.each_second:
        await attempt(chore)
