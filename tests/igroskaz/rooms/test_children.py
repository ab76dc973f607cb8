def test_the_switch_holds_through_every_game_and_a_restart(scene):
    table = scene.table
    table.do("children_on")
    table.do("configure", {"game": "novosely"})
    assert table.view["mode"] == "1"
    scene.restart()
    table.do("configure", {"game": "imaginarium", "mode": "classic", "options": {}})
    assert (table.view["mode"], table.view["options"]["finish"]) == ("children", 10)
    table.do("configure", {"game": "igroskaz"})
    scene.begin("Mama", "Lena")
    assert all(player["hand"] for player in scene.play["players"])
    scene.room.set_hearing(True)
    for _ in range(5):
        scene.hears("And then it rained all day long.")
    scene.wait(600)
    assert (scene.play["flags"], scene.play["pace"]["pause"], scene.play["turn"]) == ([], None, 1)


def test_switching_it_off_keeps_the_hosts_other_choices(stage):
    table = stage(game="imaginarium", reshuffle=True).table
    before = table.view
    table.do("children_on")
    table.do("children_off")
    assert all(table.view[key] == before[key] for key in ("mode", "options", "children"))
