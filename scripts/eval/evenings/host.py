"""A real server and speech worker on loopback, which hear an evening through the sound socket."""

import asyncio
import json
import queue
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
import uvicorn
from websockets.sync.client import ClientConnection, connect

from games.game import Json
from igroskaz.plugins.igroskaz.plugin import PLUGIN
from igroskaz.server import network
from igroskaz.server.app import Settings, create_app
from igroskaz.storage.folder import Folder
from models.hub import DEFAULT_WHISPER
from models.whisper.transcript import SAMPLE_RATE, Samples
from scripts.eval.evenings.script import Evening, Line
from scripts.eval.party import sound
from scripts.eval.speakers import room
from voice.events import Heard, Phrase, Preview
from voice.worker.client import WorkerClient

HOST_KEY = "evenings"
# As in a room made in the lobby, but no vote times out while a busy machine decodes.
OPTIONS = {**PLUGIN.lobby_options, "clocks": False}
RUSSIAN_SPEEDS = (1.0, 1.3, 0.85, 1.15)  # There is one Russian voice, so its pitch is shifted.
VOICES = {
    "en": tuple(sound.VOICES["en"][n] for n in (1, 0, 2, 3)),
    "ru": tuple((*sound.VOICES["ru"][0][:2], speed) for speed in RUSSIAN_SPEEDS),
}
ECHO_SECONDS = 0.3
NOISE_DECIBELS = 30
CHUNK_SAMPLES = SAMPLE_RATE // 10
LOAD_SECONDS = 400
PATIENCE_SECONDS = 75  # With no word from the listener for this long, the rest of a line is lost.
SETTLE_SECONDS = 0.5  # A phrase's commands follow it at once.
END_SECONDS = 0.6  # A phrase that ends this near to the end of a line is its last.


class Server:
    def __init__(self, url: str, folder: Folder) -> None:
        self.url = url
        self.app = create_app(Settings(HOST_KEY, url), folder, self._make_worker, list)
        self.phrases: list[Phrase] = []
        self.last_word_at = 0.0

    def request(self, path: str, token: str, body: Json | None = None) -> Json:
        headers = {"authorization": f"Bearer {token}", "content-type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.url}/api/rooms{path}", data, headers)
        with build_opener(ProxyHandler({})).open(request) as response:
            answer: Json = json.load(response)
        return answer

    def arrange(self, code: str, evening: Evening) -> None:
        async def deal() -> None:
            with self.app.state.auth.party.room(code).event() as event:
                event.change(play=evening.arranged(event.record.play))

        asyncio.run_coroutine_threadsafe(deal(), self._loop).result()

    def _make_worker(self, on_event: Callable[[str, Heard], None]) -> WorkerClient:
        def noted(channel: str, event: Heard) -> None:
            on_event(channel, event)
            if isinstance(event, Preview | Phrase):
                self.last_word_at = time.monotonic()
            if isinstance(event, Phrase):
                self.phrases.append(event)

        self._loop = asyncio.get_running_loop()
        # Naming the model keeps a busy machine from falling back to a smaller one.
        return WorkerClient(noted, model=DEFAULT_WHISPER)


class SpokenParty:
    """One room, whose table screen sends the sound of the players in real time."""

    def __init__(self, server: Server, evening: Evening) -> None:
        self._server, self._evening = server, evening
        self._dice = np.random.default_rng(0)
        self._chairs = [room.Chair.anywhere(ECHO_SECONDS, self._dice) for _ in evening.hands]
        self._noise = room.noise(10 * SAMPLE_RATE, NOISE_DECIBELS, self._dice)
        self._chunks: queue.Queue[Samples] = queue.Queue()
        self._over = threading.Event()
        self.heard: list[Phrase] = []  # Of the latest line.
        asked = {"game": PLUGIN.name, "lang": evening.lang, "options": OPTIONS}
        made = server.request("", HOST_KEY, asked)
        self.code = made["code"]
        self.tokens: dict[str | None, str] = {None: made["token"]}
        for name in evening.hands:
            self.tokens[name] = server.request(f"/{self.code}/seats", "", {"name": name})["token"]

    def view(self, name: str | None) -> Json:
        return self._server.request(f"/{self.code}/view", self.tokens[name])

    def post(self, name: str | None, action: Json) -> None:
        self._server.request(f"/{self.code}/actions", self.tokens[name], action)

    def wait(self, seconds: float) -> None:
        time.sleep(seconds)

    def hear(self, line: Line) -> None:
        seat, server = self._evening.seat(line.who), self._server
        speech = self._speech(line)
        heard = self._chairs[seat].hear(speech, self._dice)
        first, end = len(server.phrases), time.monotonic() + len(speech) / SAMPLE_RATE
        for at in range(0, len(heard), CHUNK_SAMPLES):
            self._chunks.put(heard[at : at + CHUNK_SAMPLES])
        while not any(phrase.end >= end - END_SECONDS for phrase in server.phrases[first:]):
            if time.monotonic() > max(end, server.last_word_at) + PATIENCE_SECONDS:
                break
            time.sleep(0.05)
        time.sleep(max(0, end - time.monotonic()) + SETTLE_SECONDS)
        self.heard = server.phrases[first:]

    @contextmanager
    def begun(self) -> Iterator[None]:
        """Each player reads their lobby line, and the game starts with the script's hands."""
        for line in self._evening.lines:
            self._speech(line)  # Synthesis is slow, and its results are kept on disk.
        address = f"{self._server.url.replace('http', 'ws')}/api/rooms/{self.code}/sound"
        with connect(address, proxy=None) as socket:
            socket.send(json.dumps({"token": self.tokens[None], "rate": SAMPLE_RATE}))
            sender = threading.Thread(target=self._send, args=[socket])
            sender.start()
            try:
                _until(lambda: self.view(None)["live"]["voices"]["lines"])
                _until(lambda: self.view(None)["live"]["microphone"] == "listening")
                for each in self.view(None)["live"]["voices"]["lines"]:
                    self.hear(Line(list(self._evening.hands)[each["seat"]], each["text"]))
                start = next(a for a in self.view(None)["actions"] if a["type"] == "start")
                self.post(None, {**start, "first": 0})
                self._server.arrange(self.code, self._evening)
                yield
            finally:
                self._over.set()
                sender.join()

    def _speech(self, line: Line) -> Samples:
        return sound.said(line.says, VOICES[self._evening.lang][self._evening.seat(line.who)])

    def _send(self, socket: ClientConnection) -> None:
        began, sent = time.monotonic(), 0
        while not self._over.wait(max(0, began + sent / SAMPLE_RATE - time.monotonic())):
            chunk = self._noise[sent % len(self._noise) :][:CHUNK_SAMPLES].copy()
            if not self._chunks.empty():
                speech = self._chunks.get()
                chunk[: len(speech)] += speech
            socket.send((chunk.clip(-1, 1) * 32767).astype("<i2").tobytes())
            sent += CHUNK_SAMPLES


@contextmanager
def serving() -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory() as data,
        closing(Folder(Path(data))) as folder,
        network.listen("127.0.0.1", range(1)) as listener,
    ):
        server = Server(network.address(*listener.getsockname()), folder)
        running = uvicorn.Server(uvicorn.Config(server.app, log_level="warning"))
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            _until(lambda: running.started)
            yield server
        finally:
            running.should_exit = True
            thread.join()


def _until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + LOAD_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("The server or its speech models did not start.")
        time.sleep(0.3)
