"""What we write to a CSV file stays text in a spreadsheet, and pandas reads it."""

import codecs
from fractions import Fraction

import pandas
import pytest

import cgt
from cgt.base.spreadsheets import from_spreadsheet, spreadsheet_text

CONVERTED = ["1/2", "-3/4", "3-4", "007", "0.70", "1e5", "12:30", "50%", "$5", "(1)", "1, 2"]
CONVERTED += ["Mar-1", "May 5", "TRUE", "#N/A", "NA", "1" * 16, "=1+1", " @a", "+-1", "'1/2"]


@pytest.mark.parametrize("text", CONVERTED)
def test_what_a_spreadsheet_would_convert_is_marked(text):
    assert spreadsheet_text(text) == f"'{text}" and from_spreadsheet(f"'{text}") == text


@pytest.mark.parametrize("text", ["", "0", "-3", "*2", "1*", "{1|0}", "a1-b1", "May", "'s-Gravel"])
def test_other_text_is_left_alone(text):
    assert spreadsheet_text(text) == text == from_spreadsheet(text)


def test_the_names_in_a_sweep(tmp_path):
    names = ["Côte d'Ivoire", "e\x1b[31m", "n\x00l", "1/2", "a\rb", 'say "x", y', "NA"]
    cgt.sweep(cgt.impartial(lambda word: []), names, jobs=1).export(file := tmp_path / "t.csv")
    assert file.read_bytes().startswith(codecs.BOM_UTF8)
    read = list(pandas.read_csv(file).argument_1)
    assert read == [names[0], r"e\x1b[31m", r"n\x00l", "'1/2", r"a\rb", names[5], "'NA"]


def test_the_values_in_a_sweep_and_a_table(tmp_path):
    def game(n):
        return cgt.Domineering(1, 1) + cgt.value(str(Fraction(n, 2)))

    cgt.sweep(game, range(4), ask="value", jobs=1).export(tmp_path / "sweep.csv")
    cgt.table(game, 4).save(tmp_path / "table.csv")
    for name in ("sweep.csv", "table.csv"):
        cells = list(pandas.read_csv(tmp_path / name).value)
        assert cells == ["0", "'1/2", "1", "'3/2"]
        assert list(map(cgt.value, cells)) == [Fraction(n, 2) for n in range(4)]
