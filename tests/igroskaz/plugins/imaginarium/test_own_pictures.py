"""Imaginarium on the command line, and the host's own pictures from their folder to a phone."""

import json
import shutil
import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageCms

from igroskaz.cli.main import main
from igroskaz.plugins.imaginarium import photo, picture_folder
from igroskaz.plugins.imaginarium.deck_command import own_deck
from tests.igroskaz.party import Caller, serve

ORIENTATION, CAMERA = 0x0112, 0x010F
RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "Мои фото"
    path.mkdir()
    for n in range(13):
        suffix = ("JPG", "png", "webp")[n % 3]
        Image.new("RGB", (20, 30), (n * 19, 80, 80)).save(path / f"holiday {n:02}.{suffix}")
    return path


def command(capsys, *arguments):
    status = main([*map(str, arguments), "--lang", "en"])
    out, err = capsys.readouterr()
    return status, out, err.splitlines()


def listing(capsys, *folder):
    status, out, err = command(capsys, "deck", *folder, "--game", "imaginarium", "--json")
    assert status == 0, err
    return json.loads(out)["cards"], err


def prepared(path):
    return Image.open(BytesIO(photo.prepare(path)))


def near(pixel, colour):
    return all(abs(a - b) < 12 for a, b in zip(pixel, colour, strict=True))


def png_that_claims(path, side):
    Image.new("1", (1, 1)).save(path)
    data = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    path.write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_the_built_in_deck_is_listed(capsys):
    cards, _ = listing(capsys)
    assert len(cards) == 98
    assert all(card.keys() == {"id", "title", "dark"} for card in cards)


@pytest.mark.parametrize(
    ("players", "mode", "rounds"),
    [
        (3, "classic", 15),
        (4, "classic", 24),
        (5, "clouds", 15),
        (6, "dixit", 12),
        (7, "classic", 14),
    ],
)
def test_a_simulated_game_has_the_rulebooks_rounds(capsys, players, mode, rounds):
    _, out, _ = command(
        capsys, "simulate", "imaginarium", "--players", players, "--mode", mode, "--json"
    )
    game = json.loads(out)
    assert (game["finished"], game["rounds"], len(game["scores"])) == (True, rounds, players)
    assert {game["scores"][seat] for seat in game["winners"]} == {max(game["scores"])}


def test_either_side_can_win_a_simulated_race_with_the_mammoth(capsys):
    _, out, _ = command(capsys, "simulate", "imaginarium", "--players", 2, "--games", 20, "--json")
    games = [json.loads(line) for line in out.splitlines()]
    for game in games:
        players, mammoth = game["scores"]
        assert max(players, mammoth) >= 20
        assert game["winners"] == ([0, 1] if players > mammoth else [])
    assert {bool(game["winners"]) for game in games} == {True, False}


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "heic"])
def test_a_phone_photo_is_turned_upright_scaled_down_and_stripped(tmp_path, suffix):
    sideways = Image.new("RGB", (1500, 1000), BLUE)
    sideways.paste(RED, (0, 0, 750, 1000))
    exif = Image.Exif()
    exif[ORIENTATION], exif[CAMERA] = 6, "Secret camera"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    path = tmp_path / f"photo.{suffix}"
    quick = {"enc_params": {"preset": "ultrafast"}} if suffix == "heic" else {}
    sideways.save(path, exif=exif.tobytes(), icc_profile=profile, comment="Secret", **quick)
    card = prepared(path)
    assert card.size == (933, 1400)
    assert near(card.getpixel((400, 100)), RED) and near(card.getpixel((400, 1300)), BLUE)
    assert all(key.startswith("jfif") for key in card.info)
    assert b"Secret" not in photo.prepare(path)


@pytest.mark.parametrize(
    ("mode", "colour", "name", "shown"),
    [
        ("RGBA", (0, 0, 0, 0), "clear.png", photo.PAPER),
        ("I;16", 32768, "deep.png", (128, 128, 128)),
        ("P", RED, "palette.png", RED),
        ("CMYK", (255, 255, 0, 0), "print.jpg", BLUE),
        ("L", 50, "grey.jpg", (50, 50, 50)),
    ],
)
def test_every_kind_of_colour_keeps_its_look(tmp_path, mode, colour, name, shown):
    Image.new(mode, (16, 16), colour).save(tmp_path / name)
    assert near(prepared(tmp_path / name).getpixel((8, 8)), shown)


