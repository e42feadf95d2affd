"""The one form that opens a tournament and changes it: what its fields show, and what was chosen."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache, cached_property
from zoneinfo import ZoneInfo, available_timezones

from msgspec import UNSET, UnsetType, structs

from blackjack.game.rules.rules import Rules
from blackjack.text import parsing
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import sentence
from blackjack.tournament import terms
from blackjack.tournament.view import TournamentView
from blackjack.web.home.rule_form import RuleForm

# Each format asks for these itself, and what the other one's fields hold is ignored.
_OWN_RULES = {"floor": ("match_minutes", "rebuys"), "heats": ("match_rounds", "raise_every")}
_TO_THE_MINUTE = "%Y-%m-%dT%H:%M"


class TournamentForm:
    not_among_the_rules = ("betting", *_OWN_RULES["floor"], *_OWN_RULES["heats"])

    def __init__(self, posted: Mapping[str, str], current: TournamentView | None = None) -> None:
        self._posted = posted
        self._current = current
        self._stored = self._stored_fields()
        self.typed = {field: posted.get(field, stored) for field, stored in self._stored.items()}
        self.typed["format"] = "floor" if self.typed["format"] == "floor" else "heats"

    @property
    def has_started(self) -> bool:
        return self._current is not None and self._current.phase != "lobby"

    @property
    def has_minutes_to_change(self) -> bool:
        return self._current is not None and self._current.open_floor and self._current.phase == "playing"

    @property
    def rules(self) -> RuleForm:
        return self.rules_for(self.typed["format"])

    def rules_for(self, format_: str) -> RuleForm:
        ignored = _OWN_RULES["heats" if format_ == "floor" else "floor"]
        posted = {field: text for field, text in self._posted.items() if field not in ignored}
        return RuleForm.read(posted, self._rules_before(format_))

    @cached_property
    def minutes(self) -> int | None:
        """That heats and a final would take."""
        try:
            return terms.estimated_minutes(self._heats() + 1, self.rules_for("heats").rules().match_rounds)
        except Invalid:
            return None

    def changes(self) -> terms.Changes:
        """A form that was drawn before Start and sent after it asks for everything, and so is refused."""
        name, about = self.typed["tournament_name"], self.typed["about"]
        if self.has_started and "format" not in self._posted:
            minutes = self.rules.changes(["match_minutes"]) if self.has_minutes_to_change else None
            return terms.Changes(name=name, about=about, rules=minutes or None)
        return terms.Changes(
            name=name,
            about=about,
            starts_at=self._starts_at(),
            heats=0 if self.typed["format"] == "floor" else self._heats(),
            rules=structs.asdict(self.rules.rules()),
            teams=_team_names(self.typed["teams"]),
        )

    def _stored_fields(self) -> dict[str, str]:
        view = self._current
        starts = datetime.fromisoformat(view.starts_at).strftime(_TO_THE_MINUTE) if view and view.starts_at else ""
        return {
            "name": "",
            "tournament_name": view.name if view else "",
            "about": view.about if view else "",
            "starts": starts,
            "zone": "UTC",
            "teams": "\n".join(team.name for team in view.teams) if view else "",
            "format": "floor" if view and view.open_floor else "heats",
            "heats": str(view.heats if view and view.heats else terms.DEFAULT_HEATS),
            "match_rounds": str(self._rules_before("heats").match_rounds),
            "match_minutes": str(self._rules_before("floor").match_minutes),
        }

    def _rules_before(self, format_: str) -> Rules:
        if self._current and self._current.open_floor == (format_ == "floor"):
            return self._current.rules
        return terms.usual_rules(0 if format_ == "floor" else terms.DEFAULT_HEATS)

    def _heats(self) -> int:
        heats = parsing.whole_number(self.typed["heats"])
        if heats is None or not 1 <= heats <= terms.MOST_HEATS:
            raise Invalid(sentence("Choose 1 to %(most)s heats.", most=terms.MOST_HEATS))
        return heats

    def _starts_at(self) -> str | UnsetType:
        """A time that stays as it was is left alone, since it may have passed by now."""
        if not self.typed["starts"].strip():
            return ""
        start = _in_utc(self.typed["starts"].strip(), self.typed["zone"])
        return UNSET if start.strftime(_TO_THE_MINUTE) == self._stored["starts"] else start.isoformat()


@cache
def zones() -> list[str]:
    return sorted(available_timezones())


def _in_utc(typed: str, zone: str) -> datetime:
    if zone not in zones():
        raise Invalid(sentence("This server doesn't know that time zone. Leave the time out, or use another device."))
    try:
        written = datetime.fromisoformat(typed)
        local = written if written.tzinfo else written.replace(tzinfo=ZoneInfo(zone))
        start = local.astimezone(UTC)
        exists = start.astimezone(local.tzinfo).time() == local.time()
    except (ValueError, OverflowError):
        raise Invalid(sentence("Choose a day and a time for the start, or leave it empty.")) from None
    if not exists:
        raise Invalid(sentence("The clocks skip that time on that day. Choose another."))
    return start


def _team_names(typed: str) -> list[str]:
    """One on each line. A single team is never meant, so a single line is read as a list with commas."""
    lines = [line for line in typed.splitlines() if line.strip()]
    return [name for name in re.split("[,،、，]", lines[0]) if name.strip()] if len(lines) == 1 else lines
