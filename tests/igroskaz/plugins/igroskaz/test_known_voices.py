"""The rulings for a table whose voices the machine knows."""

from dataclasses import replace

import pytest

from igroskaz.plugins.igroskaz.plugin import PLUGIN
from igroskaz.words import LANGUAGES, words
from tests.igroskaz.plugins.igroskaz.voices import deliver, notices, says, speak, tale
from voice.commands.reader import CommandReader
from voice.events import Reaction

PETYA, LENA, IVAN, OLYA = range(4)
HANDS = {
    "Petya": ["Knight", "Forest", "Palace"],
    "Lena": ["Bird", "Ghost", "Mountain"],
    "Ivan": ["Child", "Servant", "Jester"],
    "Olya": ["Cave"],
}


@pytest.fixture
def players(scene):
    return scene.deal(**HANDS)


def laid(scene):
    return [card["title"] for card in scene.play["laid"]]


@pytest.mark.parametrize("auto_lay", [True, "known"])
def test_table_talk_prompts_nobody_and_lays_nothing(stage, auto_lay):
    scene = stage(auto_lay=auto_lay)
    players = scene.deal(**HANDS)
    says(scene, "Ivan", "I saw a sparrow in the forest today.")
    assert tale(scene) == laid(scene) == []
    assert not any(player.prompts() for player in players)
    says(scene, "Petya", "Once there was a dark forest.")
    assert laid(scene) == ["Forest"]


def test_a_new_rooms_titles_lay_cards_only_for_a_known_voice(stage):
    scene = stage(**PLUGIN.lobby_options)
    scene.deal(**HANDS)
    says(scene, None, "Once there was a dark forest.")
    assert laid(scene) == []


def test_a_line_that_is_moved_into_the_tale_prompts_and_teaches_the_voice(scene, players):
    phrase = says(scene, "Ivan", "I will eat that little sparrow!")
    scene.table.do("move_line", player=PETYA)
    assert tale(scene) == [("Petya", "I will eat that little sparrow!")]
    assert players[LENA].prompts() == [("interrupt", "Bird")]
    assert scene.taught == [(phrase, PETYA, True)]


@pytest.mark.parametrize("voice", ["Lena", None])
def test_the_words_after_an_interruption_are_the_interrupters(scene, players, voice):
    says(scene, "Petya", "They came to a high mountain.")
    says(scene, voice, "I interrupt with Mountain. On top of it sat a baby.", seconds=5)
    assert tale(scene)[1:] == [("Lena", "On top of it sat a baby.")]
    scene.wait(2)  # Until now, another interruption would have lost the race.
    assert players[IVAN].prompts() == [("interrupt", "Child")]


@pytest.mark.parametrize("voice", ["Lena", None])
def test_they_are_also_theirs_when_they_confirm_by_a_tap(scene, players, voice):
    shout = says(scene, voice, "Interrupt!", seconds=1)
    says(scene, voice, "On top of it stood a tower.")
    assert scene.play["storyteller"] == PETYA
    players[LENA].do("interrupt", card="mountain")
    assert tale(scene) == [("Lena", "On top of it stood a tower.")]
    assert scene.taught == [(shout, LENA, True)]


def test_a_bare_interrupt_plays_the_one_prompted_card_and_can_be_disowned(scene, players):
    lena = players[LENA]
    says(scene, "Petya", "A sparrow sat on the fence.")
    shout = says(scene, "Lena", "Interrupt!")
    assert laid(scene) == ["Bird"]
    says(scene, "Petya", "And then it flew off.")
    lena.follows("not_me")
    assert (scene.play["storyteller"], lena.hand) == (PETYA, HANDS["Lena"])
    assert tale(scene)[-1] == ("Petya", "And then it flew off.")
    assert scene.taught == [(shout, LENA, False)]


