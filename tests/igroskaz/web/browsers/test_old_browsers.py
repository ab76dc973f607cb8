"""The pages use only what iOS 15 and Chrome 90 have, and an older browser is told so."""

import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from igroskaz.words import say
from tests import needs

ROOT = Path(__file__).parents[4]


def lacking(folder):
    node = needs.program("node", install="nodejs")
    if not (ROOT / "node_modules" / "@mdn" / "browser-compat-data").exists():
        pytest.skip("needs browser-compat-data: run npm install")
    command = [node, "scripts/browsers/check.js", folder]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.stderr == ""
    assert bool(done.returncode) == bool(done.stdout)
    return done.stdout.splitlines()


def test_the_pages_use_nothing_that_the_oldest_supported_browsers_lack():
    assert lacking("igroskaz") == []


def test_each_kind_of_newer_feature_is_found_and_a_guarded_one_is_not(tmp_path):
    (tmp_path / "page.css").write_text(
        """a { width: 5cqw }
        a { height: 100dvh }
        a:has(b) { color: red }
        a { color: color-mix(in srgb, red, blue) }
        a { user-select: none }
        a { height: calc(100vh - var(--x)); height: calc(100dvh - var(--x)) }
        a { height: 100vh; height: 100dvh }
        a { user-select: none; -webkit-user-select: none }
        @supports (rotate: 1deg) { a { rotate: 1deg } }"""
    )
    (tmp_path / "page.js").write_text(
        """[1].at(0);
        JSON.parse("[]").findLast(Boolean);
        structuredClone(1);
        document.createElement("dialog").showModal();
        document.querySelector("a:focus-visible");
        /(?<=a)b/.test("ab");
        navigator.vibrate?.(1);
        // Not in every browser.
        navigator.wakeLock;"""
    )
    places = {Path(line.split(": ")[0]).name for line in lacking(tmp_path)}
    assert places == {f"page.{kind}:{line}" for kind in ("css", "js") for line in range(1, 7)}


def test_an_older_browser_is_told_so_in_its_own_language(screens, party):
    phone = screens.device(locale="ru")
    phone.add_init_script("CSS.supports = () => false")
    phone.goto(f"/{party.room().code}")
    expect(phone.locator("body")).to_have_text(say("ru", "screens.too_old"))
