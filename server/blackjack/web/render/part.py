"""A part holds exactly what it shows. Equal parts give equal HTML, which is why a rendering can be kept."""

from typing import ClassVar

from blackjack.game.value import Value


class Part(Value, frozen=True, cache_hash=True):
    template: ClassVar[str]  # its macro `html` takes the part
    fleeting: ClassVar[bool] = False  # it will not come again, so it is not worth keeping once sent


Parts = dict[str, Part]  # by the id of their element


def changed(sent: Parts, parts: Parts) -> Parts:
    differing = {id_ for id_, _ in parts.items() ^ sent.items()}
    return {id_: parts[id_] for id_ in sorted(differing) if id_ in parts} if sent else parts


class AbsentPart(Part, frozen=True):
    """Keeps the place of a part that this viewer doesn't have just now."""

    template = "shared/absent.html"
    id: str
