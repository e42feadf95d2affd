"""A part holds exactly what it shows. Equal parts give equal HTML, which is why a rendering can be kept."""

from typing import ClassVar

from blackjack.game.value import Value


class Part(Value, frozen=True, cache_hash=True):
    template: ClassVar[str]  # its macro `html` takes the part
    fleeting: ClassVar[bool] = False  # it will not come again, so it is not worth keeping once sent


Parts = dict[str, Part]  # by the id of their element


def changed(sent: Parts, parts: Parts) -> Parts:
    return {id_: part for id_, part in parts.items() if (was := sent.get(id_)) is not part and was != part}


class SharedParts:
    """What all viewers of one version have. It is compared with the version before once, and not for each of them."""

    def __init__(self, parts: Parts, before: Parts) -> None:
        self.parts = parts
        self._before = before
        self._news = changed(before, parts)

    def since(self, sent: Parts) -> Parts:
        return self._news if sent is self._before else changed(sent, self.parts)


NOTHING_SHARED = SharedParts({}, {})


class AbsentPart(Part, frozen=True):
    """Keeps the place of a part that this viewer doesn't have just now."""

    template = "shared/absent.html"
    id: str
