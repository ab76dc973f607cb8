"""Writes the chronicle: the public record of the tale, which the room collects from `news`."""

from dataclasses import replace

from games.igroskaz.cards import Card
from games.igroskaz.story import Story
from games.igroskaz.view import CardView, Entry


def record(story: Story, entry: Entry) -> Story:
    return replace(story, news=(*story.news, dict(entry)))


def amend(story: Story, key: str, **changes: object) -> Story:
    """Change an entry that was recorded before."""
    entry = {"key": key, "type": key.partition("-")[0], **changes}
    return replace(story, news=(*story.news, entry))


def phrase_key(phrase: str) -> str:
    return f"phrase-{phrase}"


def reject_phrases(story: Story, phrases: tuple[str, ...]) -> Story:
    for phrase in phrases:
        story = amend(story, phrase_key(phrase), rejected=True)
    return story


def face(card: Card) -> CardView:
    return {"id": card.id, "title": card.title, "kind": card.kind, "interrupt": card.interrupt}
