from voice.events import Mention, Withdrawn
from voice.matching.thresholds import NORMAL
from voice.pipeline.mentions import Mentions
from voice.reading import Match


def bird(score=0.9):
    return [Match("Bird", "tit", score)]


def given_for(mentions, scores):
    return [event.match.score for s in scores for event in mentions.preview({"a": bird(s)}, 0)]


def test_a_mention_is_given_again_only_when_it_crosses_a_higher_threshold():
    assert given_for(Mentions(), [0.35, 0.4, 0.6, 0.4, 0.7, 0.9, 1]) == [0.35, 0.6, 0.9]


def test_for_one_eagerness_a_mention_is_given_once():
    assert given_for(Mentions(only=NORMAL), [0.35, 0.6, 0.9]) == [0.6]


def test_one_slip_of_a_preview_does_not_make_a_prompt_flicker():
    mentions = Mentions()
    previews = [bird(), [], bird(), [], []]
    events = [event for found in previews for event in mentions.preview({"a": found}, 0)]
    assert events == [Mention("a", bird()[0], 0), Withdrawn("a", "Bird")]


def test_the_final_text_withdraws_at_once():
    mentions = Mentions()
    list(mentions.preview({"a": bird()}, 0))
    assert list(mentions.final("a", [], 1)) == [Withdrawn("a", "Bird")]


def test_a_mention_that_a_late_full_stop_moves_to_the_next_phrase_does_not_prompt_twice():
    mentions = Mentions()
    list(mentions.preview({"a": bird()}, 0))
    assert not list(mentions.final("a", [], 1, following=bird()))
    assert not list(mentions.final("b", bird(), 2))
