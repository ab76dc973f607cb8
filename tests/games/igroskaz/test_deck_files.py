from collections import Counter
from random import Random

import pytest

from games.deck_source import FILE_BYTES, DeckError
from games.igroskaz.cards import KINDS
from games.igroskaz.deck_source import IgroskazDecks, players_served
from games.igroskaz.decks.builtin_decks import FOLDER, NAMES, builtin
from games.igroskaz.decks.rows import ROWS

DECKS = IgroskazDecks()
CLEAN = """title,kind,interrupt,words
Пират,character,,"корсар, флибустьер"
Маяк,place,yes,
"Все поплыли домой, наконец.",ending,,
"""
RUSSIAN = """Название;Вид;Прерывание;Слова
Пират;Персонаж;нет;корсар, флибустьер
Маяк;Место;Да;
Все поплыли домой, наконец.;Концовка;;
"""
TOML = """[[cards]]
title = "Пират"
kind = "character"
words = ["корсар", "флибустьер"]

[[cards]]
title = "Маяк"
kind = "place"
interrupt = true

[[endings]]
text = "Все поплыли домой, наконец."
"""


def read(content, name="deck.csv", lang="en"):
    return DECKS.read(content.encode() if isinstance(content, str) else content, name, lang).deck


def fault(content, name="deck.csv"):
    with pytest.raises(DeckError) as caught:
        read(content, name)
    return caught.value.code, caught.value.row


def test_a_clean_file_gives_its_cards_and_endings():
    deck = read(CLEAN)
    assert [(c.title, c.kind, c.interrupt, c.words) for c in deck.cards] == [
        ("Пират", "character", False, ("корсар", "флибустьер")),
        ("Маяк", "place", True, ()),
    ]
    assert [ending.text for ending in deck.endings] == ["Все поплыли домой, наконец."]


