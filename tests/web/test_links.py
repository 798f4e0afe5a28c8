"""The words of a link, and the files of a site. Nothing here needs a browser or its Python."""

import hashlib
import io
import json
import subprocess
import sys
import tarfile
import urllib.error
import urllib.request
import zipfile

import pytest
from drivers import Tab
from site_page import served

import cgt
from cgt.web.site import runtime
from cgt.web.site.additions import added
from cgt.web.site.build import write
from cgt.web.site.links import Additions, Link

TAKE_AWAY = '''import cgt

@cgt.impartial
def take_away(n):
    """Take one or two counters."""
    return [n - k for k in (1, 2) if k <= n]
'''


@pytest.mark.parametrize(
    ("words", "start"),
    [
        ("queen H5", cgt.Queen("H5")),
        ("Wythoff H5 --move H4 --opponent easy", cgt.Queen("H4")),
        ("col us-west --moves 'New Mexico, Utah'", cgt.Col().play("New Mexico", "Utah")),
        ("nim 3 + queen C4", cgt.Nim(3) + cgt.Queen("C4")),
        ("domineering 2 2 + 1/2", cgt.Domineering(2, 2) + cgt.value("1/2")),
        ("domineering ..#|...", cgt.Domineering("..#|...")),
        ("battleship --size 6 --fleet 4,3,2", cgt.Battleship(size=6, fleet=[4, 3, 2])),
    ],
)
def test_a_link_has_the_words_of_cgt_play(words, start):
    assert Link(words, Additions()).start == start


