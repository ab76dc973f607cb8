import doctest
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_example_in_the_docs_runs():
    page = str(ROOT / "docs" / "library.md")
    result = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert (result.failed, bool(result.attempted)) == (0, True)


def test_the_engines_need_nothing_but_python():
    code = """
import igroskaz
for game in (igroskaz.Igroskaz(), igroskaz.Imaginarium(), igroskaz.Novosely()):
    state = game.start(igroskaz.Setup(players=4), game.deck("ru"))
    assert any(game.actions(state, seat) for seat in range(4))
"""
    # With no site packages, torch could not be imported even by mistake.
    subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT, check=True)
