import pytest

from tests.igroskaz.web.screens import control

SIZES = {"small phone": (320, 568), "laptop": (1280, 720), "4K": (3840, 2160)}
NAMES = [f"Шушаника Щедрошумова {letter}" for letter in "АБВГДЕЖЗИКЛМ"]

STICKING_OUT = """() => [...document.querySelectorAll("#page *")]
    .filter((part) => !part.closest("svg") && part.getBoundingClientRect().right > innerWidth + 1)
    .map((part) => part.className)"""
SCROLLS = "part => part.scrollHeight > part.clientHeight + 2"


@pytest.mark.parametrize("size", SIZES)
def test_twelve_long_names_fit_the_table_screen(screens, party, size):
    width, height = SIZES[size]
    table = party.room(lang="ru")
    players = [table.seat(name) for name in NAMES]
    tv = screens.table(table, {"width": width, "height": height})

    def fits(names):
        tv.locator(names).wait_for()
        tv.evaluate("document.fonts.ready.then(() => null)")
        assert tv.evaluate(STICKING_OUT) == []
        assert not tv.locator(names).evaluate(SCROLLS)

    fits(".player-list")
    table.do("start", {"first": 0})
    players[0].do("lay")
    players[1].do("object")
    fits(".telling-book:has(.ballots) .standings")
    table.do("close")
    fits(".scores")


def test_on_a_small_phone_buttons_are_large_and_stay_where_they_are(screens, party):
    _, petya, lena, ivan = party.game(*NAMES[:3], lang="ru")
    phone = screens.phone(lena, {"width": 320, "height": 568})
    phone.locator(".hand").wait_for()
    phone.evaluate("document.fonts.ready.then(() => null)")

    def places():
        return [part.bounding_box() for part in phone.locator(".card[data-pick], nav button").all()]

    before = places()
    petya.do("lay")
    ivan.do("object")
    control(phone, "vote", choice="yes").wait_for()
    assert places() == before
    assert phone.evaluate(STICKING_OUT) == []
    assert not phone.locator(".hand").evaluate(SCROLLS)
    boxes = [button.bounding_box() for button in phone.get_by_role("button").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


def test_a_long_name_is_shortened_only_while_it_stays_unlike_every_other(screens):
    shown = {
        "Alexander": "Alexander",
        "Alexandra Wollstonecraft-Montgomerie": "Alexandra W.-M.",
        "Ludwig van Beethoven 2": "Ludwig van B. 2",
        "Мария Константинова": "Мария Константинова",
        "Мария Ким-Константинова": "Мария Ким-К.",
        "Мария Кузнецова": "Мария Кузнецова",
    }
    page = screens.device()
    page.goto("/")
    shorten = """async (names) => {
      const { shortName } = await import("/web/ui/names.js");
      const players = names.map((name, seat) => ({ name, seat }));
      return players.map(({ seat }) => shortName({ players }, seat));
    }"""
    assert page.evaluate(shorten, list(shown)) == list(shown.values())
