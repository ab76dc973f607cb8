import pytest

from igroskaz.refusal import Refusal
from voice.events import Phrase

NAMES = ("Lena", "Petya", "Danila", "Ivan")


def begin(stage, **choice):
    scene = stage(game="imaginarium", **choice)
    return scene, *scene.begin(*NAMES)


def prompted(actor, kind="heard"):
    return [prompt["words"] for prompt in actor.view["prompts"] if prompt["kind"] == kind]


def test_what_is_heard_goes_to_the_leader_alone_who_may_mend_it(stage):
    scene, lena, petya, *_ = begin(stage)
    scene.hears("A light house.")
    assert (prompted(lena), prompted(petya)) == (["A light house."], [])
    assert scene.play["association"] is None
    assert lena.can("associate")["text"] == ""
    lena.do("associate", {"text": "A lighthouse"})
    assert scene.play["association"] == {"text": "A lighthouse"}
    assert prompted(lena) == []


def test_a_story_with_a_breath_in_it_is_one_association_and_later_talk_is_another(stage):
    scene, lena, *_ = begin(stage)
    scene.hears("He left at dawn.")
    scene.hears("Nobody noticed.")
    scene.wait(3)
    scene.hears("Applause, please!")
    assert prompted(lena) == ["He left at dawn. Nobody noticed.", "Applause, please!"]


def test_another_players_phone_and_an_earlier_turn_do_not_speak_for_the_leader(stage):
    scene, lena, petya, *_ = begin(stage)
    scene.hears("Hurry up.", speaker=1)
    assert prompted(lena) == []
    scene.hears("Monday.", speaker=0)
    lena.do("away")
    assert scene.play["leader"] == 1
    assert prompted(petya) == []


@pytest.mark.parametrize(
    ("lang", "form", "wrong", "right"),
    [
        ("en", "four_words", "Far too short.", "Just about long enough."),
        ("en", "question", "It is late.", "where is everybody"),
        ("ru", "question", "Уже поздно.", "а был ли мальчик?"),
        ("ru", "question", "Вот и всё", "Быть ли беде"),
    ],
)
def test_the_leader_is_warned_about_the_form_and_may_go_on(stage, lang, form, wrong, right):
    scene, lena, petya, *_ = begin(stage, lang=lang, form=form)
    scene.hears(wrong)
    assert prompted(lena, "off_form") == [wrong]
    lena.do("associate", {"text": wrong})
    assert petya.can("add")
    assert prompted(lena, "off_form") == [wrong]
    lena.do("correct", {"text": right})
    assert prompted(lena, "off_form") == []


def test_an_association_needs_words_unless_it_was_said_aloud(stage):
    scene, lena, *_ = begin(stage, form="four_words")
    with pytest.raises(Refusal, match="empty_text"):
        lena.do("associate")
    lena.do("say_aloud")
    assert (scene.play["stage"], lena.view["prompts"]) == ("add", [])


def test_a_changed_card_or_vote_moves_no_other_version_and_wakes_no_other_screen(stage):
    scene, lena, petya, danila, ivan = begin(stage)
    lena.do("say_aloud")
    for move in ("add", "vote"):
        petya.do(move)
        before = [actor.view for actor in (scene.table, lena, danila, ivan)]
        petya.post([action for action in petya.view["actions"] if action["type"] == move][-1])
        assert [actor.view for actor in (scene.table, lena, danila, ivan)] == before
        danila.do(move)
        ivan.do(move)
    assert scene.play["round"] == 2


def test_a_late_tap_never_lands_on_the_next_round_and_a_restart_loses_nothing(stage):
    scene, lena, *others = begin(stage)
    lena.do("say_aloud")
    late = [action for action in others[1].view["actions"] if action["type"] == "add"][-1]
    for move in ("add", "vote"):
        for player in others:
            player.do(move)
    others[0].do("say_aloud")
    hand, play = lena.hand, scene.play
    scene.restart()
    assert (lena.hand, scene.play) == (hand, play)
    with pytest.raises(Refusal, match="moment_passed"):
        others[1].post(late)


def test_a_latecomer_watches_and_plays_in_the_next_game(stage):
    scene, *_ = begin(stage)
    olga = scene.join("Olga")
    assert (olga.view["role"], olga.hand) == ("guest", [])
    scene.table.do("close")
    scene.table.do("rematch")
    assert len(olga.hand) == 6


def overhears(scene, text, **guess):
    """The table's microphone hears a phrase, and guesses whose voice it is."""
    scene.wait(3)
    scene.room.hear(Phrase(text, text, scene.wall - 1, scene.wall, text, **guess))


def test_thinking_aloud_fills_no_field_and_the_announced_clue_stands_alone(stage):
    scene, lena, *_ = begin(stage)
    scene.hears("Hmm, let me think…")
    assert (prompted(lena), prompted(lena, "announced")) == ([], [])
    for said in ("Okay, my clue is…", "Monday morning."):
        scene.wait(4)
        scene.hears(said)
    assert (prompted(lena), prompted(lena, "announced")) == ([], ["Monday morning."])
    assert prompted(lena, "overheard") == ["Okay, my clue is… Monday morning."]


def test_another_known_voice_is_only_offered_and_a_sent_clue_teaches_the_leaders(stage):
    scene, lena, *_ = begin(stage)
    overhears(scene, "Home.")
    for guess in ({"speaker": "Petya"}, {"ruled_out": frozenset({"Lena"})}) * 2:
        overhears(scene, "Hurry up!", **guess)
    assert (prompted(lena), prompted(lena, "overheard")) == (["Home."], ["Hurry up!"])
    lena.do("associate", {"text": "Home."})
    assert [lesson[:2] for lesson in scene.taught] == [("Home.", 0)]


def test_playing_again_with_children_keeps_the_adult(stage):
    scene = stage(game="imaginarium", mode="children")
    for name in ("Olya", "Mum", "Petya"):
        scene.join(name)
    scene.table.do("start", {"first": 1})
    scene.table.do("close")
    scene.table.do("rematch")
    assert scene.play["leader"] == 1


def test_a_leader_on_the_start_is_not_shown_to_go_back(stage):
    scene, lena, *others = begin(stage, mode="clouds")
    lena.do("say_aloud")
    [original] = lena.view["play"]["chosen"]
    for player in others:
        player.do("add")
    for player in others:
        player.do("vote", card=original)
    assert [move["moved"] for move in scene.play["reveal"]["moves"]] == [0, 3, 3, 3]