def test_with_several_prompts_only_that_player_is_asked_and_may_answer_aloud(scene, players):
    says(scene, "Petya", "A sparrow flew over the mountain.")
    says(scene, "Lena", "Interrupt!")
    assert scene.play["request"] == {"kind": "interrupt", "seat": LENA}
    assert [bool(p.prompts("which_card")) for p in players] == [False, True, False, False]
    says(scene, "Lena", "Mountain.", seconds=1)
    assert (laid(scene), len(tale(scene))) == (["Mountain"], 1)


def test_a_prompt_counts_if_it_was_live_when_the_interruption_was_said(scene, players):
    says(scene, "Petya", "A sparrow sat on the fence.")
    shout = speak(scene, "Lena", "Interrupt!")
    scene.wait(12)
    deliver(scene, shout)
    assert laid(scene) == ["Bird"]


@pytest.mark.parametrize("voice", ["Lena", None])
def test_a_shout_that_a_tap_has_overtaken_does_nothing_more(scene, players, voice):
    shout = speak(scene, voice, "Interrupt!", seconds=1)
    players[LENA].do("interrupt", card="bird")
    scene.wait(3)
    deliver(scene, shout)
    assert (scene.play["hold"], notices(scene), tale(scene)) == (None, [], [])


def test_a_version_that_is_decoded_after_the_window_is_still_a_challenge(stage):
    scene = stage(lang="ru")
    petya, *_ = scene.deal(Петя=["Рыцарь"], Лена=["Призрак", "Птица"], Иван=["Лес"])
    petya.do("lay")
    said = speak(scene, "Лена", "Скучно, у меня другая версия. Доспехи были пустые.", seconds=5)
    scene.wait(10)
    deliver(scene, said)
    assert (scene.play["contest"]["kind"], scene.play["contest"]["by"]) == ("challenge", 1)
    assert tale(scene) == [("Лена", "Доспехи были пустые.")]


def test_a_challenger_with_two_cards_is_waited_for_while_they_tell(scene, players):
    players[PETYA].do("lay", card="knight")
    says(scene, "Ivan", "I have another version.")
    for _ in range(4):
        says(scene, "Ivan", "It was only somebody in borrowed armour.", seconds=4)
    assert scene.play["request"] == {"kind": "challenge", "seat": IVAN}
    players[IVAN].do("challenge", card="jester")
    assert [name for name, _ in tale(scene)] == ["Ivan"] * 4


@pytest.mark.parametrize(
    "line", ["That's not fair!", "Interrupt!", "Bravo!", "Go back!", "Me too."]
)
def test_a_characters_line_from_the_storyteller_is_narration(scene, players, line):
    says(scene, "Petya", "I lay the card Forest")
    says(scene, "Petya", line)
    assert (tale(scene), laid(scene), notices(scene)) == ([("Petya", line)], ["Forest"], [])
    assert not any(player.prompts() for player in players[1:])


@pytest.mark.parametrize(("voice", "line"), [(None, "That's not fair!"), ("Petya", "I pass.")])
def test_a_speech_tag_gives_a_command_back_to_its_character(scene, players, voice, line):
    says(scene, voice, line)
    says(scene, voice, "shouted the guard.")
    assert tale(scene) == [("Petya", line), ("Petya", "shouted the guard.")]
    assert scene.play["storyteller"] == PETYA
    assert not any(player.prompts("confirm") for player in players)


def test_i_and_me_mean_the_speaker_and_a_cheer_never_lowers_a_gift(scene, players):
    players[PETYA].do("lay", card="forest")
    says(scene, "Lena", "Lovely! I give you two applause.")
    says(scene, "Ivan", "One from me.")
    says(scene, "Olya", "Me too.")
    says(scene, None, "Bravo from Lena")
    says(scene, "Lena", "Bravo!")
    assert (scene.applause[PETYA], tale(scene)) == (4, [])
    gifts = scene.table.view["live"]["referee"]["gifts"]
    assert [(gift["giver"], gift["amount"]) for gift in gifts] == [(LENA, 2), (IVAN, 1), (OLYA, 1)]
    says(scene, "Lena", "One from me.")
    assert scene.applause[PETYA] == 3


