"""A part holds exactly what it shows. Equal parts give equal HTML, which is why a rendering can be kept."""

import operator
import re
from functools import cache
from itertools import compress
from typing import ClassVar

from markupsafe import Markup

from blackjack.game.value import Value

_PLACE = re.compile(r"\{(\d+)\}")


class Part(Value, frozen=True, cache_hash=True):
    template: ClassVar[str]  # its macro `html` takes the part
    fleeting: ClassVar[bool] = False  # it will not come again, so it is not worth keeping once sent


Parts = dict[str, Part]  # by the id of their element, or as `id.0` for a leaf


def with_leaves(id_: str, frame: Part, *leaves: Part) -> Parts:
    """For a part whose pieces change at different moments. The frame's HTML has `{0}` for its first leaf, and so on."""
    return dict(zip(_ids(id_, len(leaves)), (frame, *leaves), strict=True))


def assembled(drawn: dict[str, Markup]) -> dict[str, Markup]:
    """Each frame with its leaves in it, as `static/js/room/board.js` makes it too."""

    def whole(id_: str, frame: Markup) -> Markup:
        return Markup(_PLACE.sub(lambda place: drawn[f"{id_}.{place[1]}"], frame)) if f"{id_}.0" in drawn else frame

    return {id_: whole(id_, html) for id_, html in drawn.items() if "." not in id_}


@cache
def _ids(id_: str, leaves: int) -> tuple[str, ...]:
    return (id_, *(f"{id_}.{number}" for number in range(leaves)))


def changed(sent: Parts, parts: Parts) -> Parts:
    differs = map(operator.ne, parts.values(), map(sent.get, parts))
    return dict(compress(parts.items(), differs))


class SharedParts:
    """What all viewers of one version have. It is compared with the version before once, and not for each of them."""

    def __init__(self, parts: Parts, before: Parts) -> None:
        self.parts = parts
        self._before = before
        self._news = changed(before, parts)

    def since(self, sent: Parts) -> Parts:
        if sent is self.parts:
            return {}
        return self._news if sent is self._before else changed(sent, self.parts)


NOTHING_SHARED = SharedParts({}, {})


class NumberPart(Part, frozen=True):
    """A leaf that keeps its frame the same from round to round."""

    template = "shared/number.html"
    number: int


class AbsentPart(Part, frozen=True):
    """Keeps the place of a part that this viewer doesn't have just now."""

    template = "shared/absent.html"
    id: str