def test_each_file_that_is_no_picture_gets_a_line_with_its_name(capsys, folder):
    (folder / "notes.txt").write_text("milk", encoding="utf-8")
    (folder / "more").mkdir()
    (folder / ".DS_Store").touch()
    (folder / "empty.jpg").touch()
    (folder / "iphone.heic").write_bytes(b"\0\0\0\x18ftypheic")
    (folder / "cut.jpg").write_bytes((folder / "holiday 00.JPG").read_bytes()[:-20])
    shutil.copy(folder / "holiday 01.png", folder / "same.png")
    png_that_claims(folder / "bomb.png", 100_000)
    png_that_claims(folder / "vast.png", 10_000)
    cards, lines = listing(capsys, folder)
    assert [card["title"] for card in cards] == [f"holiday {n:02}" for n in range(13)]
    causes = {
        "bomb.png": "pixels",
        "cut.jpg": "damaged",
        "empty.jpg": "damaged",
        "iphone.heic": "damaged",
        "more": "not a JPEG",
        "notes.txt": "not a JPEG",
        "same.png": "already",
        "vast.png": "pixels",
        "13": "32 for 4",
    }
    for line, (name, cause) in zip(lines, causes.items(), strict=True):
        assert name in line and cause in line


def test_pictures_in_a_folder_named_dark_are_marked(capsys, folder):
    (folder / "Dark").mkdir()
    shutil.copy(folder / "holiday 05.webp", folder / "Dark")
    assert [card["title"] for card in listing(capsys, folder)[0] if card["dark"]] == ["holiday 05"]


def test_a_huge_folder_is_cut_short_and_says_so(capsys, folder, monkeypatch):
    monkeypatch.setattr(picture_folder, "MOST_PICTURES", 13)
    Image.new("RGB", (5, 5)).save(folder / "zebra.png")
    cards, lines = listing(capsys, folder)
    assert (len(cards), lines[0]) == (13, "A deck takes 13 pictures. Files left over: 1.")


def test_too_few_pictures_or_no_folder_is_one_line(capsys, folder, tmp_path):
    host = ("--no-browser", "--host", "127.0.0.1", "--port", 0, "--mic", "none")
    deck = ("deck", "--game", "imaginarium")
    for arguments, cause in [
        ((*deck, folder, "--players", 5), "at least 50"),
        ((*deck, folder / "nowhere"), "nowhere"),
        ((*deck, folder / "holiday 01.png"), "holiday 01.png"),
        ((*deck, tmp_path), "at least 13"),
        ((*host, "--data-dir", tmp_path / "data", "--pictures", tmp_path), "at least 13"),
    ]:
        status, out, [line] = command(capsys, *arguments)
        assert (status, out) == (2, "") and cause in line


def test_a_saved_game_keeps_its_pictures_when_their_folder_is_gone(folder, tmp_path):
    data = tmp_path / "data"
    with serve(data, decks={"imaginarium": own_deck(folder, "en", data)}) as host:
        crowd = host.room("imaginarium")
        for name in "ABCD":
            crowd.seat(name)
        assert "32" in crowd.post(crowd.action("start")).json()["message"]
        _, lena, _ = host.game("Lena", "Petya", game="imaginarium")
        lena.do("say_aloud")
    shutil.rmtree(folder)
    with serve(data) as host:
        hand = Caller(host.http, lena.code, lena.token).view()["hand"]
        assert len(hand) == 6
        for card in hand:
            assert "holiday" not in card["id"]
            image = host.http.get(f"/api/pictures/{card['id']}")
            assert Image.open(BytesIO(image.content)).size == (20, 30)
        assert host.http.get("/api/pictures/whale-town").headers["content-type"] == "image/svg+xml"
        for missing in ("nothing", "..%2Flock", "0" * 300):
            assert host.http.get(f"/api/pictures/{missing}").status_code == 404
