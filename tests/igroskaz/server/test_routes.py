"""The table in docs/routes.md, held against every route and every kind of token."""

import json
import re
import socket
from pathlib import Path

import pytest
from starlette.routing import Mount
from websockets.exceptions import ConnectionClosed

from igroskaz import limits
from igroskaz.server.app import Settings, create_app
from tests.igroskaz.party import Caller, serve

PAGE = (Path(__file__).parents[3] / "docs" / "routes.md").read_text(encoding="utf-8")
TABLE = re.findall(r"^\| `([A-Z]+) (\S+)` \| ([a-z ]+) \|", PAGE, re.M)
STRANGERS = {"nobody", "forged", "removed", "other table", "other player"}
ALLOWED = {
    "anyone": {*STRANGERS, "host", "table", "player", "guest", "claimant"},
    "any token": {"table", "player", "guest", "claimant"},
    "room": {"table", "player", "guest"},
    "players": {"table", "player"},
    "table": {"table"},
    "host": {"host"},
}
TOKEN_IN_BODY = "/api/rooms/{code}/book/frame"


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    """The host, a locked room's code, and a token of each kind."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "WRONG_GUESSES_PER_ADDRESS", (10_000, 1.0))
        with serve(tmp_path_factory.mktemp("data")) as party:
            table, petya, _, ivan = party.game("Petya", "Lena", "Ivan")
            other_table, other_player, _ = party.game("Petya", "Lena")
            guest = table.seat("Granny", watch=True)
            table.do("remove", player=2)
            table.do("lock")
            callers = {
                "removed": ivan,
                "other table": other_table,
                "other player": other_player,
                "table": table,
                "player": petya,
                "guest": guest,
                "claimant": table.seat("Lena", returning=True),
            }
            tokens = {kind: caller.token for kind, caller in callers.items()}
            forged = f"0.{petya.token.partition('.')[2]}"
            with table.socket() as watching:  # So that the room cannot be deleted.
                watching.recv(20)
                yield (
                    party,
                    table.code,
                    tokens | {"nobody": "", "forged": forged, "host": party.key},
                )


def address(path, code):
    return re.sub(r"{\w+}", "none", path.replace("{code}", code).replace("{lang}", "en"))


def status(party, code, method, path, token):
    if method == "WS":
        with Caller(party.http, code, token).socket(path.rpartition("/")[2], rate=16_000) as line:
            try:
                line.send(b"odd")  # The audio socket answers nothing until it gets bad sound.
                return 200 if json.loads(line.recv(20)) else None
            except ConnectionClosed as closed:
                return closed.rcvd.code - 4000
    headers = {"authorization": f"Bearer {token}"} if token else {}
    body = f"token={token}" if path == TOKEN_IN_BODY else "00" * path.endswith("sound")
    query = {"rate": 16_000}
    return party.http.request(
        method, address(path, code), headers=headers, content=body, params=query
    ).status_code


def test_the_table_lists_every_route():
    routes = [r for r in create_app(Settings("", ""), None).routes if not isinstance(r, Mount)]
    served = {(m, r.path) for r in routes for m in getattr(r, "methods", {"WS"}) - {"HEAD"}}
    assert served == {(method, path) for method, path, _ in TABLE}


@pytest.mark.parametrize(("method", "path", "who"), TABLE)
def test_a_route_admits_just_those_whom_the_table_names(room, method, path, who):
    party, code, tokens = room
    answers = {kind: status(party, code, method, path, token) for kind, token in tokens.items()}
    assert {kind for kind in answers if answers[kind] not in (401, 403)} == ALLOWED[who]
    assert max(answers.values()) < 500


@pytest.mark.parametrize(
    "path", [p for m, p, who in TABLE if m == "POST" and who != "anyone" and p != TOKEN_IN_BODY]
)
def test_an_upload_with_no_token_is_refused_before_its_body(room, path):
    party, code, _ = room
    url = party.http.base_url
    with socket.create_connection((url.host, url.port), timeout=15) as line:
        head = f"POST {address(path, code)} HTTP/1.1\r\nHost: {url.host}\r\nContent-Length: 1000"
        line.sendall(f"{head}\r\n\r\nhalf".encode())
        assert line.recv(12) == b"HTTP/1.1 401"
