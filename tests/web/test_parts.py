"""What a page has after any run of updates is what a first rendering, with no cache at all, would give it."""

import json
import random
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack.live.table_room import TableRoom
from blackjack.web.render.languages import language
from blackjack.web.render.part import assembled
from blackjack.web.render.part_cache import PartCache
from blackjack.web.render.templating import Renderer
from blackjack.web.room.at_room import At
from blackjack.web.table.parts.prompt import PromptPart, situation_at_seat
from blackjack.web.table.screen import BigScreen, TableScreen
from tests.support.night import Night
from tests.support.random_play import GUESTS, any_rules, random_step

SHARED = {"root": "", "static": "/static/1"}
# One for all nights, as a server has one for all tables, and so small that it forgets in mid-round.
CACHED = Renderer(language("en"), SHARED, PartCache(200_000), PartCache(100_000))
UNCACHED = Renderer(language("en"), SHARED, PartCache(0), PartCache(0))
TV = object()


def room_of(night):
    rooms = SimpleNamespace(clock=lambda: night.now, store=None)
    return TableRoom(night.table, rooms)


def screen_for(viewer, room):
    visit = SimpleNamespace(guest=None if viewer is TV else viewer, renderer=CACHED, site=SimpleNamespace(build="1"))
    return BigScreen(At(visit, room)) if viewer is TV else TableScreen(At(visit, room), "", None)


def mishap(night, chance):
    guest = chance.choice([seat.guest for seat in night.view().seats])
    if night.table.rules.talk and chance.random() < 0.5:
        return night.do(night.host, "say", text="<b>{name} %(name)s")
    if offers := sorted(night.offers(guest) & {"lock", "unlock", "withdraw", "pause"}):
        night.do(guest, chance.choice(offers))
    return night.do(guest, "resume") if night.table.paused else None


@pytest.mark.slow
@settings(max_examples=12)
@given(rules=any_rules(), seed=st.integers(0, 999))
def test_cached_and_uncached_renderings_agree_over_generated_play(rules, seed):
    guests = GUESTS[: min(rules["seats"], 3)]
    night = Night(*guests, secrets=f"parts{seed}", **rules)
    chance = random.Random(seed)
    room = room_of(night)
    viewers = (*guests, None, TV)
    screens = {viewer: screen_for(viewer, room) for viewer in viewers}
    received = {viewer: {} for viewer in viewers}
    for _ in range(25):
        mishap(night, chance) if chance.random() < 0.15 else random_step(night, chance)
        room.state = night.table
        for viewer in viewers:
            if chance.random() < 0.1:  # a slow reader skips versions
                continue
            for id_, part in screens[viewer].board().parts.items():
                received[viewer][id_] = json.loads(bytes(part))
            page = assembled(received[viewer])
            afresh = screen_for(viewer, room_of(night)).scene().parts
            assert page == assembled({id_: UNCACHED.draw(part) for id_, part in afresh.items()})
            assert all(f'id="{id_}"' in html.partition(">")[0] for id_, html in page.items())
            if viewer in guests and (seat := (view := room.view(viewer)).own_seat):
                assert afresh["prompt"] == PromptPart.of(view, situation_at_seat(view, view.you, seat))
