"""What goes into a book, and what never does."""

import html

import pytest

from igroskaz.book import corrections
from igroskaz.book.books import books, open_book
from igroskaz.book.markdown import as_markdown
from igroskaz.book.page import as_html
from igroskaz.rooms.record import TABLE
from igroskaz.storage.voices import Voices
from tests.igroskaz.party import find


@pytest.fixture
def scene(stage):
    return stage(pace="off", pause=0)


def book(scene, number=None):
    return open_book(scene.room.log, number)


def pages(scene):
    return html.unescape(as_html(book(scene), Voices(scene.room.log.path)))


def plays(actor, type, title):
    actor.do(type, card=next(card["id"] for card in actor.view["hand"] if card["title"] == title))
    actor.scene.wait(4)


def outline(scene):
    """Each scene of the book: its teller, its words and its cards."""
    bound = book(scene)
    return [
        (
            bound.names[passage.seat],
            " ".join(phrase.text for phrase in part.phrases),
            [card.title for card in part.cards],
        )
        for passage in bound.tale.passages
        for part in passage.scenes
    ]


def test_the_book_says_who_told_what_with_the_cards_where_they_were_laid(scene):
    lena, petya = scene.deal(Lena=["Knight", "Key"], Petya=["Bird", "Sea"])
    scene.hears("A knight rode out at dawn.")
    plays(lena, "lay", "Knight")
    scene.hears("He heard a sparrow in the hedge.")
    plays(petya, "interrupt", "Bird")
    scene.hears("It asked him for a ride.")
    assert outline(scene) == [
        ("Lena", "A knight rode out at dawn.", ["Knight"]),
        ("Lena", "He heard a sparrow in the hedge.", []),
        ("Petya", "It asked him for a ride.", ["Bird"]),
    ]
    assert "Petya breaks in" in pages(scene)
    assert "To be continued" in pages(scene)


def test_commands_struck_talk_and_undone_cards_are_left_out(scene):
    lena, _ = scene.deal(Lena=["Knight", "Key"], Petya=["Bird"])
    scene.hears("A knight rode out at dawn.")
    plays(lena, "lay", "Knight")
    scene.hears("Applause for Lena!")
    scene.hears("Could somebody put the kettle on?")
    lena.do("strike", phrase=scene.play["pace"]["phrases"][-1]["id"])
    plays(lena, "lay", "Key")
    scene.table.do("undo")
    assert outline(scene) == [("Lena", "A knight rode out at dawn.", ["Knight"])]


def test_a_version_that_lost_its_vote_is_left_out(scene):
    lena, petya, ivan = scene.deal(Lena=["Monster", "Key"], Petya=["Servant", "Sea"], Ivan=["Bird"])
    scene.hears("A monster knocked at the gate.")
    plays(lena, "lay", "Monster")
    plays(petya, "challenge", "Servant")
    scene.hears("It was only the servant with the milk.")
    assert "with the milk" in pages(scene)
    petya.do("finish_version")
    ivan.do("vote", choice=0)
    assert outline(scene) == [("Lena", "A monster knocked at the gate.", ["Monster"])]


def test_no_hand_and_no_ending_is_in_the_book_until_it_is_laid(scene):
    lena, petya = scene.deal(Lena=["Knight"], Petya=["Minstrel", "Casket"])
    hers, his = (player.view["play"]["ending"]["text"] for player in (lena, petya))

    def shown():
        text = pages(scene) + as_markdown(book(scene))
        return [secret for secret in ("Knight", "Minstrel", "Casket", hers, his) if secret in text]

    scene.hears("Somebody rode out at dawn.")
    assert shown() == []
    plays(lena, "lay", "Knight")
    lena.do("ending")
    assert shown() == ["Knight"]
    scene.wait(15)
    petya.do("accept_ending")
    assert shown() == ["Knight", hers]
    assert "## The Best Storyteller: Lena" in as_markdown(book(scene))


@pytest.mark.parametrize(
    ("lang", "hand", "title"),
    [
        ("en", ["Forest", "Key", "Brother/Sister"], "The Brother and the Key"),
        ("ru", ["Лес", "Ключ", "Рыцарь"], "Рыцарь и Ключ"),
    ],
)
def test_the_title_names_the_hero_and_the_best_loved_card(stage, lang, hand, title):
    scene = stage(lang=lang, pace="off", pause=0)
    lena, petya = scene.deal(Lena=hand, Petya=[])
    for card in hand:
        plays(lena, "lay", card)
    petya.post(find(petya.view, "applaud", card=scene.play["laid"][1]["id"], amount=2))
    assert book(scene).title == title


def test_with_no_cards_the_title_is_the_first_words(scene):
    scene.begin("Lena", "Petya")
    scene.hears("Long ago, and far away, it rained for a year.")
    assert book(scene).title == "Long ago, and far away…"


def test_an_old_tale_keeps_its_names_and_takes_corrections_that_outlive_the_server(scene):
    lena, petya = scene.begin("Lena", "Petya")
    scene.hears("A night rode out at dawn.")
    scene.table.do("pause")
    scene.table.do("abandon")
    lena.do("rename", {"text": "Helen"})
    petya.do("leave")
    scene.begin("Ivan")
    scene.hears("The sea was calm that day.")

    old = book(scene, 1)
    corrections.correct(scene.room, old, lena.number, old.tale.phrases[0].key, "A knight rode out.")
    corrections.name(scene.room, old, TABLE, "Dawn")
    told_now = scene.table.view["tale"]
    scene.restart()

    new, old = books(scene.room.log)
    assert (old.title, old.names) == ("Dawn", ("Lena", "Petya"))
    assert [phrase.text for phrase in old.tale.phrases] == ["A knight rode out."]
    assert (new.title, new.names) == ("The sea was calm that…", ("Helen", "Ivan"))
    assert scene.table.view["tale"] == told_now
    assert "nobody knows" in as_markdown(old)


