"""A seat's HTML, put together from pieces that change at different moments."""

from blackjack.game.view import SeatView
from blackjack.web.render import Latest, Partials, with_name


class SeatRenderer:
    """For one seat of one table, as its guest sees it (`mine`) or as everyone else does."""

    def __init__(self, partials: Partials, mine: bool) -> None:
        self._partials, self._mine = partials, mine
        self._plate = Latest(partials.plate)
        self._told_of: tuple[object, ...] = ()
        self._told = ""

    def __call__(self, seat: SeatView, round_: int, betting: bool, host: bool, awaited: bool) -> str:
        partials, mine, label, settled = self._partials, self._mine, seat.label, seat.net is not None
        active = seat.active_hand if len(seat.hands) > 1 else None
        hands = [partials.hand(h.cards, h.score, h.outcome, index == active) for index, h in enumerate(seat.hands)]
        insurance = 0 if settled else seat.insurance
        stake = partials.stake(seat.bet, seat.staked, insurance, seat.sitting_out, seat.leaving, mine)
        return partials.seat(seat.seat, mine, awaited, settled, len(hands) > 1).format(
            chips=seat.chips,
            round=round_,
            plate=self._plate.of(label, seat.bot, host, mine),
            purse=partials.purse(seat.chips, seat.wins, betting),
            told=self._latest_move(seat, round_) if hands else "",
            hands="".join(hands) or partials.hand((), 0, None),
            stake=with_name(stake, label),
        )

    def _latest_move(self, seat: SeatView, round_: int) -> str:
        hands = seat.hands
        news = (round_, seat.label, seat.last_move, hands[0].outcome == "blackjack", [len(h.cards) for h in hands])
        if news != self._told_of:
            self._told_of, self._told = news, self._partials.told(seat.label, seat.last_move, hands, self._mine)
        return self._told
