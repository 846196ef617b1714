from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.documents import pdf, word
from third_brain import documents
from third_brain.documents import read_document
from third_brain.errors import InvalidInput


def test_each_format_gives_its_text():
    assert read_document(pdf("Page one", "Page two"), "a.PDF") == "Page one\n\nPage two"
    assert read_document(word("Prices", "Tofu", "2.40"), "a.docx") == "Prices\n\nTofu | 2.40"
    assert read_document("\ufeff# Café\x00".encode(), "a.md") == "# Café"
    assert read_document(pdf(""), "scan.pdf") == ""


@pytest.mark.parametrize(
    ("data", "name", "reason"),
    [
        (b"%PDF-1.7 cut short", "a.pdf", "damaged"),
        (pdf("Secret", password="x"), "a.pdf", "locked"),
        (b"not a zip", "a.docx", "damaged"),
        ("Café".encode("latin-1"), "a.txt", "UTF-8"),
        (b"", "a.exe", "only PDF"),
    ],
    ids=["damaged pdf", "locked pdf", "damaged docx", "not utf-8", "unknown"],
)
def test_what_cannot_be_read_is_refused_with_the_reason(data, name, reason):
    with pytest.raises(InvalidInput, match=reason):
        read_document(data, name)


@pytest.mark.parametrize(
    ("limit", "value", "name", "reason"),
    [
        ("MOST_PAGES", 1, "a.pdf", "pages"),
        ("LONGEST_TEXT", 9, "a.pdf", "characters"),
        ("LARGEST_DOCUMENT", 10**5, "a.docx", "unpacked"),
    ],
)
def test_limits(monkeypatch, limit, value, name, reason):
    monkeypatch.setattr(documents, limit, value)
    with pytest.raises(InvalidInput, match=reason):
        read_document(pdf("Page one", "Page two") if name == "a.pdf" else word("a" * 10**5, "b"), name)


@given(st.integers(0, 600), st.binary(max_size=20))
def test_a_damaged_pdf_gives_text_or_a_refusal(place, damage):
    whole = pdf("Page one")
    with suppress(InvalidInput):
        assert isinstance(read_document(whole[:place] + damage + whole[place + 10 :], "a.pdf"), str)
