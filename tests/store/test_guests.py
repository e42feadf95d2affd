import asyncio
import time

from blackjack.store.guests.guests import new_token
from tests.support.databases import every_row, sql


async def test_tokens_and_link_keys_are_stored_only_as_hashes(store, database):
    first = new_token()
    guest = await store.guests.register(first, "Ann")
    second = await store.guests.use_link(await store.guests.make_link(guest))
    key = await store.guests.make_link(guest)
    assert await store.guests.owner(first) == await store.guests.owner(second) == guest
    stored = every_row(database)
    assert not any(secret in str(stored) for secret in (first, second, key))
    assert [await store.guests.owner(hashed) for hashed, _ in stored["tokens"]] == [None, None]


async def test_one_token_registered_six_times_at_once_is_one_guest(store, database):
    token = new_token()
    [guest] = set(await asyncio.gather(*(store.guests.register(token, "Ann") for _ in range(6))))
    assert sql(database, "SELECT id FROM guests") == [(guest,)]


async def test_a_link_works_once_however_many_press_at_once(store, database):
    guest = await store.guests.register(new_token(), "Ann")
    key = await store.guests.make_link(guest)
    [token] = filter(None, await asyncio.gather(*(store.guests.use_link(key) for _ in range(6))))
    assert await store.guests.owner(token) == guest
    assert await store.guests.use_link(key) is None
    assert sql(database, "SELECT count(*) FROM tokens") == [(2,)]


async def test_a_link_expires_after_ten_minutes(store, database):
    guest = await store.guests.register(new_token(), "Ann")
    asked_at = time.time()
    key = await store.guests.make_link(guest)
    [(expires_at,)] = sql(database, "SELECT expires_at FROM device_links")
    assert asked_at + 600 <= expires_at <= time.time() + 600
    sql(database, "UPDATE device_links SET expires_at = expires_at - 600")
    assert await store.guests.link_owner(key) is None
    assert await store.guests.use_link(key) is None


async def test_a_new_link_replaces_the_old_one(store):
    guest = await store.guests.register(new_token(), "Ann")
    old, new = await store.guests.make_link(guest), await store.guests.make_link(guest)
    assert (await store.guests.link_owner(old), await store.guests.link_owner(new)) == (None, guest)


async def test_a_link_can_be_shown_again_only_to_the_browser_that_made_it(store, database):
    token = new_token()
    guest = await store.guests.register(token, "Ann")
    key = await store.guests.make_link(guest, token)
    assert await store.guests.shown_link(guest, token) == key
    assert key not in str(every_row(database))
    assert await store.guests.shown_link(guest, new_token()) is None
    assert await store.guests.use_link(key)
    assert await store.guests.shown_link(guest, token) is None


async def test_a_guest_is_seen_again_when_their_token_is_used(store, database):
    token = new_token()
    await store.guests.register(token, "Ann")
    sql(database, "UPDATE guests SET seen_at = 1")
    used_at = time.time()
    await store.guests.owner(token)
    await store.guests.store_seen()
    assert sql(database, "SELECT seen_at FROM guests")[0][0] >= used_at


async def test_a_server_that_stores_an_earlier_request_late_does_not_set_seen_at_back(store, database):
    token = new_token()
    await store.guests.register(token, "Ann")
    slow, quick = store.guests, store.new_lobby().guests
    await slow.owner(token)
    store.ahead += 100
    await quick.owner(token)
    await quick.store_seen()
    [(latest,)] = sql(database, "SELECT seen_at FROM guests")
    assert latest > time.time() + 50
    await slow.store_seen()
    assert sql(database, "SELECT seen_at FROM guests") == [(latest,)]
