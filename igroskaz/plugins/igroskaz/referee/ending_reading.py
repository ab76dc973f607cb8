"""Notices that the storyteller reads their ending aloud, so that the tale holds it only once."""

from difflib import SequenceMatcher

from games.igroskaz.chronicle import phrase_key
from igroskaz.plugin_api.referee import RefereeContext
from igroskaz.plugins.igroskaz.referee.utterance import view_of
from voice.text.words import split_words

STEM_LETTERS = 4  # Words are compared by their beginnings, since endings are often misheard.
READ_SHARE = 0.7  # Of the ending's words. People change a few to fit their tale.
PART_SHARE = 0.6  # Of a phrase's words, for it to be one part of a longer ending.
PART_WORDS = 2
OWN_WORDS = 4  # This many words before the ending are narration, and fewer only lead into it.


class EndingReading:
    def __init__(self, room: RefereeContext) -> None:
        self._room = room
        self._parts: dict[str, str] = {}  # By phrase: the narration that comes before the ending.
        self._found: set[int] = set()  # The places of the ending's words that were heard.
        self.is_complete = False
        self.by_known_voice = False

    def hear(self, phrase: str, text: str, *, by_known_voice: bool) -> bool:
        """Take the storyteller's next phrase, and say whether it completes the reading."""
        view = view_of(self._room, view_of(self._room, None)["storyteller"])
        if view["hand"] or not view["ending"] or self.is_complete:
            return False
        words = split_words(text)
        wanted = [word.text[:STEM_LETTERS] for word in split_words(view["ending"]["text"])]
        heard = [word.text[:STEM_LETTERS] for word in words]
        blocks = [b for b in SequenceMatcher(None, heard, wanted).get_matching_blocks() if b.size]
        found = {block.b + n for block in blocks for n in range(block.size)}
        enough = min(PART_SHARE * len(heard), READ_SHARE * len(wanted))
        if len(found) < max(PART_WORDS, enough):
            self.forget()
            return False
        first = blocks[0].a - blocks[0].b
        self._parts[phrase] = text[: words[first].start].strip() if first >= OWN_WORDS else ""
        self._found |= found
        self.is_complete = len(self._found) >= READ_SHARE * len(wanted)
        self.by_known_voice |= by_known_voice
        return self.is_complete

    def cut_from_tale(self) -> None:
        """Once the ending is on the table, its own chronicle entry replaces these words."""
        finale = view_of(self._room, None)["finale"]
        if not (self.is_complete and finale and finale["ending"]):
            return
        for phrase, own_words in self._parts.items():
            change = {"text": own_words} if own_words else {"struck": True, "ending": True}
            self._room.note({"key": phrase_key(phrase), "type": "phrase", **change})
        self.forget()

    def forget(self) -> None:
        self._parts, self._found = {}, set()
        self.is_complete = self.by_known_voice = False
