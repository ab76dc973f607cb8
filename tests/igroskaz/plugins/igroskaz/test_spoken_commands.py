import pytest


@pytest.fixture
def players(scene):
    return scene.deal(Petya=["Knight", "Forest"], Lena=["Bird", "Ghost"], Ivan=["Child", "Casket"])


def public(scene):
    view = scene.table.view
    notices = [notice["text"] for notice in view["notices"]]
    return view["version"], view["play"], view["tale"], view["actions"], notices


def test_a_named_card_with_a_live_prompt_interrupts_at_once(scene, players):
    scene.hears("A sparrow sat on the fence.")
    scene.hears("Interrupt: Bird")
    assert scene.play["storyteller"] == 1


def test_a_named_card_with_no_prompt_waits_for_its_holder(scene, players):
    petya, lena, ivan = players
    scene.hears("Interrupt: Bird")
    assert scene.play["storyteller"] == 0
    assert (petya.prompts(), lena.prompts(), ivan.prompts()) == ([], [("confirm", "Bird")], [])
    lena.follows("confirm")
    assert scene.play["storyteller"] == 1


@pytest.mark.parametrize(
    "probe", ["Interrupt: Bird", "Lena interrupts with Bird", "I lay the card Bird"]
)
def test_the_table_sees_the_same_whether_anyone_holds_a_named_card_or_not(stage, probe):
    seen = []
    for title in ("Bird", "Cave"):
        scene = stage()
        scene.deal(Petya=["Knight"], Lena=[title], Ivan=["Child"])
        scene.hears(probe)
        seen.append(public(scene))
    assert seen[0] == seen[1]


def test_naming_a_player_does_not_force_their_prompted_card(scene, players):
    scene.hears("A sparrow sat on the fence.")
    scene.hears("Lena interrupts")
    assert scene.play["storyteller"] == 0


def test_a_bare_interrupt_holds_the_clocks_and_the_prompts(scene, players):
    scene.hears("A sparrow sat on the fence.")
    scene.wait(6)
    scene.hears("Interrupt!")
    assert scene.play["hold"]
    scene.wait(4)
    assert players[1].prompts() == [("interrupt", "Bird")]


def test_the_storyteller_lays_their_own_card_by_voice(scene, players):
    scene.hears("I lay the card Forest")
    assert players[0].hand == ["Knight"]


def test_bravo_from_a_player_scores_and_can_be_disowned(scene, players):
    petya, lena, _ = players
    petya.do("lay", card="forest")
    scene.hears("Two applause from Lena")
    assert scene.applause == [2, 0, 0]
    lena.follows("not_me")
    assert scene.applause == [0, 0, 0]
    assert lena.prompts() == []


def test_applause_is_claimed_and_given_with_no_tap(scene, players):
    petya, lena, ivan = players
    scene.hears("I lay the card Forest")
    scene.hears("Applause, please!")
    assert petya.prompts("applause") == []
    assert lena.prompts() == ivan.prompts() == [("applause", "Forest")]
    scene.hears("Lena two, Ivan one")
    assert scene.applause == [3, 0, 0]


def test_a_bravo_with_no_name_opens_the_prompt_below_an_interrupt_prompt(scene, players):
    players[0].do("lay", card="forest")
    scene.hears("A sparrow sat on the fence.")
    scene.hears("Bravo!")
    assert scene.applause == [0, 0, 0]
    assert players[1].prompts() == [("interrupt", "Bird"), ("applause", "Forest")]


def test_nobody_applauds_themselves_by_voice(scene, players):
    players[0].do("lay", card="forest")
    scene.hears("Bravo from Petya")
    assert scene.applause == [0, 0, 0]


def test_a_spoken_pass_waits_for_the_storyteller(scene, players):
    scene.hears("I pass")
    assert scene.play["storyteller"] == 0
    players[0].follows("confirm")
    assert scene.play["storyteller"] == 1


def test_a_spoken_ending_waits_for_the_storyteller_and_is_accepted_by_voice(scene):
    petya, _, _ = scene.deal(Petya=[], Lena=["Bird"], Ivan=["Child"])
    scene.hears("The end")
    assert scene.play["finale"] is None
    petya.follows("confirm")
    scene.hears("Lena votes yes")
    scene.hears("Ivan votes yes")
    assert scene.table.view["outcome"] == {"scores": [5, 0, 0], "winners": [0]}


def test_a_spoken_undo_takes_back_the_spoken_move_and_keeps_a_later_tap(scene, players):
    petya, _, ivan = players
    petya.do("lay", card="forest")
    scene.hears("Two applause from Lena")
    ivan.do("applaud", amount=1)
    scene.hears("Undo")
    assert scene.applause == [1, 0, 0]


def test_a_spoken_undo_reaches_neither_a_tap_nor_an_old_command(scene, players):
    players[0].do("lay", card="forest")
    scene.hears("Undo")
    assert len(scene.play["laid"]) == 1
    scene.hears("Bravo from Lena")
    scene.wait(10)
    scene.hears("Undo")
    assert scene.applause == [1, 0, 0]


def test_an_objection_is_a_dispute_just_after_an_interruption(scene, players):
    players[1].do("interrupt", card="bird")
    scene.hears("Ivan objects")
    assert (scene.play["contest"]["kind"], scene.play["contest"]["by"]) == ("dispute", 2)


def test_an_objection_calls_a_flag_that_is_up(scene, players):
    for text in ("It was long ago.", "Nobody knows when.", "Nothing happened.", "Nor after that."):
        scene.hears(text)
    scene.hears("Ivan objects")
    assert scene.play["contest"]["kind"] == "call"


def test_an_objection_with_no_name_asks_who_and_is_voted_on_aloud(scene, players):
    petya, lena, ivan = players
    petya.do("lay", card="forest")
    scene.hears("Objection!")
    assert lena.prompts() == ivan.prompts() == [("confirm", None)]
    lena.follows("confirm")
    assert scene.play["contest"]["kind"] == "objection"
    scene.hears("Ivan votes no")
    scene.hears("Lena votes no")
    assert "Forest" in petya.hand


def test_a_challenge_is_made_finished_and_won_by_voice(scene, players):
    players[0].do("lay", card="knight")
    scene.hears("I have another version: Ghost")
    assert scene.play["speaker"] == 1
    scene.hears("It was only an empty suit of armour with a baby inside.")
    assert players[2].prompts() == []
    scene.hears("The end")
    scene.hears("Ivan votes for Lena")
    assert scene.play["storyteller"] == 1


def test_a_typed_command_is_no_phrase(scene, players):
    players[0].do("lay", card="forest")
    scene.table.types("Bravo from Ivan")
    assert scene.applause == [1, 0, 0]
    assert not [entry for entry in scene.table.view["tale"] if entry["type"] == "phrase"]
