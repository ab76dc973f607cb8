from random import Random

import pytest

from igroskaz.book.books import open_book
from igroskaz.plugins.igroskaz.bot.first_story import STEPS
from igroskaz.words import LANGUAGES, words
from tests.igroskaz.scene import Actor

ASKED = ["tell", "lay", "go_on", "applaud", "interrupt", "tell_last", "lay_last", "ending", "done"]


def begin(evening, lang="en"):
    scene = evening(lang=lang)
    scene.table.do("guide")
    return scene, Actor(scene, scene.room.record.players[0].number)


def guide(scene):
    return scene.table.view["guide"]


def tap(newcomer, asked):
    move = dict(asked["move"])
    blanks = {"text": move.pop("text")} if "text" in move else {}
    newcomer.do(blanks=blanks, **move, **({"amount": 1} if move["type"] == "applaud" else {}))


def follow(scene, newcomer, do=tap):
    """Does whatever the guide asks for, and gives the steps that it went through."""
    steps = []
    while scene.run(45, lambda: guide(scene)["move"] or guide(scene)["step"] == "done"):
        steps.append(guide(scene)["step"])
        if steps[-1] == "done" or len(steps) > 40:
            break
        scene.run(2)
        if guide(scene)["move"]:
            do(newcomer, guide(scene))
    return steps


def assert_ended(scene):
    book = open_book(scene.room.log)
    cards = sum(card["applause"] for card in scene.play["laid"] if card["seat"] == 0)
    assert (guide(scene)["step"], book.tale.ender, book.tale.scores[0]) == ("done", 0, cards + 5)
    scene.room.record.rules.check(scene.room.record.play)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_first_story_leads_to_an_ending_its_applause_and_the_book(evening, lang):
    scene, newcomer = begin(evening, lang)
    scene.deliver_matches = lambda: None  # The listener is still loading.
    assert follow(scene, newcomer) == ASKED
    assert scene.applause == [14, 1, 0]
    assert_ended(scene)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_words_that_the_coach_gives_play_the_whole_story_by_voice(evening, lang):
    scene, newcomer = begin(evening, lang)
    assert follow(scene, newcomer, lambda _, asked: scene.hears(asked["aloud"])) == ASKED
    assert_ended(scene)


def test_own_sentences_are_never_said_to_hold_a_card_and_no_lesson_is_skipped(evening):
    def own_words(newcomer, asked):
        if asked["move"]["type"] == "say":
            newcomer.types("A penguin went shopping.")
        else:
            tap(newcomer, asked)

    scene, newcomer = begin(evening)
    assert follow(scene, newcomer, own_words) == [
        *("tell", "tell_again", "lay_anyway", "go_on", "go_on_again", "applaud_anyway"),
        *("interrupt", "tell_last", "tell_last_again", "lay_last_anyway", "ending", "done"),
    ]
    assert_ended(scene)


def test_a_newcomer_may_use_a_phone_and_their_own_words(evening):
    scene = evening()
    lena = scene.join("Lena")
    scene.table.do("guide")
    scene.hears("Far away there were some very thick woods.")
    assert guide(scene)["step"] == "lay"
    lena.follows("lay")
    scene.hears("A grandmother lived there all by herself.")
    assert scene.run(5, lambda: guide(scene)["step"] == "applaud")
    lena.do("end_guide")
    assert [player["name"] for player in lena.view["players"]] == ["Lena"]


@pytest.mark.parametrize("seed", range(12))
def test_a_newcomer_who_taps_anything_is_still_led_to_the_ending(evening, seed):
    scene, newcomer = begin(evening)
    random, strays = Random(seed), ("lay", "pass", "interrupt", "dispute", "object", "applaud")
    for _ in range(random.randrange(2, 9)):
        moves = [action for action in newcomer.view["actions"] if action["type"] in strays]
        if guide(scene)["move"] and random.random() < 0.4:
            tap(newcomer, guide(scene))
        elif moves:
            kind = random.choice(moves[::-1])["type"] if seed % 2 else random.choice(strays)
            newcomer.post(random.choice([m for m in moves if m["type"] == kind] or moves))
        scene.run(random.choice([0.5, 2, 4]))
    follow(scene, newcomer)
    assert_ended(scene)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_step_has_its_words(lang):
    assert set(words(lang)["guide"]["steps"]) == {name for names in STEPS for name in names}


def test_skipping_gives_the_lobby_back_as_it_was_even_after_a_restart(evening):
    scene = evening("novosely", "ru", "2", bot_speed="child")
    before = scene.table.view
    scene.table.do("guide")
    scene.restart()
    scene.table.do("end_guide")
    after = scene.table.view
    for field in ("game", "mode", "options", "players", "guests", "phase", "tale", "guide"):
        assert after[field] == before[field]


def test_a_party_that_has_gathered_is_not_offered_the_first_story(evening):
    scene = evening()
    scene.join("Lena")
    scene.join("Petya")
    assert not scene.table.can("guide")
