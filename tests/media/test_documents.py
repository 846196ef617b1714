import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.documents import pdf, word
from third_brain import documents
from third_brain.conversation.media import contents
from third_brain.conversation.message import Message
from third_brain.documents import parser, read_document
from third_brain.errors import InvalidInput
from third_brain.store import media


def test_each_format_gives_its_text():
    assert read_document(pdf("Page one", "Page two"), "a.PDF").text == "Page one\n\nPage two"
    assert read_document(word("Prices", "Tofu", "2.40"), "a.docx").text == "Prices\n\nTofu | 2.40"
    assert read_document("\ufeff# Café\x00".encode(), "a.md").text == "# Café"
    assert read_document(pdf(""), "scan.pdf").text == ""


@pytest.mark.parametrize(
    ("data", "name", "reason"),
    [
        (b"%PDF-1.7 cut short", "a.pdf", "damaged"),
        (pdf("Secret", password="x"), "a.pdf", "locked"),
        (b"not a zip", "a.docx", "damaged"),
        (b"\x89PNG\r\n\x1a\n" + bytes(99), "a.txt", "UTF-8"),
        (b"", "a.exe", "only PDF"),
    ],
    ids=["damaged pdf", "locked pdf", "damaged docx", "not text", "unknown"],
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


def test_a_file_that_takes_too_long_is_kept_and_the_chat_goes_on(brain, monkeypatch):
    monkeypatch.setattr(contents, "SECONDS_IN_A_CHAT", 0)
    file = media.put(brain.core.database, pdf("Page one"), "a.pdf", "application/pdf")
    reply = brain.conversation.send(Message(files=(file,)), "test")
    assert "a.pdf: it takes too long" in reply.text and media.files_of(reply.thoughts[0]) == [file]


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")) | st.text("ab ~{}+-\x1b$B("))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert read_document(text.encode(), "a.txt").text == text.strip()


@given(st.integers(0, 600), st.binary(max_size=20))
def test_a_damaged_pdf_gives_text_or_a_refusal(place, damage):
    whole, limits = pdf("Page one"), {"pages": 9, "characters": 999}
    found = parser.parse(".pdf", whole[:place] + damage + whole[place + 10 :], limits)
    assert list(found) in ([], ["text"], ["text", "scanned"])
