"""A channel's share in telling voices apart."""

from collections.abc import Callable

from voice.events import KnownVoices
from voice.pipeline.assembly import Pipeline
from voice.speakers.prints import VoicePrints
from voice.speakers.tracker import SpeakerTracker
from voice.worker.messages import SetVoices


class ChannelVoices:
    """The attributes are set from the thread that takes requests. The decoding thread reads."""

    def __init__(self, microphone: str, emit: Callable[[KnownVoices], None]) -> None:
        self.prints: VoicePrints | None = None  # The room's. None while the host has this off.
        self.settings: SetVoices | None = None
        self._microphone, self._emit = microphone, emit
        self._tracker: SpeakerTracker | None = None
        self._known: frozenset[str] = frozenset()

    def follow(self, pipeline: Pipeline) -> SpeakerTracker | None:
        """The tracker for the present settings. Any change in the known voices is reported."""
        prints, settings = self.prints, self.settings
        if prints is None:
            self._tracker = None
        elif self._tracker is None or self._tracker.prints is not prints:
            self._tracker = pipeline.speakers(prints, self._microphone)
        if self._tracker and settings:
            is_phone = settings.channel != settings.room
            self._tracker.players = settings.players
            self._tracker.give_floor(settings.floor, settings.since, owns_microphone=is_phone)
        known = self._tracker.known if self._tracker else frozenset[str]()
        if known != self._known:
            self._known = known
            self._emit(KnownVoices(known))
        return self._tracker
