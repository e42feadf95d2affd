"""Reading JSON and forms, and writing JSON."""

from typing import TypeVar
from urllib.parse import parse_qsl

import msgspec
from starlette.responses import Response

from blackjack.game import side_bets, typed
from blackjack.game.actions import Action
from blackjack.game.errors import Invalid
from blackjack.game.sentences import sentence

_Body = TypeVar("_Body")

encode = msgspec.json.Encoder().encode


def json_response(value: object, status: int = 200) -> Response:
    return Response(encode(value), status, media_type="application/json")


def read_json(body: bytes, shape: type[_Body]) -> _Body:
    try:
        return msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf"), type=shape)
    except msgspec.ValidationError as error:
        raise _does_not_fit(error) from None
    except (ValueError, RecursionError):
        raise Invalid(sentence("The body isn't JSON. Send one JSON object, in UTF-8.")) from None


def read_form(body: bytes) -> dict[str, str]:
    """Of fields with one name the last counts, which lets a ticked checkbox overrule a hidden `false`."""
    return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))


def action_from(form: dict[str, str], rules: dict[str, object] | None = None) -> Action:
    """A button's value is the action, and then its guests if it has any: `remove g1`, `reassign g1 g2`."""
    action, _, guests = form.get("action", "").partition(" ")
    guest, _, to = guests.partition(" ")
    fields = {
        "action": action,
        "decision": form.get("decision"),
        "amount": typed.whole_number(form["amount"]) if "amount" in form else None,
        "seed": form.get("seed"),
        "guest": guest or form.get("guest"),
        "to": to or form.get("to"),
        "side_bets": _side_bets(form) if action == "bet" else None,
        "rules": rules,
    }
    try:
        return msgspec.convert(fields, Action)
    except msgspec.ValidationError as error:
        raise _does_not_fit(error) from None


def _side_bets(form: dict[str, str]) -> dict[str, object] | None:
    """An empty circle, or 0, is no side bet. What is no number stays as typed, for the game to refuse."""
    amounts: dict[str, object] = {}
    for name in side_bets.PAYS:
        if name in form and typed.plain(form[name]) and (amount := typed.whole_number(form[name])) != 0:
            amounts[name] = form[name] if amount is None else amount
    return amounts or None


def _does_not_fit(error: msgspec.ValidationError) -> Invalid:
    advice = {
        "`$.amount`": sentence("Give the amount as a whole number, such as 10."),
        "`$.seed`": sentence("Give a seed of up to 64 ASCII letters and digits, or none."),
        "`$.action`": sentence("There is no such action. Choose one that the view lists in you.actions."),
    }
    general = sentence("The body doesn't fit: %(fault)s. Compare it with /openapi.json.", fault=str(error)[:200])
    return Invalid(advice.get(str(error).rpartition(" ")[2], general))
