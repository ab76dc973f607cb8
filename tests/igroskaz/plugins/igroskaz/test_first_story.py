import pytest

from igroskaz.words import LANGUAGES


def step(scene):
    return scene.table.view["guide"]["step"]


def follow(scene, newcomer):
    """Does whatever the guide asks for, and gives the steps that it went through."""
    steps = []
    while scene.run(15, lambda: scene.table.view["guide"]["move"]):
        steps.append(step(scene))
        move = dict(scene.table.view["guide"]["move"])
        blanks = {"text": move.pop("text")} if "text" in move else {}
        newcomer.do(blanks=blanks, **move, **({"amount": 1} if step(scene) == "applaud" else {}))
    return [*steps, step(scene)]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_first_story_teaches_laying_applause_and_interrupting(evening, lang):
    scene = evening(lang=lang)
    scene.table.do("guide")
    scene.deliver_matches = lambda: None  # The listener is still loading.
    newcomer = type(scene.table)(scene, scene.room.record.players[0].number)
    assert follow(scene, newcomer) == ["tell", "lay", "go_on", "applaud", "interrupt", "done"]
    assert scene.applause == [6, 1, 0]
    scene.room.record.rules.check(scene.room.record.play)


def test_a_newcomer_may_use_a_phone_and_their_own_words(evening):
    scene = evening()
    lena = scene.join("Lena")
    scene.table.do("guide")
    scene.hears("Far away there were some very thick woods.")
    lena.follows("lay")
    scene.hears("A grandmother lived there all by herself.")
    assert scene.run(5, lambda: step(scene) == "applaud")
    lena.do("end_guide")
    assert [player["name"] for player in lena.view["players"]] == ["Lena"]


def test_a_newcomer_who_passes_is_still_led_to_the_end(evening):
    scene = evening()
    lena = scene.join("Lena")
    scene.table.do("guide")
    lena.do("pass")
    assert follow(scene, lena) == ["interrupt", "done"]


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
