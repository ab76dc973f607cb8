"""A walk through every screen of each game, by default with the most players and longest names.

A tour yields a name and the pages to look at, whenever they show something new.
"""

from random import Random
from unittest.mock import patch

from playwright.sync_api import expect

from games.novosely import rounds
from tests.igroskaz.party import eventually, find
from tests.igroskaz.web.screens import control, dictate

SMALL_PHONE = {"width": 320, "height": 568}
LONG_NAMES = {
    "ru": "Шушаника Щедрошумова-Широкоплечевская",
    "en": "Alexandra Wollstonecraft-Montgomerie",
}
# They differ only at the end, so a name that is cut short is no name.
NAMES = {lang: [f"{name} {n}" for n in range(10, 22)] for lang, name in LONG_NAMES.items()}
LONG_CLUE = {
    "ru": ("Всё смешалось в доме, где никто никого не ждал к обеду. " * 5)[:260],
    "en": ("A house where nobody was expected for dinner, and all came. " * 5)[:260],
}
# The sheets that are not named after their buttons.
SHEETS = {"sound_check": "microphone", "microphone": "phone-microphone"}
PHONES = 3  # The others play on the table screen.


class Tour:
    def __init__(self, screens, game, lang, names, **room):
        self.screens = screens
        self.room = screens.host.room(game, lang, **room)
        self.players = [self.room.seat(name, local=n >= PHONES) for n, name in enumerate(names)]
        self.table = screens.table(self.room)
        self.phone = screens.phone(self.players[1], SMALL_PHONE)

    def sheets(self, page, *names):
        for name in names:
            page.locator(f'[data-open="{name}"]').first.click()
            page.locator(f'[data-sheet="{SHEETS.get(name, name)}"]').wait_for()
            if name == "menu" and page is self.table:
                page.locator("dialog summary").nth(1).click()
            yield f"sheet {name}", [page]
            page.keyboard.press("Escape")
            expect(page.locator("dialog")).to_have_count(0)

    def both(self, name, on_table, on_phone=None):
        self.table.locator(on_table).first.wait_for()
        self.phone.locator(on_phone or on_table).first.wait_for()
        return name, [self.table, self.phone]

    def begin(self):
        yield self.both("lobby", ".lobby", ".waiting")
        yield from self.sheets(self.table, "settings")
        self.room.do("start", {"first": 0})

    def around_the_game(self):
        yield from self.sheets(self.table, "rules")
        yield from self.sheets(self.phone, "help")
        guest = self.screens.phone(self.room.seat("Зритель", watch=True), SMALL_PHONE)
        guest.locator(".watching .book").wait_for()
        yield "watching", [guest]
        guest.close()

    def peek(self):
        self.table.locator("[data-hold]").first.press("Enter")
        self.table.locator(".peek").wait_for()
        yield "local hand", [self.table]
        self.table.keyboard.press("Escape")
        expect(self.table.locator(".peek")).to_have_count(0)


def igroskaz(screens, lang, names=None):
    names = names or NAMES[lang]
    tour = Tour(screens, "igroskaz", lang, names)
    teller, _, objector = tour.players[:PHONES]
    door = screens.device(SMALL_PHONE)
    door.goto(f"/{tour.room.code}")
    door.locator("input").wait_for()
    yield "door", [door]
    door.close()
    tour.room.do("microphone", {"source": "default"})
    tour.room.do("far_on")
    yield from tour.sheets(tour.table, "sound_check", "cannot_join", "far")
    tour.room.do("far_off")
    tour.table.locator('[data-open="menu"]').click()
    yield from tour.sheets(tour.table, "saved")
    yield from tour.begin()
    teller.say("Жили-были старик со старухой, и не было у них ни кола ни двора.")
    teller.do("lay")
    teller.do("lay")
    yield tour.both("telling", ".tale .ribbon", ".applause-row")
    yield from tour.around_the_game()
    yield from tour.peek()
    yield from tour.sheets(tour.table, "help", "invitation", "menu")
    yield from tour.sheets(tour.phone, "tale", "protest", "menu", "microphone")
    tour.phone.locator('[data-open="microphone"]').click()
    control(tour.phone, "phone-microphone").click()
    tour.phone.locator(".hand .card").first.press("Enter")
    tour.phone.locator('[data-scene="picked"]').wait_for()
    yield "picked", [tour.phone]
    objections = [action for action in objector.view()["actions"] if action["type"] == "object"]
    objector.post(max(objections, key=lambda action: len(action["cards"])))
    yield tour.both("vote", ".ballots", '[data-scene="contest"]')
    tour.room.do("pause")
    yield tour.both("break", ".break")
    tour.room.do("resume")
    tour.room.do("close")
    yield tour.both("finale", ".finale")
    yield from tour.sheets(tour.phone, "book")


def printed_igroskaz(screens, lang, names=None):
    names = names or NAMES[lang]
    tour = Tour(screens, "igroskaz", lang, names, options={"printed": True})
    phone, reader = tour.phone, tour.players[1]
    tour.room.do("start", {"first": 0})
    yield tour.both("dealing", '[data-scene="no_card"]', '[data-scene="owing"]')
    yield from tour.sheets(tour.table, "entry")
    reader.do("enter", {"title": ("Самовар-самобранка " * 6)[:100], "kind": "object"})
    reader.do("enter", {"title": "Кощей", "kind": "character", "interrupt": True})
    phone.locator('[data-open="entry"]').click()
    phone.locator('input[name="title"]').fill({"ru": "к", "en": "c"}[lang])
    phone.locator(".completions .chip").first.wait_for()
    control(phone, "dictate").click()
    control(phone, "end_dictation").wait_for()
    dictate(screens.host, reader, "Печка.")
    yield tour.both("dictating", '[data-scene="dictating"]', "[data-heard]")
    phone.keyboard.press("Escape")
    yield tour.both("half entered", '[data-scene="no_card"]', ".hand .card")


