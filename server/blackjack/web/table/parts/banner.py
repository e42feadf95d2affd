"""What a guest should not miss, laid over the felt. Only the most pressing is shown."""

from blackjack.game.view.fields import View, You
from blackjack.web.render.part import AbsentPart, Part
from blackjack.web.room.parts import RequestsPart, TakeBackPart

NO_BANNER = AbsentPart("banner")
_NEWS_AT_SEAT = (
    "stood",
    "declined",
    "missed_deal",
    "bet_minimum",
    "inherited",
    "claim_declined",
    "rules_changed",
    "made_host",
)


class NewsPart(Part, frozen=True):
    template = "table/dock/news.html"

    news: str


class HostAwayPart(Part, frozen=True):
    template = "table/dock/host_away.html"


def banner_of(view: View, you: You) -> Part:
    if you.claims:
        return RequestsPart.of(you.claims, may_ban=you.is_opener or you.guest == view.host)
    if you.take_back and you.seat is None:
        return TakeBackPart(f"/tournaments/{view.tournament}" if view.tournament else f"/t/{view.code}", you.take_back)
    if you.news and you.news in _NEWS_AT_SEAT and (you.seat or you.news == "inherited"):
        return NewsPart(you.news)
    if "take_over" in you.actions and (view.phase == "betting" or view.deserted) and not you.is_opener:
        return HostAwayPart()
    return NO_BANNER
