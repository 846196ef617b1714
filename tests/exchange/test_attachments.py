"""Files that come with Keep's notes and Telegram's messages, and pictures imported by themselves."""

import json

import pytest

from tests.exchange.helpers import Read, contents, counts, in_order, zipped
from tests.support.documents import pdf
from third_brain import documents
from third_brain.exchange.importing import importer
from third_brain.store import media, unread

JPEG = b"\xff\xd8\xff"


@pytest.fixture(autouse=True)
def pictures_show_their_bytes(monkeypatch):
    monkeypatch.setattr(documents, "read_picture", lambda data, name: data.removeprefix(JPEG).decode())


def chat(*messages):
    sent = {"type": "message", "date": "", "date_unixtime": "1700000000"}
    return {"type": "saved_messages", "id": 1, "messages": [sent | {"id": n} | it for n, it in enumerate(messages)]}


def kept(brain):
    return [[media.read(brain.core.database, file) for file in media.files_of(it)] for it in in_order(brain)]


def test_telegrams_files_are_kept_and_read_and_outlast_an_export_without_them(brain, put):
    export = chat(
        {"text": "the lease", "file": "files/a.pdf"}, {"photo": "photos/b.jpg"}, {"text": "hi", "file": "(no)"}
    )
    put("t/files/a.pdf", pdf("Rent is 900")), put("t/photos/b.jpg", JPEG + b"Permit 77")
    summary = brain.exchange.import_paths([put("t/result.json", export)])
    assert summary.report() == ["Left out 1 attachment: not in the export, or over 100 MB."]
    assert contents(brain) == ["the lease\n\nRent is 900", "b.jpg\n\nPermit 77", "hi"]
    assert counts(brain.exchange.import_paths([put("later/result.json", export)])) == (0, 0, 2, 1)
    assert [len(files) for files in kept(brain)] == [1, 1, 0]


def test_a_keep_note_gains_its_picture_from_a_zip_and_is_read_again_when_edited(brain, put):
    note = {
        "createdTimestampUsec": 1_700_000_000_123_000,
        "textContent": "Car",
        "attachments": [{"filePath": "p.jpeg"}],
    }

    def takeout(**changes):
        return put("takeout.zip", zipped({"Keep/Car.json": json.dumps(note | changes), "Keep/p.jpg": JPEG + b"Tyres"}))

    brain.exchange.import_paths([put("Car.json", note)])
    assert counts(brain.exchange.import_paths([takeout()])) == (0, 1, 0, 0)
    assert counts(brain.exchange.import_paths([takeout()])) == (0, 0, 1, 0)
    brain.exchange.import_paths([takeout(textContent="Van")])
    assert contents(brain) == ["Van\n\nTyres"] and kept(brain) == [[JPEG + b"Tyres"]]


def test_an_export_names_no_file_outside_its_folder(put):
    outside = put("private.txt", "mine")
    put("t/.hidden", "mine"), (outside.parent / "t/link.txt").symlink_to(outside)
    names = ["../private.txt", str(outside), "link.txt", ".hidden", "", "a\0b", "x" * 5000, 7]
    found = Read(put("t/result.json", chat(*({"text": "see", "file": name} for name in names))))
    assert [(it.attachments, it.missing_attachments) for it in found.records] == [((), 1)] * len(names)


def test_a_named_picture_is_a_thought_and_what_is_left_unread_is_said(brain, put, monkeypatch):
    brain.exchange.import_paths([put("scan.jpg", JPEG + b"Gas bill")])
    monkeypatch.setattr(importer, "SECONDS_FOR_PICTURES", 0)
    [remark] = brain.exchange.import_paths([put("scan.jpg", JPEG + b"Water bill")]).remarks
    assert "1 thought are still to be read" in remark and unread.numbers(brain.core.database) == [2]
    assert contents(brain) == ["scan.jpg\n\nGas bill", "scan.jpg"]
