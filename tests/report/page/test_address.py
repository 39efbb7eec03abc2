"""The address holds the view, in Chromium."""

import pytest

from tests.report.page.chromium import chosen, found, label, ready
from tests.report.page.made_up import sums

pytestmark = pytest.mark.live


def state(tab):
    return found(tab), chosen(tab), tab.input_value("#status"), tab.input_value("#search")


def test_a_link_and_a_reload_restore_the_filters_the_search_and_the_row(graded, visit):
    page = graded(sums(400))[1]
    tab = visit(page)
    tab.select_option("#status", "correct")
    tab.type("#search", '"Adding gives"')
    tab.keyboard.press("Enter")
    ready(tab).click("#later")
    tab.keyboard.press("j")
    before = state(tab)
    assert before == ("200 of 400 rows", "row-102", "correct", '"Adding gives"')
    tab.wait_for_url("**/*row=103")
    linked = visit(page, view="#" + tab.url.partition("#")[2])
    assert state(linked) == before
    assert abs(linked.locator("#browser").bounding_box()["y"]) < 20
    tab.reload()
    assert state(tab) == before


def test_back_and_forward_go_a_step_at_a_time(graded, visit):
    tab = visit(graded(sums(40))[1])
    states = [state(tab)]
    tab.click(".legend [data-count=incorrect] a")
    tab.keyboard.type("jj")
    states.append(state(tab))
    tab.type("#search", "row-3")
    states.append(state(tab))
    assert len(set(states)) == 3
    tab.wait_for_url("**/*q=row-3*")
    for move, expected in [(tab.go_back, 1), (tab.go_back, 0), (tab.go_forward, 1), (tab.go_forward, 2)]:
        move()
        assert state(tab) == states[expected]


def test_back_closes_the_labelling_window_and_a_reload_does_not(graded, visit):
    tab = visit(graded(sums(40))[1], view="#status=correct")
    label(tab, "random", "mn")
    tab.reload()
    assert ready(tab).inner_text("#progress") == "Row 3 of 40 · 2 labelled"
    tab.go_back()
    assert not ready(tab).is_visible("#labelling")
    assert (tab.input_value("#status"), tab.inner_text("#count-random")) == ("correct", "2 labelled")


def test_going_to_a_section_keeps_the_view(graded, visit):
    page = graded(sums(40))[1]
    tab = visit(page, view="#status=incorrect")
    tab.click("nav >> text=Leaderboard")
    assert found(tab) == "8 of 40 rows"
    for each in (tab, visit(page, view="#panel-leaderboard")):
        assert abs(each.locator("#panel-leaderboard").bounding_box()["y"]) < 20


def test_a_page_in_a_sandboxed_frame_works_without_an_address(graded, visit, save):
    page = graded(sums(20))[1]
    outer = save("outer.html", f'<iframe sandbox="allow-scripts" width="1100" height="700" src="{page.name}"></iframe>')
    frame = ready(visit(outer).frames[1])
    frame.click(".legend [data-count=incorrect] a")
    assert found(frame) == "4 of 20 rows"


@pytest.mark.parametrize(
    ("view", "rows"),
    [("#model=gone", "0 of 20 rows"), ("#constructor=__proto__", "0 of 20 rows"), ("#row=x&label=y&at=z&%", "20 rows")],
)
def test_an_address_that_fits_nothing_breaks_nothing(graded, visit, view, rows):
    tab = visit(graded(sums(20))[1], view=view)
    assert found(tab) == rows
    if tab.is_visible("#reset"):
        tab.click("#reset")
    assert found(tab) == "20 rows"
