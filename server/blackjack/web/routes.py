"""Every route. A request is compared with each in turn, so the busiest come first."""

from blackjack.web.api import challenges, history, me, odds, operator, practice, tables, talk, tournaments
from blackjack.web.challenge import export as challenge_export
from blackjack.web.challenge import hands
from blackjack.web.challenge import opening as challenge_opening
from blackjack.web.challenge import page as challenge_page
from blackjack.web.history import exports, recap, replay, rounds, season, tournament_awards
from blackjack.web.home import page as home_page
from blackjack.web.http import operations
from blackjack.web.me import device
from blackjack.web.me import page as me_page
from blackjack.web.operator import pages as operator_pages
from blackjack.web.practice import count_with_me, counting
from blackjack.web.practice import strategy as strategy_drill
from blackjack.web.room import pages as room_pages
from blackjack.web.table import host, sheets, strategy
from blackjack.web.table import page as table_page
from blackjack.web.tournament import export, following, invitation, opening
from blackjack.web.tournament import page as tournament_page
from blackjack.web.tournament import rounds as own_rounds

_PLAY = (tables, table_page, talk, tournaments, tournament_page, challenges, challenge_page)
_API = (history, me, odds, operator, practice)
_LOOKING_BACK = (rounds, replay, recap, season, tournament_awards, exports, export, hands, challenge_export)
_OTHER_PAGES = (
    home_page,
    host,
    sheets,
    strategy,
    opening,
    invitation,
    following,
    own_rounds,
    challenge_opening,
    room_pages,
    me_page,
    device,
    strategy_drill,
    counting,
    count_with_me,
    operator_pages,
)

ROUTERS = [module.router for module in (*_PLAY, *_API, *_LOOKING_BACK, *_OTHER_PAGES, operations)]
