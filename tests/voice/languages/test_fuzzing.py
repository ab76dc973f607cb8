"""Whatever a file of commands or of lexicons holds, it works or is refused by name."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from voice.commands.expected import Expected
from voice.commands.grammar import Grammar, grammar_of
from voice.commands.reader import CommandReader
from voice.languages import LanguageError
from voice.matching.keywords import Keywords
from voice.matching.language import language
from voice.matching.lexicon import read_lexicons
from voice.matching.words import tokens_of
from voice.table import CardText, Table

pytestmark = pytest.mark.usefixtures("capped")

SEEDED = settings(
    max_examples=120,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
SAID = "go Lena go, go bird 2. Go go go go!"
TEMPLATE = """go go go [go] (go|bird) ( ) [ ] | , ... <a> <b> <c> < ' 2
    {player} {card} {also} {unknown} {start} {stop} {amount=2} {amount=x} {choice=a} {0} {"""
TERM = "go go go bird .. .. go|bird go* =go go/v go/x | * = / - ' 2 ё"


def texts(pieces):
    return st.lists(st.sampled_from(pieces.split()), max_size=6).map(" ".join)


def or_junk(values):
    """Mostly the right type of value, so that the parsers behind the type checks are reached."""
    junk = st.sampled_from([7, True, "go", [7], [["go"]], {"go": 7}, {"go": {"go": 7}}])
    return st.integers(0, 11).flatmap(lambda die: junk if die == 7 else values)


def tables(**optional):
    return or_junk(st.fixed_dictionaries({}, optional=optional))


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(inner)}" for key, inner in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


def write(folder, data):
    path = folder / "fuzzed.toml"
    path.write_text("".join(f"{key} = {toml(value)}\n" for key, value in data.items()), "utf-8")
    return path


TEXT, TEXTS = or_junk(texts(TEMPLATE)), or_junk(st.lists(texts(TEMPLATE), max_size=2))
TERMS = or_junk(st.lists(texts(TERM), max_size=2))


@SEEDED
@given(
    st.fixed_dictionaries(
        {"commands": tables(go=tables(templates=TEXTS, alone=TEXTS, amount=or_junk(st.just(1))))},
        optional={
            "rules": tables(a=TEXT, b=TEXT),
            "usual": TEXTS,
            "glued": TEXT,
            "spotting": tables(
                player=TEXT, aliases=tables(a=TEXT), choices=tables(a=tables(b=TEXT))
            ),
        },
    )
)
def test_any_file_of_commands_reads_a_phrase_or_is_refused(tmp_path, data):
    grammar_of.cache_clear()
    table = Table("en", ("Lena",), (CardText("Bird"),), commands=write(tmp_path, data))
    try:
        reading = CommandReader(table).read(SAID)
    except LanguageError as error:
        assert "fuzzed.toml" in str(error)
    else:
        assert set(reading.narration) <= set(SAID)
        assert all(0 <= likeness <= 1 for likeness in Expected(table).like(SAID).values())


@SEEDED
@given(tables(sure=TERMS, cue=TERMS, never=TERMS, concept=or_junk(st.just("Bird")), yes=TERMS))
def test_any_lexicon_finds_its_terms_or_is_refused(tmp_path, data):
    english = language("en")
    try:
        lexicons = read_lexicons(write(tmp_path, {"Bird": data}), english)
    except LanguageError as error:
        assert "fuzzed.toml: Bird" in str(error)
    else:
        found = Keywords(english, lexicons).find(tokens_of(SAID, english))
        assert all(0 <= keyword.start < keyword.end <= len(SAID) for keyword in found)


@pytest.mark.parametrize(
    ("rules", "template", "cause"),
    [
        ({"a": "go <a>"}, "<a>", "uses itself"),
        ({}, "(" * 5000, "nested too deep"),
        ({f"r{n}": f"<r{n + 1}> | <r{n + 1}>" for n in range(25)} | {"r25": "go"}, "<r0>", "grow"),
        ({}, "go " + "({amount=1}|{amount=2}) " * 40, "slots in a row"),
        ({}, "[go]", "needs no word"),
        ({}, "go <b>", "no rule <b>"),
    ],
)
def test_a_template_that_would_never_finish_is_refused(rules, template, cause):
    with pytest.raises(LanguageError, match=cause):
        Grammar({"rules": rules, "commands": {"go": {"templates": [template]}}})
