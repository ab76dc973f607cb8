import re

import pytest
from playwright.sync_api import expect

from igroskaz.cli.main import main

DRAWING_MS = 300_000  # A whole deck of pictures, on a busy machine.
CENTRES = """cards => cards.map((card) => {
  const { left, width, top } = card.getBoundingClientRect();
  const sheet = card.parentElement.getBoundingClientRect();
  return [Math.round(left + width / 2 - innerWidth / 2), Math.round(top - sheet.top)];
})"""
OVERFULL = """titles => titles
  .filter((title) => title.firstChild.offsetHeight > title.clientHeight + 1)
  .map((title) => title.textContent)"""


def opened(screens, path):
    page = screens.device({"width": 1000, "height": 800})
    page.on("request", lambda it: it.url == path.as_uri() or screens.errors.append(it.url[:80]))
    page.goto(path.as_uri(), timeout=DRAWING_MS)
    page.evaluate("document.fonts.ready.then(() => null)")
    return page


def test_the_lobby_saves_cards_whose_backs_meet_their_fronts(screens, party, tmp_path):
    table = screens.table(party.room("novosely", "ru"))
    with table.expect_download() as saving:
        table.locator('[data-save="cards"]').click()
    name = saving.value.suggested_filename
    expect(table.locator(".toast")).to_contain_text("Новосёлы карты для печати.html")
    saving.value.save_as(tmp_path / name)

    page = opened(screens, tmp_path / name)
    fronts, backs = (page.locator(f".{s} .card").evaluate_all(CENTRES) for s in ("front", "back"))
    assert len(fronts) == 27 + 1 + 9
    assert backs == [pytest.approx([-x, y], abs=1) for x, y in fronts]
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 6


def test_our_words_and_a_hosts_longest_fit_their_cards_and_stay_text(screens, tmp_path):
    titles = ["<b>Пират</b>", "ШИРОКИЙ МОЩНЫЙ ШУМ", "Ж" * 100, ("Очень длинно и " * 7)[:100]]
    rows = [f"{title};предмет" for title in titles] + [f"{'И жили они шумно. ' * 27};концовка"]
    deck, cards = tmp_path / "sea.csv", tmp_path / "sea.html"
    deck.write_text("\n".join(["название;вид", *rows]), encoding="utf-8")
    assert main(["deck", str(deck), "--add", "--lang", "ru", "--print", str(cards)]) == 0
    page = opened(screens, cards)
    assert set(titles) < set(page.locator(".front h2").all_text_contents())
    assert page.locator(".front h2").evaluate_all(OVERFULL) == []


def test_imaginariums_pdf_is_small_enough_to_send_to_a_print_shop(screens, tmp_path):
    cards = tmp_path / "dreams.html"
    assert main(["deck", "--game", "imaginarium", "--print", str(cards)]) == 0
    pdf = opened(screens, cards).pdf(format="A4")
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 50
    assert len(pdf) < 15_000_000
