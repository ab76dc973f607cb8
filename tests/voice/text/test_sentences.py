import pytest

from voice.text.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        [],
        ["No mark at all"],
        ["He came.", "Did she?", "Yes!"],
        ["typed in a hurry.", "with no capitals"],
        ['"Stop!" he cried.', '"Why?"'],
        ["Mr. Fox paid 2.5 crowns.", "So did I.", "Good."],
        ["Жил-был… ну… царь.", "«Кто там?»", "— Это я."],
    ],
)
def test_text_is_cut_where_a_reader_would_cut_it(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_new_line_starts_a_sentence():
    assert split_sentences(" one\r\n\ntwo ") == ["one", "two"]
