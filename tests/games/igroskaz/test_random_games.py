"""Seeded random games, with players coming and going."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import get_args

import pytest

import games
from games.game import Action, IllegalMove, Setup
from games.igroskaz.rules.seats import hand_size
from games.igroskaz.story import Gift
from games.igroskaz.view import Entry
from igroskaz.words import LANGUAGES, words
from tests.games.igroskaz.scene import GAME

FIELDS = {
    get_args(entry.__annotations__["type"])[0]: entry.__required_keys__ for entry in get_args(Entry)
}
ODD_VALUES = [None, True, -1, 99, 1.5, float("nan"), "", "fire", [], [None], ["fire"] * 2, {}]
MAX_ACTIONS = 5000


def evening(players, seed, comings=0.04):
    """Every action and state of one game. Every other deck is nearly empty from the start."""
    dice, deck = Random(seed), GAME.deck("en")
    if seed % 2:
        deck = replace(deck, cards=deck.cards[: players * max(5, 11 - players) + 2])
    options = {"pace": ("flag", "strict", "off")[seed % 3]}
    story = GAME.start(Setup(players, seed, options=options), deck)
    yield Action("start"), story
    for _ in range(MAX_ACTIONS):
        if story.outcome:
            return
        if dice.random() < comings or not story.present:
            fact = dice.choice(["join", "leave", "away", "back", "back"])
            no_room = len(story.order) == 12 or len(story.deck) < hand_size(len(story.order) + 1)
            fact = "back" if fact == "join" and no_room else fact
            action = Action(fact, None, {"player": dice.choice(story.order)}, story.now)
        else:
            action = GAME.random_action(story, story.now, dice)
        story = GAME.apply(story, action)
        GAME.check(story)
        yield action, story
    pytest.fail("the game does not end")


@pytest.mark.parametrize("players", range(2, 13))
def test_the_chronicle_alone_tells_the_cards_and_the_scores(players):
    for seed in range(players * 6, players * 6 + 6):
        chronicle = {}
        for _, story in evening(players, seed):
            for entry in story.news:
                chronicle.setdefault(entry["key"], {}).update(entry)
        assert all(set(entry) == FIELDS[entry["type"]] for entry in chronicle.values())
        kept = [entry for entry in chronicle.values() if entry.get("removed") is False]
        cards = [entry for entry in kept if entry["type"] == "card"]
        assert [card["key"] for card in cards] == [laid.key for laid in story.table]
        assert all(card["phrase"] in (None, *chronicle) for card in cards)
        for seat, score in enumerate(story.outcome.scores):
            assert score == sum(entry.get("applause", 5) for entry in kept if entry["seat"] == seat)


def with_other_secrets(story, viewer, dice):
    """The same game to the viewer's eye: others' cards, endings, gifts and votes are different."""
    others = [seat for seat in story.order if seat != viewer]
    cards = [*story.deck, *(card for seat in others for card in story.players[seat].hand)]
    shown = story.storyteller if story.finale and story.finale.clock else None
    secretive = [seat for seat in others if seat != shown]
    endings = [*story.endings, *(story.players[seat].ending for seat in secretive)]
    dice.shuffle(cards)
    dice.shuffle(endings)
    for seat in others:
        story = story.with_player(seat, hand=tuple(cards.pop() for _ in story.players[seat].hand))
    for seat in secretive:
        story = story.with_player(seat, ending=endings.pop())
    for laid in story.table:
        givers = [seat for seat in range(len(story.players)) if seat not in (viewer, laid.seat)]
        given = {gift.giver: gift.amount for gift in laid.gifts}
        amounts = dice.sample([given.get(giver, 0) for giver in givers], len(givers))
        own = [gift for gift in laid.gifts if gift.giver == viewer]
        story = story.with_laid(replace(laid, gifts=(*own, *map(Gift, givers, amounts))))
    if story.contest:
        questions = tuple(
            replace(
                question,
                ballots=tuple(
                    ballot if ballot.voter == viewer else replace(ballot, stands=not ballot.stands)
                    for ballot in question.ballots
                ),
            )
            for question in story.contest.questions
        )
        story = replace(story, contest=replace(story.contest, questions=questions))
    return replace(story, deck=tuple(cards), endings=tuple(endings))


def answer(story, action):
    try:
        after = GAME.apply(story, action)
    except IllegalMove as illegal:
        return illegal.code, illegal.details
    # A move may close a vote, and a challenge may be lost at once: then the count is public.
    return "played" if story.contest or after.verdicts > story.verdicts else after.news


@pytest.mark.parametrize("players", [2, 3, 4, 7, 12])
def test_other_players_secrets_change_no_view_offer_error_or_news(players):
    dice = Random(players)
    for _, story in evening(players, seed=players * 2):
        viewer = dice.choice([None, *story.order])
        twin = with_other_secrets(story, viewer, dice)
        assert GAME.view(twin, viewer) == GAME.view(story, viewer)
        assert GAME.actions(twin, viewer) == GAME.actions(story, viewer)
        assert GAME.deadline(twin) == GAME.deadline(story)
        card = dice.choice([*(c for player in story.players for c in player.hand), *story.deck]).id
        args = {"card": card, "cards": [card], "amount": 1, "choice": "no"}
        for move in ("lay", "interrupt", "challenge", "object", "applaud", "call", "vote"):
            action = Action(move, viewer, args, story.now)
            assert answer(twin, action) == answer(story, action)


def test_an_argument_of_any_kind_is_played_or_refused_with_a_code():
    tried = set()
    steps = [step for seed in range(4) for step in evening(4, seed)]
    for (_, story), (action, _) in pairwise(steps):
        for name in action.args:
            if (action.type, name) not in tried:
                tried.add((action.type, name))
                for value in ODD_VALUES:
                    with suppress(IllegalMove):
                        odd = replace(action, args={**action.args, name: value})
                        GAME.check(GAME.apply(story, odd))
    assert len(tried) > 15


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_refusal_has_words(lang):
    folder = Path(games.__file__).parent
    files = [*folder.glob("*.py"), *folder.glob("igroskaz/**/*.py")]
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    codes = {*re.findall(r'IllegalMove\(\s*"(\w+)"', source), "no_version", "no_call", "no_vote"}
    assert codes - set(words(lang)["errors"]) == set()
