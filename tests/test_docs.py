"""The commands in the README and the manual give the output shown, and links lead somewhere."""

import contextlib
import doctest
import io
import re
import shlex
from pathlib import Path

import pytest

from cgt.cli.main import main

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]


def name(page):
    return page.relative_to(ROOT).as_posix()


def examples(page):
    """Each `$` line of the page's console blocks, with the output under it."""
    for block in re.findall(r"(?ms)^```console\n(.*?)^```", page.read_text("utf-8")):
        for example in re.split(r"(?m)^\$ ", block.replace("\\\n", ""))[1:]:
            line, _, shown = example.partition("\n")
            yield shlex.split(line), shown


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=name)
def test_commands_give_the_output_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file, text in re.findall(
        r'(?ms)^```python title="(.*?)"\n(.*?)^```', page.read_text("utf-8")
    ):
        Path(file).write_text(text, "utf-8")
    for words, shown in examples(page):
        if words[0] == "cat" and not Path(words[1]).exists():  # the page supplies the file
            Path(words[1]).write_text(shown, "utf-8")
            continue
        written = io.StringIO()
        with contextlib.redirect_stdout(written), contextlib.redirect_stderr(written):
            if words[0] == "cat":
                print(Path(words[1]).read_text("utf-8"))
            else:
                assert words[0] == "cgt", "Only cgt and cat can be run; use a sh block for others."
                status = main(words[1:])
                assert shown or status == 0
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        agrees = doctest.OutputChecker().check_output(shown or "...", written.getvalue(), flags)
        assert agrees, f"$ {shlex.join(words)}\n{written.getvalue()}"


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?ms)^```.*?^```|`[^`\n]*`", "", page.read_text("utf-8"))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        generated = target.parent.name == "reference"  # building the manual checks these
        assert not anchor or generated or anchor in anchors(target), f"{file}#{anchor}"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
