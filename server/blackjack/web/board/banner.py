"""What a guest should not miss, laid over the felt. Only the most pressing is shown."""

from blackjack.game import claims
from blackjack.game.table import Table
from blackjack.game.view import View, You
from blackjack.web.board.part import AbsentPart, Part

NO_BANNER = AbsentPart("banner")
_NEWS_AT_SEAT = ("stood", "declined", "missed_deal", "bet_minimum", "inherited")


class NewsPart(Part, frozen=True):
    template = "board/news.html"
    news: str


class ClaimPart(Part, frozen=True):
    """For the host: somebody says that they are a guest who has played here."""

    template = "board/claim.html"
    claimant: str
    name: str
    old_label: str


class HostAwayPart(Part, frozen=True):
    template = "board/host_away.html"


class ClaimablePart(Part, frozen=True):
    """For a newcomer: who they might be."""

    template = "board/claimable.html"
    guests: tuple[tuple[str, str, int, str], ...]

    @classmethod
    def of(cls, table: Table, guest: str | None) -> "ClaimablePart":
        return cls(tuple([(one.guest, one.label, one.colour, one.picture) for one in claims.claimable(table, guest)]))


def banner_of(view: View, you: You) -> Part:
    if you.claims and not view.in_play:  # it could not be agreed to before the round ends
        claim = you.claims[0]
        return ClaimPart(claim.guest, claim.name, claim.old_label)
    if you.news and you.news in _NEWS_AT_SEAT:
        return NewsPart(you.news)
    if "take_over" in you.actions and view.phase == "betting" and not you.is_opener:
        return HostAwayPart()
    return NO_BANNER