def printed(scene):
    return [phrase.text for passage in book(scene).tale.passages for phrase in passage.phrases]


def note(scene, **changes):
    """Amends the latest phrase in the chronicle."""
    entry = [e for e in scene.room.chronicle.entries() if e["type"] == "phrase"][-1]
    with scene.room.event() as transaction:
        transaction.news.append({"key": entry["key"], "type": "phrase", **changes})


def written(scene, *lines):
    """These lines reach the chronicle word for word, as if spoken."""
    for line in lines:
        scene.hears("Something happened next.")
        note(scene, text=line)


def test_a_spoken_line_is_tidied_and_its_words_as_heard_come_back_and_stay(scene):
    scene.begin("Lena", "Petya")
    heard = "um, she saw the the frog, no, sorry, a fish"
    written(scene, heard)
    (phrase,) = book(scene).tale.phrases
    assert (phrase.text, phrase.heard) == ("She saw a fish.", heard)
    corrections.correct(scene.room, book(scene), TABLE, phrase.key, heard)
    scene.restart()
    (phrase,) = book(scene).tale.phrases
    assert (phrase.text, phrase.tidied) == (heard, "She saw a fish.")


def test_typed_words_are_never_removed(scene):
    lena, _ = scene.begin("Lena", "Petya")
    lena.types("he stammered like this: um, the the b-b-bear")
    assert printed(scene) == ["He stammered like this: um, the the b-b-bear."]


def test_a_players_leftover_command_goes_and_a_characters_stays(scene):
    lena, _ = scene.deal(Lena=["Forest", "Key"], Petya=["Bird"])
    plays(lena, "lay", "Forest")
    written(scene, "It grew dark. I play the Forest.", "Bravo!", "shouted the king.")
    assert printed(scene)[:2] == ["It grew dark.", "Bravo!"]


def test_a_cards_word_that_was_misheard_once_is_mended_by_the_other_lines(scene):
    lena, _ = scene.deal(Lena=["Knight", "Key"], Petya=["Bird"])
    scene.hears("A night rode out at dawn.")
    plays(lena, "lay", "Knight")
    assert printed(scene) == ["A night rode out at dawn."]
    scene.hears("The knight was in a hurry.")
    assert printed(scene)[0] == "A knight rode out at dawn."


@pytest.mark.parametrize("before", ["", "So they all went home. "])
def test_an_ending_that_was_read_aloud_is_printed_once(scene, before):
    lena, petya = scene.deal(Lena=["Knight"], Petya=["Bird"])
    ending = lena.view["play"]["ending"]["text"]
    plays(lena, "lay", "Knight")
    written(scene, "A knight rode out.", before + ending.lower())
    lena.do("ending")
    scene.wait(15)
    petya.do("accept_ending")
    assert printed(scene) == ["A knight rode out.", before.strip()][: 1 + bool(before)]
    assert as_markdown(book(scene)).lower().count(ending.lower()[:20]) == 1


def test_a_line_moves_to_another_teller_and_table_talk_comes_back(scene):
    scene.begin("Lena", "Petya")
    written(scene, "A fox came.", "Then a hare came.")
    note(scene, struck=True)
    fox, hare = book(scene).tale.phrases
    assert (hare.talk, printed(scene)) == (True, ["A fox came."])
    corrections.move(scene.room, book(scene), TABLE, hare.key, 0)
    corrections.move(scene.room, book(scene), TABLE, fox.key, 1)
    assert outline(scene) == [("Petya", "A fox came.", []), ("Lena", "Then a hare came.", [])]


def test_lines_are_split_and_joined_with_their_words_as_heard(scene):
    scene.begin("Lena", "Petya")
    written(scene, "a fox came um a hare came then Anna came", "It rained.")
    key = book(scene).tale.phrases[0].key
    corrections.split(
        scene.room, book(scene), TABLE, key, "A fox came a hare came", "then Anna came."
    )
    corrections.split(scene.room, book(scene), TABLE, key, "A fox came", "a hare came.")
    scene.restart()
    _, hare, anna, _ = phrases = book(scene).tale.phrases
    assert printed(scene) == ["A fox came.", "A hare came.", "Then Anna came.", "It rained."]
    assert " ".join(p.heard for p in phrases[:3]) == "a fox came um a hare came then Anna came"
    corrections.join(scene.room, book(scene), TABLE, anna.key)
    corrections.move(scene.room, book(scene), TABLE, hare.key, 1)
    assert outline(scene) == [
        ("Lena", "A fox came.", []),
        ("Petya", "A hare came then Anna came.", []),
        ("Lena", "It rained.", []),
    ]


def test_a_doubted_line_is_pointed_at_until_somebody_has_checked_it(scene):
    scene.begin("Lena", "Petya")
    scene.hears("A fox came out of the wood.")
    scene.hears("A hair came after it.", doubtful=True)
    _, hare = phrases = book(scene).tale.phrases
    assert [phrase.doubtful for phrase in phrases] == [False, True]
    corrections.correct(scene.room, book(scene), TABLE, hare.key, hare.text)
    assert not book(scene).tale.phrases[1].doubtful
