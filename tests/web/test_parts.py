"""What a page has after any run of updates is what a first rendering, with no cache at all, would give it."""

import json
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack.game.talk import say
from blackjack.game.view import Views
from blackjack.web.board.boards import Boards, Follower
from blackjack.web.languages import language
from blackjack.web.part_cache import PartCache
from blackjack.web.templating import Renderer
from tests.support.night import Night
from tests.support.random_play import GUESTS, any_rules, random_step

SHARED = {"root": "", "static": "/static/1"}
# One for all nights, as a server has one for all tables, and so small that it forgets in mid-round.
CACHED = Renderer(language("en"), SHARED, PartCache(200_000), PartCache(100_000))
UNCACHED = Renderer(language("en"), SHARED, PartCache(0), PartCache(0))
TV = object()


class Room:
    """What boards read of a room, over a table of the pure game."""

    def __init__(self, night, before=None):
        self.night = night
        self._views = before

    @property
    def table(self):
        return self.night.table

    @property
    def talk(self):
        return self.table.talk

    def view(self, guest):
        if self._views is None or self._views.table is not self.table:
            self._views = Views(self.table, self._views)
        return self._views.of(guest, self.night.now)


def parts_for(viewer, boards, room):
    return boards.for_tv(room, room.view(None)) if viewer is TV else boards.for_table(room, room.view(viewer), "")


def mishap(night, chance):
    guest = chance.choice(list(night.table.seats))
    if night.table.rules.talk and chance.random() < 0.5:
        return night.take(say(night.table, night.table.host, "Ann", "<b>{name} %(name)s"))
    if offers := sorted(night.offers(guest) & {"lock", "unlock", "withdraw", "pause"}):
        night.do(guest, chance.choice(offers))
    return night.do(guest, "resume") if night.table.paused else None


@settings(max_examples=12)
@given(rules=any_rules(), seed=st.integers(0, 999))
def test_cached_and_uncached_renderings_agree_over_generated_play(rules, seed):
    guests = GUESTS[: min(rules["seats"], 3)]
    night = Night(*guests, secrets=f"parts{seed}", **rules)
    chance = random.Random(seed)
    boards = Boards()
    room = Room(night)
    viewers = (*guests, None, TV)
    followers = {viewer: Follower(boards, room, tv=viewer is TV) for viewer in viewers}
    pages = {viewer: {} for viewer in viewers}
    for _ in range(25):
        mishap(night, chance) if chance.random() < 0.15 else random_step(night, chance)
        for viewer in viewers:
            if chance.random() < 0.1:  # a slow reader skips versions
                continue
            for id_, part in followers[viewer].news(room.view(None if viewer is TV else viewer)).items():
                pages[viewer][id_] = json.loads(bytes(CACHED.encoded(part)))
            afresh = parts_for(viewer, Boards(), Room(night))
            assert pages[viewer] == {id_: UNCACHED.draw(part) for id_, part in afresh.items()}
            assert all(f'id="{id_}"' in html.partition(">")[0] for id_, html in pages[viewer].items())