def test_the_table_says_who_an_unknown_voice_was(scene, players):
    players[PETYA].do("lay", card="forest")
    gift = says(scene, None, "Two from me.")
    assert scene.table.view["live"]["referee"]["who_was_it"]["words"] == "Two from me."
    scene.table.do("identify", player=IVAN)
    assert (scene.applause[PETYA], scene.taught) == (2, [(gift, IVAN, True)])
    assert scene.table.view["live"]["referee"]["who_was_it"] is None


def test_clapping_opens_the_applause_and_never_scores_and_laughter_does_neither(scene, players):
    players[PETYA].do("lay", card="forest")
    scene.room.hear(Reaction("laughter", scene.wall, scene.wall))
    assert scene.play["ovation"] is None
    scene.room.hear(Reaction("applause", scene.wall, scene.wall))
    assert scene.play["ovation"]
    assert scene.applause[PETYA] == 0
    says(scene, "Olya", "Two.", seconds=1)
    assert scene.applause[PETYA] == 2


def test_a_challenge_is_decided_by_voice_and_a_late_vote_stays_out_of_the_tale(scene, players):
    players[PETYA].do("lay", card="knight")
    says(scene, "Lena", "I have another version.")
    says(scene, "Lena", "The armour was empty.")
    says(scene, "Lena", "Let's vote.")
    says(scene, "Ivan", "I vote yes.")
    assert scene.play["contest"]["questions"][0]["voted"] == []
    says(scene, "Ivan", "I prefer Lena's.")
    says(scene, "Olya", "Lena.", seconds=1)
    assert scene.play["storyteller"] == LENA
    says(scene, None, "I vote for Lena.")
    assert tale(scene) == [("Lena", "The armour was empty.")]


def test_an_objection_is_decided_by_yes_and_no_and_the_last_vote_can_be_disowned(scene, players):
    players[PETYA].do("lay", card="forest")
    says(scene, "Lena", "No way, that doesn't count!")
    says(scene, "Ivan", "Yes.", seconds=1)
    says(scene, "Olya", "No.", seconds=1)
    assert laid(scene) == []
    players[OLYA].follows("not_me")
    assert laid(scene) == ["Forest"]
    assert scene.play["contest"]["questions"][0]["voted"] == [LENA, IVAN]


def test_only_the_storyteller_passes_and_only_they_undo_it(scene, players):
    says(scene, "Ivan", "I pass.")
    assert (scene.play["storyteller"], players[PETYA].prompts()) == (PETYA, [])
    says(scene, "Petya", "I pass.")
    says(scene, "Ivan", "Undo.")
    assert scene.play["storyteller"] == LENA
    says(scene, "Petya", "Undo.")
    assert scene.play["storyteller"] == PETYA


def test_the_storytellers_phone_proves_their_pass_but_not_a_neighbours_shout(scene, players):
    says(scene, None, "Interrupt!", phone=PETYA)
    assert scene.play["request"] == {"kind": "interrupt", "seat": None}
    says(scene, None, "I pass.", phone=PETYA)
    assert scene.play["storyteller"] == LENA


def test_a_storytellers_phone_keeps_the_sentence_that_was_interrupted(scene, players):
    sentence = speak(scene, None, "And so they walked on.")
    players[LENA].do("interrupt", card="bird")
    deliver(scene, sentence, phone=PETYA)
    says(scene, None, "Well, that was quick.", phone=PETYA)
    assert tale(scene) == [("Petya", "And so they walked on.")]


def test_a_line_is_struck_and_a_break_is_taken_by_voice(scene, players):
    says(scene, "Petya", "Somebody must feed my parrot.")
    says(scene, "Petya", "Don't write that.")
    assert tale(scene) == players[LENA].prompts() == []
    says(scene, "Olya", "Let's take a break.")
    assert scene.table.view["paused"]


