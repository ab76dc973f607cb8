"""Whose tap it is on one screen, and how a round that nobody wins is explained."""

from playwright.sync_api import expect

from tests.igroskaz.party import eventually, find
from tests.igroskaz.web.novosely.test_screens import HOUSES, MORE, card, homes, racing, tablet
from tests.igroskaz.web.screens import control


def animal(page, seat):
    return page.locator(f'[data-seat="{seat}"] .nv-animal')


def test_a_tap_on_one_screen_is_never_given_to_the_wrong_child(screens, loaded):
    table, page = tablet(screens, "3", "Lena", "Petya")
    loaded += HOUSES
    control(page, "roll").tap()
    racing(page)
    card(page, HOUSES[0]).tap()
    expect(page.locator(".nv-news")).to_contain_text("Tap your animal first")

    for seat in (0, 1):
        animal(page, seat).tap()
    card(page, HOUSES[0]).tap()
    expect(page.locator(".nv-news")).to_contain_text("Drag your animal")
    race = table.view()["play"]["round"]
    assert (race["number"], race["covers"], race["verdicts"]) == (1, [], [])

    animal(page, 0).tap()
    card(page, HOUSES[0]).tap()
    expect(homes(page, 0)).to_have_count(1)
    animal(page, 1).tap()  # Too late for that round.
    control(page, "roll").tap()
    racing(page)
    expect(page.locator('.nv-animal[aria-pressed="true"]')).to_have_count(0)


def test_when_all_miss_each_mistake_is_named_and_the_right_house_is_shown(screens, loaded):
    table, lena, petya = screens.host.game("Lena", "Petya", game="novosely")
    page = screens.table(table)
    loaded.append(HOUSES[0])
    table.do("roll")
    eventually(lambda: find(lena.view(), "cover"))
    lena.do("cover", card=MORE[0])
    expect(page.locator(".nv-news")).to_have_text("Lena: that is another house.")
    expect(page.locator(".answer")).to_have_count(0)
    petya.do("cover", card="rescue")
    expect(page.locator(".nv-news")).to_contain_text("Petya: nobody has that house yet.")
    expect(page.locator(".answer")).to_have_attribute("data-card", HOUSES[0])
