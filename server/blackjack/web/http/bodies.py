"""Reading JSON and forms, and writing JSON."""

import codecs
from contextlib import suppress
from typing import TypeVar
from urllib.parse import parse_qsl

import msgspec
from starlette.responses import Response

from blackjack.game.actions.commands import TableAction
from blackjack.game.rules import side_bets
from blackjack.text import parsing
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import sentence

_Body = TypeVar("_Body", bound=msgspec.Struct)

_ADVICE_BY_FIELD = {
    "action": sentence("There is no such action. Choose one that the view lists in you.actions."),
    "amount": sentence("Give the amount as a whole number, such as 10."),
    "seed": sentence("Give a seed of up to 64 ASCII letters and digits, or none."),
    "spots": sentence("Give the number of hands as a whole number, such as 2."),
}

encode = msgspec.json.Encoder().encode


def json_response(value: object, status: int = 200) -> Response:
    return Response(encode(value), status, media_type="application/json")


def read_json(body: bytes, shape: type[_Body]) -> _Body:
    body = body.removeprefix(codecs.BOM_UTF8)
    try:
        return msgspec.json.decode(body, type=shape)
    except msgspec.ValidationError as error:
        raise _does_not_fit(body, shape, error) from None
    except (ValueError, RecursionError):
        raise Invalid(sentence("The body isn't JSON. Send one JSON object, in UTF-8.")) from None


def read_form(body: bytes) -> dict[str, str]:
    """Of fields with one name the last counts, which lets a ticked checkbox overrule a hidden `false`."""
    return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))


def action_from(form: dict[str, str]) -> TableAction:
    """A button's value is the action, and then its guests if it has any: `remove g1`, `reassign g1 g2`."""
    action, _, guests = form.get("action", "").partition(" ")
    guest, _, to = guests.partition(" ")
    fields = {
        "action": action,
        "decision": form.get("decision"),
        "amount": parsing.whole_number(form["amount"]) if "amount" in form else None,
        "seed": form.get("seed"),
        "guest": guest or form.get("guest"),
        "to": to or form.get("to"),
        "side_bets": _side_bets(form) if action == "bet" else None,
        "spots": _spots(form["spots"]) if action == "bet" and "spots" in form else None,
    }
    try:
        return msgspec.convert(fields, TableAction)
    except msgspec.ValidationError as error:
        raise _does_not_fit(encode(fields), TableAction, error) from None


def _spots(typed: str) -> int | str:
    """What is no number stays as typed, and is refused."""
    number = parsing.whole_number(typed)
    return typed if number is None else number


def _side_bets(form: dict[str, str]) -> dict[str, object] | None:
    """An empty circle, or 0, is no side bet. What is no number stays as typed, for the game to refuse."""
    amounts: dict[str, object] = {}
    for name in side_bets.PAYS:
        if name in form and parsing.plain(form[name]) and (amount := parsing.whole_number(form[name])) != 0:
            amounts[name] = form[name] if amount is None else amount
    return amounts or None


def _does_not_fit(body: bytes, shape: type[msgspec.Struct], error: msgspec.ValidationError) -> Invalid:
    given: dict[str, msgspec.Raw] = {}
    with suppress(ValueError, RecursionError):
        given = msgspec.json.decode(body, type=dict[str, msgspec.Raw])
    for field in msgspec.structs.fields(shape):
        if field.name in given and field.name in _ADVICE_BY_FIELD:
            try:
                msgspec.json.decode(given[field.name], type=field.type)
            except ValueError:
                return Invalid(_ADVICE_BY_FIELD[field.name])
    return Invalid(sentence("The body doesn't fit: %(fault)s. Compare it with /openapi.json.", fault=str(error)[:200]))