def test_a_doubtful_reading_asks_its_speaker_and_moves_no_card(scene, players):
    says(scene, "Petya", "A sparrow sat on the fence.")
    says(scene, "Lena", "Interrupt!", doubtful=True)
    says(scene, "Lena", "Yes.", seconds=1)
    assert (laid(scene), scene.play["hold"]) == ([], None)
    assert [bool(p.prompts("confirm")) for p in players] == [False, True, False, False]
    players[LENA].follows("confirm")
    assert (laid(scene), len(tale(scene))) == (["Bird"], 1)


@pytest.mark.parametrize(("answer", "storyteller"), [("Yes, I do.", LENA), ("No.", PETYA)])
def test_a_question_that_plays_no_card_can_be_answered_aloud(scene, players, answer, storyteller):
    says(scene, "Petya", "I pass.", doubtful=True)
    says(scene, "Petya", answer, seconds=1)
    assert (scene.play["storyteller"], players[PETYA].prompts("confirm")) == (storyteller, [])
    assert tale(scene) == ([] if storyteller == LENA else [("Petya", "I pass.")])


@pytest.mark.parametrize(
    ("read", "told"),
    [
        (["And so the old mill turned again, and nobody went hungry."], []),
        (["And so the old mill turned again.", "And nobody was hungry."], []),
        (
            ["He mended it at last, and so the old mill turned again, and nobody went hungry."],
            [("Petya", "He mended it at last,")],
        ),
    ],
)
def test_the_ending_is_read_aloud_laid_by_the_end_and_told_once(scene, read, told):
    petya, _ = scene.deal(Petya=[], Lena=["Bird"])
    story = scene.room.record.play
    text = "And so the old mill turned again, and nobody went hungry."
    with scene.room.event() as event:
        event.change(play=story.with_player(0, ending=replace(story.players[0].ending, text=text)))
    for line in read:
        says(scene, "Petya", line)
    assert (petya.prompts(), scene.play["finale"]) == ([("confirm", None)], None)
    says(scene, "Petya", "The end.")
    assert (scene.play["finale"]["ending"]["text"], tale(scene)) == (text, told)
    says(scene, "Lena", "Yes.")
    assert scene.table.view["outcome"]["scores"] == [5, 0]


def test_the_end_alone_turns_no_secret_ending_over(scene):
    petya, _ = scene.deal(Petya=[], Lena=["Bird"])
    says(scene, "Petya", "The end.")
    assert (petya.prompts(), scene.play["finale"]) == ([("confirm", None)], None)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_whatever_the_table_suggests_saying_is_understood(stage, lang):
    scene = stage(lang=lang)
    names = {"by": "Lena", "against": "Ivan"} if lang == "en" else {"by": "Лена", "against": "Иван"}
    scene.begin(*names.values())
    reader, said = CommandReader(scene.room.table), words(lang)["igroskaz"]
    short = {*said["answers"]["yes"], *said["answers"]["no"]}
    for moment, wordings in said["sayable"].items():
        for wording in () if moment == "title" else wordings:
            text = wording.format(**names).replace("…", f" {scene.room.table.cards[0].title}")
            if text in names.values():
                text = said["answers"]["sentences"]["vote"].format(words=text)
            commands = reader.read(text).commands
            assert text.lower() in short or (commands and not commands[0].doubtful), text


def test_among_bots_any_voice_is_the_one_persons(scene):
    scene.join("Petya")
    scene.table.do("add_bot")
    scene.table.do("start", {"first": 0})
    misjudged = {"ruled_out": frozenset({"Petya"})}
    deliver(scene, [replace(event, **misjudged) for event in speak(scene, None, "I pass.")])
    says(scene, None, "Pass the salt, please, would you?")
    assert (scene.play["storyteller"], tale(scene)) == (1, [])
