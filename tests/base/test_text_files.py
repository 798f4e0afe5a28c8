"""Bytes become the text that was saved, and a table is found among its titles."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cgt import FileError
from cgt.base.files import decode
from cgt.base.tables import find_table, split_rows

SHORT = ["", "a", "é,b\n", "Ñ,Ö\nÄ,Ü\n", "½ ¼ €\n", "+—+\xa0+\n", "Côte d’Ivoire,Mali\n", "0 1\n"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_short_files_in_each_encoding(encoding):
    for text in SHORT:
        assert decode(text.replace("\n", "\r\n").encode(encoding), "file") == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\ufeff")))
def test_unicode_is_never_read_as_something_else(text):
    for mark, encoding in (("", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")):
        assert decode(f"{mark}a{text}".encode(encoding), "file") == f"a{text}"


def test_one_accent_far_into_a_long_file():
    text = "Utah,Idaho\n" * 3000 + "Zoë,Utah\n" + "Utah,Idaho\n" * 777
    assert decode(text.encode("cp1252"), "file") == decode(text.encode(), "file") == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\r", b"ab\0c", b"\x81\x41\x81\x42"])
def test_other_bytes_are_refused(data):
    with pytest.raises(FileError, match="not a text file"):
        decode(data, "file")


def test_built_in_data_needs_no_decoder():
    code = "import cgt, sys; cgt.board('us-west'); cgt.Submarines(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "cgt.boards" in loaded and "charset_normalizer" not in loaded


def test_the_parts_of_a_table():
    rows = split_rows("Class 3\n\nx;y\n1;2\n;\nx;y\n3;4\nTotal;6\n")
    titles, header, body = find_table(
        rows, lambda i: "x" in rows[i].cells, is_footer=lambda row: "Total" in row.cells
    )
    assert (titles[0].cells, header.line, [row.line for row in body]) == (["Class 3"], 3, [4, 7])
