"""A party served in this process, and the people who call its routes."""

import asyncio
import json
import threading
import time
from contextlib import closing, contextmanager
from functools import lru_cache

import httpx
from websockets.sync.client import connect

from igroskaz.server import network, serving
from igroskaz.server.app import Settings, create_app
from igroskaz.storage.folder import Folder
from voice.events import Matched, Microphone
from voice.matching.matcher import Matcher

HOST_KEY = "the-host-key"


@lru_cache(maxsize=8)
def keyword_matcher(lang, cards):
    return Matcher(lang, cards, None)


class KeywordWorker:
    """Stands in for the speech worker: it matches by keywords, and hears what a test emits."""

    ready = True
    problem = None

    def __init__(self, on_event):
        self.emit = on_event
        self.tables, self.sources, self.fed = {}, {}, {}
        self.voices, self.ignored, self.lessons = {}, {}, []

    def start(self):
        self.loop = asyncio.get_running_loop()

    def close(self):
        pass

    def set_table(self, channel, table):
        self.tables[channel] = table

    def set_voices(self, channel, room, players, floor):
        self.voices[channel] = (room, floor)

    def teach_voice(self, channel, phrase, player, *, spoke):
        self.lessons.append((phrase, player, spoke))

    def ignore_sound(self, channel, until):
        self.ignored[channel] = until

    def listen(self, channel, source):
        self.sources[channel] = source
        self.emit(channel, Microphone("listening"))

    def feed(self, channel, pcm):
        self.fed[channel] = self.fed.get(channel, b"") + pcm

    def stop_listening(self, channel):
        self.sources.pop(channel, None)

    forget = stop_listening

    def match(self, channel, phrase, text):
        table = self.tables[channel]
        matches = keyword_matcher(table.lang, table.cards).match(text)
        self.emit(channel, Matched(phrase, tuple(matches)))


def eventually(condition, seconds=20):
    """What the condition returns, once that is true."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)
    return result


def find(view, type, **args):
    """The first action of this type with these arguments, or None."""
    matching = (a for a in view["actions"] if a["type"] == type and args.items() <= a.items())
    return next(matching, None)


class Caller:
    """Whoever holds one token."""

    def __init__(self, http, code, token):
        self.http, self.code, self.token = http, code, token
        self.headers = {"authorization": f"Bearer {token}"}

    def view(self):
        response = self.http.get(f"/api/rooms/{self.code}/view", headers=self.headers)
        assert response.status_code == 200, response.text
        return response.json()

    def action(self, type, **args):
        action = find(self.view(), type, **args)
        assert action, f"{type} {args} is not on offer"
        return action

    def post(self, action, **blanks):
        address = f"/api/rooms/{self.code}/actions"
        return self.http.post(address, headers=self.headers, json={**action, **blanks})

    def do(self, type, blanks=None, **args):
        response = self.post(self.action(type, **args), **(blanks or {}))
        assert response.status_code == 200, response.text
        return response.json()

    def say(self, text):
        return self.do("say", {"text": text})

    @contextmanager
    def socket(self, route="live", **hello):
        address = f"ws://{self.http.base_url.netloc.decode()}/api/rooms/{self.code}/{route}"
        with connect(address, proxy=None) as socket:
            socket.send(json.dumps({"token": self.token, **hello}))
            yield socket

    def knock(self, name, **wishes):
        return self.http.post(f"/api/rooms/{self.code}/seats", json={"name": name, **wishes})

    def seat(self, name, **wishes):
        """A new player in this caller's room."""
        response = self.knock(name, **wishes)
        assert response.status_code == 200, response.text
        return Caller(self.http, self.code, response.json()["token"])


class Host:
    """Whoever holds the key of a running server."""

    def __init__(self, url, key=HOST_KEY):
        self.url, self.key = url, key
        self.headers = {"authorization": f"Bearer {key}"}
        self.http = httpx.Client(base_url=url, trust_env=False, timeout=60)

    def room(self, game="igroskaz", lang="en", **more):
        """The table of a new room."""
        asked = {"game": game, "lang": lang, **more}
        response = self.http.post("/api/rooms", headers=self.headers, json=asked)
        assert response.status_code == 200, response.text
        return Caller(self.http, **response.json())

    def game(self, *names, **room):
        """The table and the players of a game that the first of them begins."""
        table = self.room(**room)
        players = [table.seat(name) for name in names]
        table.do("start", {"first": 0})
        return table, *players


@contextmanager
def serve(data_dir, make_worker=KeywordWorker, **settings):
    with network.listen("127.0.0.1", range(1)) as listener, closing(Folder(data_dir)) as folder:
        host = Host(network.address(*listener.getsockname()))
        app = create_app(Settings(HOST_KEY, host.url, **settings), folder, make_worker, list)
        server = serving.server(app, timeout_graceful_shutdown=1)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            eventually(lambda: server.started)
            host.rooms = app.state.auth.party
            host.worker = host.rooms.microphones.worker
            yield host
        finally:
            host.http.close()
            server.should_exit = True
            thread.join()