@pytest.mark.parametrize(
    "words",
    [
        "trap.py",
        "TRAP.PY:game",
        "nim 3 + {here}/trap.py",
        "nim 3 -- + --move=trap.py",
        "saved.json",
        "col {here}/borders",
        "col ../{name}/borders",
        "col ~/borders",
        "col borders",
        "dots-and-boxes borders",
        "battleship --shots borders",
        "submarines --facts=borders",
        "nim 3 --save out",
    ],
)
def test_a_link_reaches_no_file(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "trap.py").write_text("open('ran', 'w')")
    (tmp_path / "borders").write_text("secret,other\n")
    cgt.Match("nim").save("saved.json")
    with pytest.raises(cgt.InputError) as raised:
        Link(words.format(here=tmp_path, name=tmp_path.name), Additions())
    assert "secret" not in str(raised.value)
    assert {path.name for path in tmp_path.iterdir()} == {"trap.py", "borders", "saved.json"}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("", "names no game"),
        ("qeen", "Did you mean"),
        ("nim 3 +", "each side"),
        ("nim '3", "quotation mark"),
        ("nim --help", "--help"),
        ("hex 100000", "at most"),
        ("nim " + "1 " * 3000, "4,000 characters"),
        ("queen H5 --move A2", "Move 1"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_link_is_explained(words, said):
    with pytest.raises(cgt.InputError, match=said):
        Link(words, Additions())


@pytest.mark.parametrize(
    ("play", "moves"),
    [
        ("pompoms 9 10 --misere", ["3+7"]),
        ("col us-west --move Utah", ["New Mexico", "Oregon"]),
        ("hex 4 --swap", ["b2", "swap"]),
        ("nim 3 3", ["3->1 (heap 2)"]),
        ("nim 3 + queen C4", ["2:B4"]),
    ],
)
def test_the_shared_link_opens_the_same_position(play, moves):
    tab = Tab(f"{play} --opponent human", hints="off")
    tab.play(*moves)
    again = Tab(**tab.link())
    assert again.query == {"hints": "off"} and again.view["status"] == tab.view["status"]
    assert (again.match.position, again.session.opponent) == (tab.match.position, "human")
    assert again.match.misere == tab.match.misere


def test_a_shared_link_holds_no_fleet():
    tab = Tab("battleship --size 4 --fleet 2 --ships A1-A2")
    tab.play("C3")
    assert tab.link() == {"play": "battleship --size 4 --fleet 2"}


def test_a_teachers_game_and_map(tmp_path):
    (tmp_path / "Nim.py").write_text(TAKE_AWAY)
    (tmp_path / "Our Town.csv").write_text("Mill,Park\nPark,School\n")
    own = added([[str(tmp_path / "Nim.py"), "7"]], [str(tmp_path / "Our Town.csv")])
    assert Link("our-nim", own.here).start.moves() == [6, 5]
    assert Link("our-nim 3 --misere", own.here).start.moves() == [2, 1]
    assert Link("nim", own.here).start == cgt.Nim(3, 4, 5)
    assert Link("snort our-town", own.here).start.moves() == ["Mill", "Park", "School"]
    with pytest.raises(cgt.FileError, match="start follows the file"):
        added([[str(tmp_path / "Nim.py")]])
    assert not any(str(tmp_path).encode() in data for data in own.files.values())


def packed(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:bz2") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"pyodide/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """A small runtime that passes the check, on a machine with no npm and no cache."""
    files = {name: name.encode() for name in runtime.SHA256}
    digests = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    monkeypatch.setattr(runtime, "SHA256", digests)
    monkeypatch.setattr(runtime, "root", lambda: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with served({"good.zip": packed(files)}) as server:
        monkeypatch.setattr(runtime, "RELEASE", f"{server.url()}good.zip")
        yield files


def test_without_npm_the_release_is_fetched_once(stand_in, monkeypatch):
    assert runtime.runtime() == stand_in
    monkeypatch.setattr(runtime, "RELEASE", f"{runtime.RELEASE}.gone")
    assert runtime.runtime() == stand_in


def test_a_runtime_that_cannot_be_had_or_trusted(stand_in, monkeypatch, tmp_path):
    monkeypatch.setattr(runtime, "RELEASE", f"{runtime.RELEASE}.gone")
    with pytest.raises(cgt.InputError, match=r"(?s)npm is not installed.*404.*--runtime"):
        runtime.runtime()
    path = tmp_path / "given.tar.bz2"
    for data, said in (
        (packed(stand_in | {"pyodide.mjs": b"other"}), "pyodide.mjs is damaged"),
        (packed({}), "holds no pyodide.mjs"),
        (packed(stand_in)[:60], "not a whole"),
    ):
        path.write_bytes(data)
        with pytest.raises(cgt.FileError, match=said):
            runtime.runtime(path)


def test_the_command_writes_a_site_and_spares_other_files(stand_in, cli, tmp_path):
    out = tmp_path / "site"
    assert cli("site --out", out).status == 0
    names = json.loads((out / "site.json").read_text("utf-8"))["files"]
    assert all((out / name).is_file() for name in names)
    assert all(
        f'data-play="{name}"' in (out / "index.html").read_text("utf-8") for name in cgt.catalogue()
    )
    assert "cgt/web/site/page.py" in zipfile.ZipFile(out / "python.zip").namelist()
    (out / "CNAME").write_text("mine")
    write({"site.json": b"{}"}, out)
    assert {path.name for path in out.rglob("*") if path.is_file()} == {"CNAME", "site.json"}
    for line in (
        "site",
        f"site --out '{out}'",
        f"site --out '{out}/CNAME'",
        "site --serve --port x",
    ):
        assert cli(line).status == 2


def test_the_server_has_only_the_sites_files(stand_in):
    address = runtime.RELEASE.removesuffix("good.zip")
    for path in ("../pyproject.toml", "%2e%2e/pyproject.toml", "pyproject.toml"):
        with pytest.raises(urllib.error.HTTPError, match="404"):
            urllib.request.urlopen(address + path)


WITHOUT_LIBRARIES = """
import json, sys, threading
for name in "numba numpy networkx psutil shapely sympy matplotlib rich highspy".split():
    sys.modules[name] = None
def refuse(thread):
    raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
import cgt
from cgt.web.site.page import Page

for name, entry in cgt.catalogue().items():
    news = []
    page = Page(lambda text: news.append(json.loads(text)))
    play = f"{name} {entry.samples[0]} --first computer"
    page.receive(json.dumps({"action": "open", "play": play}))
    for action in ("ready", "hint", "why", "review"):
        assert "view" in news[-1], (name, news)
        page.receive(json.dumps({"action": action, "serial": news[-1]["view"]["serial"]}))
    bad = [n for n in news if "failed" in n or n.get("view", {}).get("problem")]
    assert not bad, (name, bad[0].get("words") or bad[0]["view"]["note"])
"""


def test_every_game_runs_on_what_the_site_ships():
    done = subprocess.run([sys.executable, "-c", WITHOUT_LIBRARIES], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
