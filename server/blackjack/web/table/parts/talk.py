"""Table talk."""

from blackjack.game.view.fields import Message, View
from blackjack.web.render.part import AbsentPart, Part, Parts

_MAY_TALK = AbsentPart("no-talk")


class MessagePart(Part, frozen=True):
    template = "table/panels/message.html"
    message: Message
    may_delete: bool


class MessagesPart(Part, frozen=True):
    template = "table/panels/messages.html"
    fleeting = True
    talk: tuple[Message, ...]
    is_off: bool = False
    deleter: str | None = None  # who may delete their own
    deletes_all: bool = False

    @property
    def lines(self) -> list[MessagePart]:
        return [MessagePart(message, self.deletes_all or message.guest == self.deleter) for message in self.talk]


class NoTalkPart(Part, frozen=True):
    """Stands in for the form."""

    template = "table/panels/no_talk.html"
    reason: str


def for_viewer(talk: tuple[Message, ...], view: View) -> Parts:
    you = view.you
    if not view.rules.talk:
        return {"no-talk": NoTalkPart("off")}
    if you and you.may_talk:
        parts: Parts = {"no-talk": _MAY_TALK}
    else:
        parts = {"no-talk": NoTalkPart("barred" if view.tournament or (you and you.banned) else "no_seat")}
    if you and talk:
        parts["messages"] = MessagesPart(talk, deleter=you.guest, deletes_all=you.guest == view.host)
    return parts
