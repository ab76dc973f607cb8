from playwright.sync_api import expect

SEA = "Название;Вид;Слова\n<b>Пират</b>;персонаж;корсар\nВсе уплыли.;концовка;\n"


def bring(page, text):
    file = {"name": "море.csv", "mimeType": "text/csv", "buffer": text.encode("cp1251")}
    page.locator('input[name="deck-file"]').set_input_files(file)


def test_the_host_sees_what_was_understood_of_a_file_before_adding_it(screens, party):
    table = party.room()
    page = screens.table(table)
    chooser = page.locator('select[name="deck"]')
    with page.expect_response("**/deck?*"):
        chooser.select_option("detective")
    expect(chooser).to_have_value("detective")
    chooser.select_option(":file")

    bring(page, SEA.replace("персонаж", "злодей").replace("концовка", "конец света"))
    expect(page.get_by_role("alert")).to_contain_text("Row 2: unknown kind “злодей”")
    expect(page.get_by_role("alert")).to_contain_text("Row 3: unknown kind “конец света”")
    bring(page, SEA)
    expect(page.locator(".deck-list li")).to_have_text(["<b>Пират</b>корсар", "Все уплыли."])
    assert table.view()["deck"]["name"] is None

    page.locator('[data-use="replace"]').click()
    expect(page.get_by_role("alert")).to_contain_text("Too few cards for 2 players")
    page.locator('[data-use="add"]').click()
    expect(chooser.locator("option:checked")).to_have_text("Detective + море")
    expect(page.locator("dialog")).to_have_count(0)
    assert table.view()["deck"]["cards"] == 76

    with page.expect_response("**/deck?*"):
        chooser.select_option("science-fiction")
    expect(chooser.locator('option[value=":added"]')).to_have_text("Science fiction + море")
    with page.expect_response("**/deck?*"):
        chooser.select_option(":added")
    assert table.view()["deck"]["name"] == "море"
