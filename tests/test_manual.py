"""The manual builds without a warning, and its reference leaves nothing out."""

import html
import re
import subprocess
import sys
from pathlib import Path

import pytest

import cgt
from cgt import ext
from cgt._index import COMMANDS

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    """The built pages of the reference, by name."""
    site = tmp_path_factory.mktemp("manual")
    line = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", site]
    done = subprocess.run(line, cwd=ROOT, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stderr
    return {page.stem: page.read_text("utf-8") for page in site.glob("reference/*.html")}


def test_every_public_name_is_in_the_reference_with_its_docstring(reference):
    entries = re.split(r'<h2 id="cgt\.(\w+)"', "".join(reference.values()))[1:]
    shown = dict(zip(entries[::2], entries[1::2], strict=True))
    assert set(cgt.__all__) - set(shown) == set(), "Add `::: cgt.NAME` to docs/reference/."
    for name in cgt.__all__:
        opening = re.findall(r"[a-zA-Z]+", getattr(cgt, name).__doc__)[:4]
        words = re.findall(r"[a-zA-Z]+", html.unescape(re.sub(r"<[^>]*>", "", shown[name])))
        assert " ".join(opening) in " ".join(words), name


def test_every_name_for_plug_ins_is_in_the_reference(reference):
    shown = re.findall(r'<h2 id="cgt\.ext\.(\w+)"', reference["extending"])
    assert sorted(shown) == sorted(ext.__all__)


def test_every_public_name_has_an_example():
    assert [name for name in cgt.__all__ if ">>>" not in getattr(cgt, name).__doc__] == []


@pytest.mark.parametrize("command", [*COMMANDS, "period", "simulate", "facts"])
def test_every_option_of_a_command_is_in_the_reference(reference, command, cli, capsys):
    with pytest.raises(SystemExit):
        cli(f"{command} --help")
    options = set(re.findall(r"(?m)^  (--[\w-]+)", capsys.readouterr().out))
    section = reference["commands"].split(f'<h2 id="cgt-{command}"')[1].split("<h2")[0]
    assert set(re.findall(r"<td><code>(--[\w-]+)", section)) == options


def test_the_options_of_games_are_in_the_reference(reference):
    assert re.search(
        r"(?s)<code>--swap</code>(?:(?!</tr>).)*<code>hex</code>", reference["commands"]
    )


def test_every_name_for_extending_is_in_the_reference(reference):
    shown = re.findall(r'<h2 id="cgt\.ext\.(\w+)"', reference["extending"])
    assert set(cgt.ext.__all__) - set(shown) == set()


def test_a_game_shows_the_methods_of_its_family(reference):
    assert 'id="cgt.Battleship.from_file"' in reference["games"]


def test_powershell_commands_use_nothing_that_version_5_lacks():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
    text = "".join(page.read_text("utf-8") for page in pages)
    blocks = re.findall(r"(?ms)^```powershell\n(.*?)^```", text)
    assert len(blocks) >= 2
    assert [block for block in blocks if re.search(r"&&|\|\||\bsource\b|/bin/", block)] == []
