from blackjack.web.guards.size import LARGEST_BODY

__all__ = ["LARGEST_BODY"]
