"""A table's history as files, streamed a few rounds at a time."""

from collections.abc import AsyncGenerator, Iterator, Mapping

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.game.round.record import GuestRecord, ShownHand, ShownHouse
from blackjack.game.rules.side_bets import PAYS
from blackjack.store.history.rounds import StoredRound
from blackjack.web.history.looking_back import People
from blackjack.web.http.visit import download_headers
from blackjack.web.room.at_room import BrowserAtTable
from blackjack.web.spreadsheets.cells import Cells, Time, Typed
from blackjack.web.spreadsheets.download import Batches, spreadsheet

SIDE_BET_COLUMNS = tuple(f"{name}_{field}" for name in PAYS for field in ("bet", "hit", "net"))
COLUMNS = (
    *("round", "finished_at", "seat", "guest", "name", "hand", "cards", "score", "bet", "outcome"),
    *("insurance", "net", "house_cards", "house_score"),
    *SIDE_BET_COLUMNS,
    *("match", "spot"),
)
ROUNDS_PER_PIECE = 25  # the server does nothing else while it makes one piece

router = APIRouter(include_in_schema=False)


@router.get("/t/{code}/history.csv")
@router.get("/t/{code}/history.xlsx")
async def history_spreadsheet(at: BrowserAtTable, guest: str = "") -> Response:
    rounds = at.room.rounds
    people = People(at.room.standings)
    people.check_filter(guest)

    async def batches() -> Batches:
        async for batch in rounds.batches(guest or None, ROUNDS_PER_PIECE):
            matches = await rounds.match_numbers(batch[0].number, batch[-1].number)
            yield [row for stored in batch for row in _rows(stored, people, guest, matches)]

    return await spreadsheet(at.visit, at.code, COLUMNS, batches())


@router.get("/t/{code}/history.json")
async def history_json(at: BrowserAtTable, guest: str = "") -> Response:
    """With `guest`, the same rounds as the CSV. Each is whole, or it could not be verified."""

    async def pieces() -> AsyncGenerator[str]:
        yield '{"rounds":['
        separator = "\n"
        async for batch in at.room.rounds.batches(guest or None, ROUNDS_PER_PIECE):
            yield separator + ",\n".join(stored.json for stored in batch)
            separator = ",\n"
        yield "\n]}\n"

    People(at.room.standings).check_filter(guest)
    return at.visit.download(f"{at.code}.json", pieces())


@router.get("/t/{code}/rounds/{number:int}.json")
async def round_json(at: BrowserAtTable, number: int) -> Response:
    at.visit.site.limits.rounds.count(at.visit.address)
    stored = await at.room.rounds.numbered(number)
    return Response(stored.json, headers=download_headers(f"{at.code}-{number}.json"), media_type="application/json")


def _rows(stored: StoredRound, people: People, only_guest: str, matches: Mapping[int, int]) -> Iterator[Cells]:
    """A guest's insurance, side bets and net stand beside their first hand alone, so that columns can be summed."""
    record = stored.record
    match = matches.get(stored.number, "")
    if record is None:
        damaged = {"round": stored.number, "outcome": "unreadable", "match": match}
        yield tuple(damaged.get(column, "") for column in COLUMNS)
        return
    house = _held(record.house)
    for guest in record.guests:
        if only_guest not in ("", guest.guest):
            continue
        label = people.of(guest.guest, guest.name).label
        who = (record.number, Time(record.finished_at), guest.seat, guest.guest, Typed(label))
        for number, hand in enumerate(guest.hands, 1):
            totals = (guest.insurance, guest.net) if number == 1 else ("", "")
            sides = _side_bets(guest) if number == 1 and guest.side_bets else ("",) * len(SIDE_BET_COLUMNS)
            yield (*who, number, *_held(hand), hand.bet, hand.outcome, *totals, *house, *sides, match, hand.spot)


def _held(hand: ShownHand | ShownHouse) -> Cells:
    return " ".join(map(str, hand.cards)), hand.score


def _side_bets(guest: GuestRecord) -> Cells:
    placed = {name: (side.bet, side.hit, side.net) for name, side in guest.side_bets.items()}
    return tuple(cell for name in PAYS for cell in placed.get(name, ("", "", "")))
