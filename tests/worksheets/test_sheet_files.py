"""PDF, and the key in a file of its own."""

import re
import shutil
import subprocess

import pytest

import cgt

SHEET = cgt.worksheet("submarines", puzzles=2, title="<b>Żółw & Ω</b>")


def pages_of(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def test_a_pdf_has_the_pages_of_the_html_and_is_the_same_each_time():
    pdf = SHEET.pdf()
    assert pages_of(pdf) == SHEET.html.count("<section") and pdf == SHEET.pdf("a4")
    assert b"595.2756 841.8898" in pdf and b"612 792" in SHEET.key.pdf("letter")


def test_a_pdf_holds_the_words_as_text(tmp_path):
    reader = shutil.which("pdftotext") or pytest.skip("Poppler is not installed.")
    SHEET.save(tmp_path / "a.pdf", key=tmp_path / "b.pdf")
    pupils, key = (
        subprocess.check_output([reader, tmp_path / name, "-"]).decode()
        for name in ("a.pdf", "b.pdf")
    )
    assert "<b>Żółw & Ω</b>" in pupils and "geothermal" in pupils and "Answer key" not in pupils
    assert "Answer key" in key and "ways that cover" in key and "The rules" not in key


def test_long_rules_and_many_puzzles_lose_no_page():
    sheet = cgt.worksheet("grundys-game", puzzles=13, rules="A rule.\n\n" * 200, title="W" * 100)
    assert pages_of(sheet.pdf("Letter")) == sheet.html.count("<section")


@pytest.mark.parametrize("title", ["将棋", "שלום"])
def test_letters_that_would_print_wrongly_are_refused(title, tmp_path):
    sheet = cgt.worksheet("rook", puzzles=0, title=title)
    with pytest.raises(cgt.InputError, match="Save the sheet as"):
        sheet.save(tmp_path / "a.html", key=tmp_path / "b.pdf")
    assert not list(tmp_path.iterdir())


def test_the_command_writes_the_key_apart(cli, tmp_path):
    out, key = tmp_path / "sheet.html", tmp_path / "key.pdf"
    words = "worksheet wythoff --misere --difficulty hard --no-help-marks --puzzles 2 --move"
    assert "answer key to" in cli(words, "down 1", "--out", out, "--key", key).out
    sheet = cgt.worksheet(
        "queen", misere=True, difficulty="hard", help_marks=False, puzzles=2, moves=["E7"]
    )
    assert out.read_text("utf-8") == sheet.without_key.html and key.read_bytes() == sheet.key.pdf()
    assert "Answer key" not in sheet.without_key.html and "The rules" not in sheet.key.html


def test_the_command_refuses_before_it_writes(cli, tmp_path):
    out = tmp_path / "sheet.pdf"
    assert "one file" in cli("worksheet rook --out", out, "--key", out).err
    assert "must end in" in cli("worksheet rook --out", out, "--key", tmp_path / "key").err
    assert "A4 or Letter" in cli("worksheet rook --paper A3 --out", out).err
    assert "either colour" in cli("worksheet fifteens --to-move second --out", out).err
    assert not list(tmp_path.iterdir())
