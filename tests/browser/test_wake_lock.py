from playwright.sync_api import expect

from tests.support.tournament_api import open_tournament

# A browser without a screen grants no lock, so this stands in for its answers.
LOCKS = """
    window.locks = [];
    window.refuses = false;
    const request = async (type) => {
        if (refuses) throw new DOMException("Low battery", "NotAllowedError");
        return locks[locks.push({ type, released: false }) - 1];
    };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""
LOSE_IT = "locks.at(-1).released = true"
COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"


def held(someone):
    return someone.page.evaluate("locks.filter((lock) => !lock.released).map((lock) => lock.type)")


def test_the_table_and_the_big_screens_keep_the_screen_on_and_other_pages_do_not(person, api):
    (guest,) = api.table("Ann")
    host, _ = open_tournament(api, ["Bo", "Cy"])
    ann = person()
    ann.page.add_init_script(LOCKS)
    ann.become(guest)
    for path in (f"/t/{guest.code}", f"/t/{guest.code}/tv", f"/tournaments/{host.code}/tv"):
        assert held(ann.open(path)) == ["screen"], path
    assert held(ann.open(f"/t/{guest.code}/history")) == []
    host.act("start")  # only now, since an open projector would move on by itself
    assert held(ann.open(f"/tournaments/{host.code}/tv?cards=true")) == ["screen"]


def test_a_lock_that_was_lost_or_refused_is_asked_for_again(person, api):
    ann = person()
    ann.page.add_init_script(LOCKS)
    ann.become(*api.table("Ann", "Bo")[:1])
    ann.page.evaluate(f"{LOSE_IT}; {COME_BACK}")
    assert held(ann) == ["screen"]
    ann.page.evaluate(f"{LOSE_IT}; refuses = true; {COME_BACK}")
    assert held(ann) == []
    ann.page.evaluate("refuses = false")
    ann.bet(10)
    expect(ann.button("Take it back")).to_be_visible()
    assert held(ann) == ["screen"]