@pytest.mark.parametrize("text", [CLEAN, RUSSIAN, TOML], ids=["csv", "russian", "toml"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_the_encoding_and_the_line_ends_change_nothing(text, line_end):
    unicode = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
    for encoding in [*unicode, "cp1251", "cp866", "mac_cyrillic"]:
        assert read(text.replace("\n", line_end).encode(encoding)) == read(CLEAN), encoding


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
def test_western_accents_are_not_taken_for_cyrillic(encoding):
    deck = read("title,kind\nCafé,place\nKing’s Señor,character\n".encode(encoding))
    assert [card.title for card in deck.cards] == ["Café", "King’s Señor"]


SAVED = {
    "tabs": RUSSIAN.replace(";", "\t"),
    "sep line": "sep=|\n" + RUSSIAN.replace(";", "|"),
    "title above": 'Наша "морская колода, 2026;;;\n;;;\n' + RUSSIAN,
    "blank rows": RUSSIAN.replace("\n", "\n;;;\n\n"),
    "spaces": RUSSIAN.replace(";", " ;\N{NO-BREAK SPACE} "),
    "spaces around quotes": CLEAN.replace(',"', ', "').replace('",', '" ,'),
    "capitals": CLEAN.replace("title,kind", "TITLE,Kind:").replace("place,yes", "PLACE,YES"),
    "synonyms": CLEAN.replace("title,kind", "name,type").replace("place", "Locations"),
    "plurals": RUSSIAN.replace("Персонаж", "герои").replace("Концовка", "финалы"),
    "explained header": RUSSIAN.replace("Прерывание", "Прерывание (да/нет)"),
    "no header": RUSSIAN.partition("\n")[2],
    "comment and no header": "# наша колода; вид сбоку\n\n" + RUSSIAN.partition("\n")[2],
    "sep line and no header": "sep=;\n" + RUSSIAN.partition("\n")[2],
    "margin and no header": "".join(f";{line}\n" for line in RUSSIAN.splitlines()[1:]),
    "header again": RUSSIAN.replace("Маяк", "Название;Вид;Прерывание;Слова\nМаяк"),
    "margin column": "".join(f";{line}\n" for line in RUSSIAN.splitlines()),
    "words without quotes": CLEAN.replace('"корсар, флибустьер"', "корсар, флибустьер"),
    "short rows": CLEAN.replace(",,\n", "\n").replace(",\n", "\n"),
    "comment": CLEAN.replace("Маяк", "# places\nМаяк"),
    "copied from a chat": f"```toml\n{TOML}```\n",
    "toml ending as a card": TOML.replace("[[endings]]\ntext", '[[cards]]\nkind = "ending"\ntitle'),
    "toml words as text": TOML.replace('["корсар", "флибустьер"]', '"корсар; флибустьер"'),
    "toml in two languages": TOML.replace('"Маяк"', '{ ru = "Огонёк", en = "Маяк" }'),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_gives_the_same_deck(way):
    assert read(SAVED[way]) == read(CLEAN)


def test_an_interrupt_is_marked_in_any_usual_way():
    for mark in ["yes", "Да", "1", "x", "Х", "+", "TRUE", "ИСТИНА", "✔️"]:
        assert read(f"title,kind,interrupt\nRum,object,{mark}").cards[0].interrupt, mark
    for mark in ["", "No", "нет", "0", "-", "ЛОЖЬ"]:
        assert not read(f"title,kind,interrupt\nRum,object,{mark}").cards[0].interrupt, mark


def test_a_column_that_means_nothing_is_named():
    reading = DECKS.read(b"card,title,kind,interupt\n7,Rum,object,yes", "deck.csv", "en")
    assert (reading.deck.cards[0].title, reading.ignored) == ("Rum", ("card", "interupt"))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("My deck\n\ntitle,kind\nЁлка,object\n\n елка ,place", ("duplicate", 6)),
        ("title,kind\nСамовар,object\n\N{LATIN CAPITAL LETTER C}амовар,object", ("duplicate", 3)),
        ("title,kind\n\N{HANGUL FILLER},object", ("no_title", 2)),
        ("title,kind\nRum,drink", ("unknown_kind", 2)),
        ("title,kind\nRum", ("no_kind", 2)),
        ("title,kind\n,object", ("no_title", 2)),
        ("title,kind,interrupt\nRum,object,maybe", ("unknown_mark", 2)),
        ("title,kind\nHome, at last.,ending", ("extra_cells", 2)),
        ('title,kind,words\nRum,object,"grog\nMap,object,chart\n', ("open_quote", 2)),
        (f"title,kind\n{'Rum' * 40},object", ("too_long", 2)),
        ("title,words\nRum,grog", ("no_kind_column", 1)),
        ("title,kind,Kind\nRum,object,place", ("column_twice", 1)),
        ("Rum\nMap", ("no_header", None)),
        ("title,kind\n", ("empty", None)),
        ("", ("empty", None)),
        (CLEAN.encode().replace(b"place", b"pl\xffce"), ("broken_text", 3)),
        (CLEAN.replace("Маяк", "Ма\0як"), ("broken_text", 3)),
        (b"PK\x03\x04\x14\x00", ("workbook", None)),
        (b"\x89PNG\r\n" + Random(0).randbytes(4000), ("not_text", None)),
        (TOML.replace('"place"', '"moon"'), ("unknown_kind", 6)),
        (TOML.replace('"Маяк"', '"Маяк'), ("bad_toml", 7)),
        (TOML.replace('"Маяк"', "[[1]]"), ("bad_value", 6)),
        ('endings = [\n"Home.",\n"Away.",\n"Home.",\n]', ("duplicate", 4)),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_a_fault_is_named_with_its_row(content, expected):
    assert fault(content) == expected


def test_a_deck_may_reach_the_limits_but_not_pass_them():
    rows = "title,kind\n" + "".join(f"Card {n},object\n" for n in range(ROWS))
    assert len(read(rows).cards) == ROWS
    assert fault(rows + "One more,object") == ("too_many_rows", None)
    assert fault(b" " * (FILE_BYTES + 1)) == ("too_large", None)


def mistakes(content):
    with pytest.raises(DeckError) as caught:
        read(content)
    return [(each.code, each.row) for each in (caught.value, *caught.value.others)]


def test_every_mistake_in_a_file_is_named():
    table = (
        "title,kind,interrupt\nRum,drink,maybe\nMap,object\nA, b,ending,\x20,c\nmap,place\n,object"
    )
    assert mistakes(table) == [
        ("unknown_kind", 2),
        ("unknown_mark", 2),
        ("extra_cells", 4),
        ("duplicate", 5),
        ("no_title", 6),
    ]
    toml = TOML.replace('"Пират"', "[[1]]").replace('"place"', '"moon"')
    assert mistakes(toml) == [("bad_value", 1), ("unknown_kind", 6)]
    assert mistakes("Rum,drink\nMap,object\nSea,water") == [
        ("unknown_kind", 1),
        ("unknown_kind", 3),
    ]


def test_a_file_full_of_mistakes_names_the_first_and_counts_the_rest():
    named = mistakes("title,kind\n" + "".join(f"Card {n},thingy\n" for n in range(100)))
    assert named[-2:] == [("unknown_kind", 31), ("more_mistakes", None)]


def test_titles_stay_as_written_and_get_ids_that_neither_collide_nor_move():
    titles = ["<b>Оля</b>", "=1+1", "C++", "C#", "../x", "🐙", "Ending", "Bird", "Птица"]
    rows = [f"{title},object\n" for title in titles]
    deck = read("title,kind\n" + "".join(rows) + "C++,ending")
    ids = {card.title: card.id for card in deck.cards}
    assert list(ids) == titles
    assert len({*ids.values(), deck.endings[0].id, "ending"}) == len(titles) + 2
    again = read("title,kind\n" + "".join(reversed(rows[:-1])), lang="ru")
    assert all(ids[card.title] == card.id for card in again.cards)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_an_added_card_takes_the_place_of_its_built_in_namesake(lang):
    own = read("title,kind,words\nbird,character,dodo\nPirate,character,")
    deck = DECKS.whole(DECKS.choose("fairy-tale", own), lang)
    assert len(deck.cards) == len(builtin(lang).cards) + 1
    assert [card.words for card in deck.cards if card.id == "bird"] == [("dodo",)]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_built_in_deck_is_a_sound_file_that_serves_a_full_table(name, lang):
    deck = builtin(lang, name)
    from_file = read((FOLDER / f"{name}.toml").read_bytes(), lang=lang)
    assert (from_file.cards, from_file.endings) == (deck.cards, deck.endings)
    assert players_served(deck) == 12
    share = len(deck.cards) // len(KINDS)
    assert Counter(card.kind for card in deck.cards) == dict.fromkeys(KINDS, share)
    interrupts = Counter(card.kind for card in deck.cards if card.interrupt)
    assert interrupts == dict.fromkeys(KINDS, share // 5)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_an_id_and_a_title_mean_one_card_in_every_deck(lang):
    cards = {card for name in NAMES for card in builtin(lang, name).cards}
    assert len({card.id for card in cards}) == len({card.title for card in cards}) == len(cards)
