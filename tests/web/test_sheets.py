import re

import pytest


def presses(viewer, **query):
    html = viewer.page("/sheets/guest", params=query).json()["html"]
    return re.findall(r'name="(?:ask|action)" value="(\w+)', html)


def test_a_guest_s_night_offers_only_what_the_viewer_may_do(api):
    ann, bo, cy = api.table("Ann", "Bo", "Cy")
    ann.act("add_bot")
    assert presses(ann, guest=bo.id) == presses(ann, seat=2) == ["hand_over", "remove", "ban"]
    assert presses(ann, seat=4) == ["remove"]
    assert presses(ann, seat=1) == presses(bo, seat=3) == presses(api.watcher(ann.code), seat=2) == []
    ann.act("hand_over", guest=bo.id)
    assert presses(bo, guest=ann.id) == ["hand_over", "remove"]
    assert presses(ann, guest=cy.id) == ["ban"]


@pytest.mark.parametrize("query", [{}, {"seat": "5"}, {"seat": "x"}, {"guest": "nobody"}])
def test_the_night_of_nobody_says_so(api, query):
    (ann,) = api.table("Ann")
    assert "no longer here" in ann.page("/sheets/guest", params=query).json()["html"]


@pytest.mark.parametrize("sheet", ["standings", "guest?seat=1"])
def test_a_name_stays_text(api, sheet):
    (guest,) = api.table("<3 &amp; Ann")
    assert "&lt;3 &amp;amp; Ann" in guest.page(f"/sheets/{sheet}").json()["html"]
