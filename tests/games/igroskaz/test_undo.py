from tests.games.igroskaz.scene import refused


def test_a_rewound_card_is_back_in_hand_and_its_key_and_taps_are_spent(table):
    earlier, taps = table.story, table.petya.offers("lay")
    table.petya.lays("kingdom")
    key = table.card("kingdom")["key"]
    table.rewind(earlier)
    assert table.card("kingdom")["removed"]
    assert not [offer for offer in table.petya.offers("lay") if offer in taps]
    table.petya.lays("kingdom")
    assert table.card("kingdom")["key"] != key


def test_a_card_drawn_since_is_shuffled_back(table):
    earlier = table.story
    table.petya.does("pass")
    table.rewind(earlier)
    assert (table.storyteller, len(table.petya.hand)) == (table.petya, 7)
    assert table.story.deck != earlier.deck
    assert table.entries("turn")[-1]["reason"] == "undo"


def test_rewound_applause_is_taken_off_the_chronicle(table):
    table.petya.lays("kingdom")
    earlier = table.story
    table.lena.applauds("kingdom", 2)
    table.rewind(earlier)
    assert table.card("kingdom")["applause"] == table.petya.applause == 0


def test_clocks_restart_at_the_undo(table):
    table.listens()
    table.petya.lays("monster")
    earlier = table.story
    table.lena.applauds("monster", 1)
    table.wait(9)
    table.rewind(earlier)
    table.wait(7)
    assert table.flags == []
    assert table.lena.offers("challenge")


def test_a_counted_vote_cannot_be_undone(table):
    table.lena.objects()
    earlier = table.story
    table.ivan.votes("no")
    with refused("cannot_undo"):
        table.rewind(earlier)


def test_a_shown_ending_cannot_be_undone(table):
    table.petya.lays_all()
    table.wait(10)
    earlier = table.story
    table.petya.does("ending")
    with refused("cannot_undo"):
        table.rewind(earlier)
