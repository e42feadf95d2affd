"""Teams are often named after colours, and the Reds must not wear blue."""

import re
from functools import lru_cache

# In the order of the colours in `guest.css`, and in every language that the pages have.
_NAMED = [
    re.compile(words, re.IGNORECASE)
    for words in (
        r"\b(blue|azul|azuis|bleu|blau|син[иея])|زرق|नील|青|ブルー|蓝",
        r"\b(orange|naranja|laranja|оранж)|برتقال|नारंगी|オレンジ|橙",
        r"\b(purple|violet|morad|rox[oa]|lila|фиолет)|بنفسج|बैंगनी|パープル|紫",
        r"\b(yellow|gold|amarill|amarel|jaune|gelb|ж[её]лт)|صفر|पील|イエロー|黄",
        r"\b(pink|ros[ae]s?\b|розов)|وردي|गुलाबी|ピンク|粉",
        r"\b(green|verde|verte?s?\b|grün|зел[её]н)|خضر|हर[ाीे]|グリーン|緑|绿",
        r"\b(white|blanc|branc|weiß|бел[ыа])|بيض|सफ़?ेद|ホワイト|白",
        r"\b(reds?\b|roj[oa]|vermelh|rouge|rot(e[nrs]?)?\b|красн)|حمر|लाल|レッド|赤|紅|红",
    )
]


@lru_cache(100)  # each viewer of a tournament asks at every change
def colours_of(names: tuple[str, ...]) -> tuple[int, ...]:
    """All different. A team that names no free colour gets the first that is left."""
    free = list(range(len(_NAMED)))
    chosen = {}
    for team, name in enumerate(names):
        if named := [colour for colour in free if _NAMED[colour].search(name)]:
            chosen[team] = named[0]
            free.remove(named[0])
    return tuple(chosen[team] if team in chosen else free.pop(0) for team in range(len(names)))
