"""Record a release: PYTHONPATH=ITS_SOURCE python record.py ITS_COMMIT

This writes what the release's manual showed to `stored/manual-COMMIT.json`, and files as the
release stores them to `stored/COMMIT/`. Those of the first release, 608455c, are in `stored/`
itself. Stored files are written once, and never again.
"""

import contextlib
import inspect
import json
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import release_games as games
import release_surface as surface

import cgt


def command(line, *more):
    words = [sys.executable, "-m", "cgt", *shlex.split(line), *more]
    return subprocess.run(words, stdout=subprocess.PIPE, text=True).stdout


def code_in_the_manual():
    """All that the README, the user's pages and the lessons set as code."""
    root = Path(cgt.__file__).parent.parent
    pages = [page for page in root.glob("docs/**/*.md") if page.name != "architecture.md"]
    texts = [page.read_text("utf-8") for page in [root / "README.md", *pages]]
    for notebook in root.glob("notebooks/*.ipynb"):
        for cell in json.loads(notebook.read_text("utf-8"))["cells"]:
            fence = "```" if cell["cell_type"] == "code" else ""
            texts.append(fence + "".join(cell["source"]) + fence)
    spans = (re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL) for text in texts)
    return "\n".join(span for found in spans for span in found)


CODE = code_in_the_manual()


def is_shown(name, before="("):
    """Whether the manual has .name or `name`; or name( for a method, or name= for a keyword."""
    return bool(re.search(rf"\.{name}\b|`{name}`|\b{name}[{before}]", CODE))


def shown_parameters(name, parameters):
    """Those of a function that the manual calls, less the keywords that it never gives."""
    if parameters is None or not re.search(rf"\b{name}\(", CODE):
        return None
    keywords = [p for p in parameters if p.startswith("KEYWORD_ONLY")]
    return [p for p in parameters if p not in keywords or is_shown(p.split()[1], "=")]


def shown_members(thing):
    kind = thing if isinstance(thing, type) else type(thing)
    names = {n for base in kind.__mro__ if base.__module__.startswith("cgt") for n in vars(base)}
    if not hasattr(thing, "trait_names"):
        names |= set(getattr(thing, "__dict__", ()))
    shown = [n for n in names if n in surface.PROTOCOLS or (n[0] != "_" and is_shown(n))]
    return {name: shown_parameters(name, surface.member(thing, name)) for name in sorted(shown)}


def interface():
    public = {name: getattr(cgt, name) for name in cgt.__all__}
    classes = {name: thing for name, thing in public.items() if inspect.isclass(thing)}
    commands = [line.split()[0] for line in command("--help").splitlines() if line[:2] == "  "]
    flags = {name: surface.flags(command(f"{name} --help")) for name in commands}
    for game, entry in cgt.catalogue().items():
        if entry.options:
            found = surface.flags(command(f"solve {game} --help"))
            flags[f"solve {game}"] = {f: v for f, v in found.items() if f not in flags["solve"]}
    games = {name: entry.game.__name__ for name, entry in cgt.catalogue().items()}
    objects = ["Game", "ImpartialGame", "PartizanGame", "GoalGame", "ScoringGame", "Value"]
    objects += [*surface.OBJECTS, *(f"{game}()" for game in games.values())]
    objects = [text for text in objects if re.match(r"\w+", text)[0] in public]
    return {
        "names": {
            name: shown_parameters(name, surface.parameters(thing))
            for name, thing in public.items()
        },
        "bases": {
            name: [
                base.__name__
                for base in kind.__mro__[1:-1]
                if base in classes.values() or base.__module__ == "builtins"
            ]
            for name, kind in classes.items()
        },
        "members": {text: shown_members(surface.made(text)) for text in objects},
        "games": games,
        "flags": flags,
        "keys": {
            line: sorted(surface.keys(json.loads(command(line, "--json"))))
            for line in surface.JSON_COMMANDS
        },
    }


def save_matches():
    """A match from each of `games.STARTS`, one move old. With seats, fleets are sealed."""
    for name, text in games.STARTS.items():
        start = surface.made(text)
        match = cgt.Match(start, seed=1)
        hidden = isinstance(start, cgt.HiddenGame)
        match.play("A1" if hidden else start.moves()[0])
        match.seats = ("human", "perfect") if hidden else None
        match.save(f"matches/{name}.json")


def save_sweeps():
    for name, line in games.LATER_SWEEP_COMMANDS.items():
        assert command(f"sweep {line} --jobs 1 --out sweeps/{name}.jsonl")


def lines(data, depth):
    """JSON with one line for each item at this depth."""
    if not depth or not isinstance(data, dict):
        return json.dumps(data)
    items = (f"{json.dumps(key)}: {lines(item, depth - 1)}" for key, item in data.items())
    return "{\n" + ",\n".join(items) + "\n}"


if __name__ == "__main__":
    folder = games.STORED / sys.argv[1]
    if sys.argv[1] != "608455c" and not folder.exists():
        (folder / "matches").mkdir(parents=True)
        (folder / "sweeps").mkdir()
        with contextlib.chdir(folder):
            save_matches()
            save_sweeps()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        shown = interface()
    (games.STORED / f"manual-{sys.argv[1]}.json").write_text(lines(shown, 2) + "\n")
