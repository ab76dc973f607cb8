"""Decks in workbooks, and deck files that are built to exhaust the reader."""

import io
import subprocess
import sys
import zipfile
from contextlib import suppress
from random import Random
from xml.sax.saxutils import escape

import pytest

from games.deck_source import FILE_BYTES, DeckError
from games.igroskaz.cards import KINDS
from tests.games.igroskaz.test_deck_files import CLEAN, DECKS, RUSSIAN, TOML, fault, read

ROWS = [line.split(";") for line in RUSSIAN.splitlines()]
ENCODINGS = ["utf-8"] * 6 + ["utf-16", "cp1251"]
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def xlsx(stray_cell=None, **sheets):
    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}" t="{"b" if value is True else "n"}"><v>{value:d}</v></c>'

    def sheet(rows):
        lines = [
            "".join(cell(f"{'ABCDEF'[at]}{n}", value) for at, value in enumerate(row) if value)
            for n, row in enumerate(rows, 1)
        ] + [cell(stray_cell, "x")] * bool(stray_cell)
        data = "".join(f"<row>{line}</row>" for line in lines)
        return f"<worksheet><sheetData>{data}</sheetData></worksheet>"

    def links(kind, targets):
        link = f'<Relationship Id="{{0}}" Type="{RELATION}/{kind}" Target="{{0}}"/>'
        return f"<Relationships>{''.join(map(link.format, targets))}</Relationships>"

    files = {f"worksheets/{name}.xml": sheet(rows) for name, rows in sheets.items()}
    listed = "".join(f'<sheet name="{name}" r:id="worksheets/{name}.xml"/>' for name in sheets)
    workbook = f'<workbook xmlns:r="{RELATION}"><sheets>{listed}</sheets></workbook>'
    return zipped(
        {
            "_rels/.rels": links("officeDocument", ["xl/workbook.xml"]),
            "xl/workbook.xml": workbook,
            "xl/_rels/workbook.xml.rels": links("worksheet", files),
            **{f"xl/{name}": text for name, text in files.items()},
        }
    )


def ods(repeated=1, **sheets):
    def cell(value):
        if value is True:
            return '<table:table-cell office:value-type="boolean" office:boolean-value="true"/>'
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        text = f"<text:p>{escape(value)}</text:p>"
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'

    row = f'<table:table-row table:number-rows-repeated="{repeated}">{{}}</table:table-row>'
    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(row.format("".join(map(cell, cells or [""]))) for cells in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": f"<office:document-content>{tables}</office:document-content>",
        }
    )


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_workbook_gives_the_same_deck_as_its_csv(workbook):
    decorated = [["", "Наша колода"], [], *(["", *row] for row in ROWS)]
    assert read(workbook(Sheet1=decorated, Sheet2=[]), "deck.xlsx") == read(CLEAN)


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_number_is_a_title_as_it_was_typed_and_a_ticked_box_is_a_yes(workbook):
    [card] = read(workbook(Cards=[[1812, "event", True]])).cards
    assert (card.title, card.interrupt) == ("1812", True)


def test_every_sheet_with_cards_is_read_and_the_others_are_named():
    content = xlsx(Notes=[["Buy rum"]], Cards=ROWS[:3], Endings=[ROWS[0], ROWS[3]])
    reading = DECKS.read(content, "deck.xlsx", "en")
    assert (reading.deck, reading.ignored) == (read(CLEAN), ("Notes",))


def test_a_mistake_in_one_of_several_sheets_names_its_sheet_and_row():
    with pytest.raises(DeckError) as caught:
        read(xlsx(Sea=ROWS, Land=[[], ROWS[0], ROWS[2]]))
    error = caught.value
    assert (error.code, error.sheet, error.row) == ("duplicate", "Land", 3)
    assert error.details["first"] == "3 (Sea)"


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (zipped({"word/document.xml": "<p/>"}), "workbook"),
        (xlsx(Cards=ROWS)[:-40], "workbook"),
        (xlsx(Cards=[]), "empty"),
        (xlsx("XFD1048576", Cards=ROWS), "workbook_too_large"),
        (xlsx("CA1048576", Cards=ROWS), "workbook_too_large"),
        (ods(repeated=200_000, Cards=[["x" * 30_000, "object"]]), "workbook_too_large"),
    ],
    ids=["another archive", "cut", "blank", "last cell", "far cell", "repeated text"],
)
def test_a_workbook_that_is_no_deck_is_refused_by_name(content, code):
    assert fault(content) == (code, None)


def test_a_key_of_endless_parts_is_refused_with_its_line():
    for key in (
        "a." * 40_000 + "a = 1",
        "[" + '"a" . ' * 9_000 + "a]",
        "x = {" + "a." * 99 + "a=1}",
    ):
        assert fault(f"# A deck...\n{key}\n", "deck.toml") == ("deep_key", 2)
    dots = "." * 50
    deck = read(f"# {dots}\nendings = ['{dots}', \"\\\"{dots}\", '''a{dots}''']", "deck.toml")
    assert len(deck.endings) == 3


def mutations(dice):
    """Good files with bytes changed, and with short pieces repeated up to the size limit."""
    pieces = [*"\",;\n\r[]{}=.#\0 1('\\", "a.", '"""', "[[cards]]\n", "[a.b]\n", "x={", "sep="]
    for number in range(1500):
        content = bytearray(dice.choice([CLEAN, RUSSIAN, TOML]).encode(dice.choice(ENCODINGS)))
        for _ in range(dice.randint(1, 3)):
            at, piece = dice.randrange(len(content)), "".join(dice.sample(pieces, 2)).encode()
            repeats = 1 if number % 50 else 100_000 // len(piece)
            content[at : at + dice.randrange(4)] = piece[: dice.randint(1, 12)] * repeats
        yield bytes(content)
    yield "".join(f"k{n}.a.b.c.d.e.f.g.h=1\n" for n in range(80_000)).encode() + TOML.encode()
    for _ in range(6):
        archive = zipfile.ZipFile(io.BytesIO(dice.choice([xlsx, ods])(Cards=ROWS)))
        files = {name: archive.read(name) for name in archive.namelist()}
        text = files[name := max(files, key=lambda name: len(files[name]))]
        at = dice.randrange(len(text))
        yield zipped({**files, name: text[:at] + text[at + dice.randint(1, 40) :]})


def fuzz():
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (300 * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (60,) * 2)
    decks = []
    for content in mutations(Random(1)):
        assert len(content) <= FILE_BYTES
        with suppress(DeckError):
            decks.append(read(content))
    assert len(decks) > 100
    assert all(card.title and card.kind in KINDS for deck in decks for card in deck.cards)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit on memory")
def test_under_caps_on_memory_and_time_a_mangled_file_is_read_or_refused_by_name():
    subprocess.run([sys.executable, "-c", f"from {__name__} import fuzz; fuzz()"], check=True)