def small_children(screens, lang, names=None):
    names = names or NAMES[lang]
    tour = Tour(screens, "igroskaz", lang, names)
    tour.room.do("children_on")
    tour.table.locator('[role="switch"][aria-checked="true"]').wait_for()
    yield from tour.begin()
    tour.players[0].do("lay")
    yield tour.both("open hands", ".open-hands .ribbon", ".applause-row")
    tour.players[2].do("object")
    yield tour.both("untimed vote", ".ballots", '[data-scene="contest"]')
    tour.players[0].do("concede")
    yield tour.both("card sent back", ".ribbon.removed", ".seat")


def imaginarium(screens, lang, names=None):
    names = names or NAMES[lang][:7]
    tour = Tour(screens, "imaginarium", lang, names)
    yield from tour.begin()
    yield tour.both("associate", ".im-intro", ".im-hand")
    yield from tour.around_the_game()
    leader, *others = tour.players
    leader.do("associate", {"text": LONG_CLUE[lang]})
    tour.phone.locator('[data-stage="add"] [data-pick]').first.press("Enter")
    yield tour.both("add", '[data-gallery="add"]', '[data-action="add"]')
    yield from tour.peek()
    for player in others:
        player.do("add")
    yield tour.both("vote", '[data-gallery="vote"]', '[data-stage="vote"]')
    tour.phone.locator("[data-pick]").first.press("Enter")
    tour.phone.locator(".im-large").wait_for()
    yield "picked", [tour.phone]
    for player in others:
        player.do("vote")
    yield tour.both("reveal", '[data-gallery="reveal"]', '[data-round="2"]')
    yield from tour.sheets(tour.phone, "reveal")
    tour.room.do("close")
    yield tour.both("finale", ".finale")


def printed_imaginarium(screens, lang, names=None):
    names = names or NAMES[lang][:7]
    tour = Tour(screens, "imaginarium", lang, names, options={"printed": True, "finish": 5})
    tour.room.do("start", {"first": 0})
    yield tour.both("blank sheet", ".scoresheet", ".im-scores")
    seats = list(range(len(names)))
    for number in (*(1 for _ in seats[2:]), 2, *(seat + 1 for seat in seats)):
        tour.table.keyboard.press(str(number))
    yield tour.both("filled sheet", '[data-action="score"]', ".im-scores")
    control(tour.table, "score").click()
    yield tour.both("last round", '[data-action="finish"]', ".points")
    tour.room.do("unscore")
    tour.room.do("score", {"owners": seats, "votes": [None, *(1 for _ in seats[1:])]})
    yield tour.both("next round", '[data-round="2"]')


def novosely(screens, lang, names=None):
    names = names or NAMES[lang][:8]
    tour = Tour(screens, "novosely", lang, names)
    yield from tour.begin()
    yield tour.both("ready", ".nv-board")
    yield from tour.around_the_game()
    yield from tour.sheets(tour.table, "handicap")
    _, thief, owner = tour.players[:PHONES]

    def roll():
        """The dice fall the same way each time, so the house is taken and then stolen."""
        roller = tour.players[tour.room.view()["play"]["round"]["roller"]]
        eventually(lambda: find(roller.view(), "roll"))
        fair = rounds.roll
        with patch.object(rounds, "roll", lambda *move: fair(*move[:-1], Random(0))):
            roller.do("roll")
        eventually(lambda: find(thief.view(), "cover"))
        faces = thief.view()["play"]["round"]["faces"]
        return "-".join(faces[die] for die in ("walls", "roof", "detail"))

    house = roll()
    yield tour.both("racing", '[data-phase="racing"]')
    thief.do("cover", card="rescue")  # Nobody has a house yet, so it is a mistake.
    yield tour.both("mistake", ".nv-plate.out")
    owner.do("cover", card=house)
    tour.both("taken", ".nv-home")
    roll()
    thief.do("cover", card="rescue")
    eventually(lambda: find(thief.view(), "name"))
    thief.do("name", owner=2)
    yield tour.both("stolen", '[data-result="stole"]')


def imaginarium_variants(screens, lang, names=None):
    """The rules and modes whose words are the longest."""
    tour = Tour(screens, "imaginarium", lang, names or NAMES[lang][:3], mode="clouds")
    tour.players[2].do("away")
    yield tour.both("away", '[data-absent="away"]', ".absent")
    tour.players[2].do("back")
    tour.room.do("start", {"first": 0})
    yield tour.both("three players", ".im-intro", ".im-hand")
    tour.room.do("close")
    tour.room.do("again")
    tour.room.do("children_on")
    yield tour.both("children's lobby", '[role="switch"][aria-checked="true"]', ".waiting")
    tour.room.do("start", {"first": 0})
    yield tour.both("with children", ".im-intro", ".im-seat")


WALKS = (
    igroskaz,
    printed_igroskaz,
    small_children,
    imaginarium,
    imaginarium_variants,
    printed_imaginarium,
    novosely,
)
