"""A table's history as files, streamed a batch of rounds at a time."""

import csv
import io
import re
from collections.abc import AsyncIterator, Iterable, Iterator

from fastapi import APIRouter
from starlette.responses import Response, StreamingResponse

from blackjack.game.record import Record
from blackjack.store.history import read_record
from blackjack.web.at_table import AtTable, BrowserAtTable

COLUMNS = (
    *("round", "finished_at", "seat", "guest", "name", "hand", "cards", "score", "bet", "outcome"),
    *("insurance", "net", "house_cards", "house_score"),
)
# Where a spreadsheet would begin a formula (some split cells at semicolons), or would read a number or a date.
_NOT_TEXT = re.compile(r"(?:^|(?<=;))(?=\s*\"?[=+\-@＝＋－＠])|^(?=[$(.]?\d[\d\s.,:/%)eE+-]*$)")

router = APIRouter(include_in_schema=False)


@router.get("/t/{code}/history.csv")
async def history_csv(at: BrowserAtTable, guest: str = "") -> Response:
    async def lines() -> AsyncIterator[str]:
        yield "\ufeff" + _csv([COLUMNS])  # without the mark, Excel garbles accents
        async for batch in _batches(at):
            yield _csv(row for record in batch for row in _rows(read_record(record), guest))

    return StreamingResponse(lines(), headers=_download(f"{at.code}.csv"), media_type="text/csv")


@router.get("/t/{code}/history.json")
async def history_json(at: BrowserAtTable) -> Response:
    async def pieces() -> AsyncIterator[str]:
        yield '{"rounds":['
        separator = "\n"
        async for batch in _batches(at):
            yield separator + ",\n".join(batch)
            separator = ",\n"
        yield "\n]}\n"

    return StreamingResponse(pieces(), headers=_download(f"{at.code}.json"), media_type="application/json")


@router.get("/t/{code}/rounds/{number:int}.json")
async def round_json(at: BrowserAtTable, number: int) -> Response:
    record = await at.visit.lobby.history.record(at.code, number)
    return Response(record, headers=_download(f"{at.code}-{number}.json"), media_type="application/json")


def _batches(at: AtTable) -> AsyncIterator[list[str]]:
    return at.visit.lobby.history.batches(at.code, at.view.rounds_played)


def _rows(record: Record, only_guest: str) -> Iterator[tuple[object, ...]]:
    """A guest's insurance and net stand beside their first hand alone, so that the columns can be summed."""
    house = (" ".join(map(str, record.house.cards)), record.house.score)
    for guest in record.guests:
        if only_guest in ("", guest.guest):
            who = (record.number, record.finished_at, guest.seat, guest.guest, _NOT_TEXT.sub("'", guest.name))
            for number, hand in enumerate(guest.hands, 1):
                totals = (guest.insurance, guest.net) if number == 1 else ("", "")
                yield (
                    *who,
                    number,
                    " ".join(map(str, hand.cards)),
                    hand.score,
                    hand.bet,
                    hand.outcome,
                    *totals,
                    *house,
                )


def _csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _download(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="blackjack-{name}"'}
