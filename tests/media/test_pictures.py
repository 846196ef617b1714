"""Photos and scans, read with no keys."""

import subprocess
import sys
from io import BytesIO
from unittest.mock import Mock

import pytest
from PIL import Image

from tests.media.test_files import send
from tests.routines.helpers import QUIET, stored, tick
from tests.support.documents import picture
from third_brain import documents
from third_brain.capture.draft import Draft
from third_brain.conversation.media import contents
from third_brain.conversation.message import Forward, Message
from third_brain.editing import clearance
from third_brain.errors import InvalidInput
from third_brain.store import media, unread
from third_brain.understanding.trained.reader import TrainedReader


def test_a_photo_is_found_by_its_words_and_opencv_stays_out_of_this_process(brain):
    tilted = BytesIO()
    Image.open(BytesIO(picture("\nParking permit\nPermit number\tZK-48213"))).rotate(6).save(tilted, "JPEG")
    reply = send(brain, tilted.getvalue(), "photo.jpg", "image/jpeg")
    assert reply.thoughts[0].status == "New" and "Permit number ZK-48213" in reply.thoughts[0].content
    assert "ZK-48213" in brain.say("what is my permit number?").text
    assert not {"cv2", "rapidocr", "pypdfium2"} & sys.modules.keys()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_opencv_needs_no_display_libraries():
    program = "import cv2; print(open('/proc/self/maps').read())"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert "cv2" in loaded and not [name for name in ("libGL", "libX11", "libxcb", "libQt") if name in loaded]


def test_a_scan_is_saved_at_once_and_read_later_up_to_the_page_limit(make_brain, clock, monkeypatch):
    monkeypatch.setattr(documents, "MOST_SCANNED_PAGES", 1)
    brain = make_brain(QUIET)
    reply = send(brain, picture("Boiler warranty", "Small print", format="PDF"), "scan.pdf", "application/pdf")
    assert "in the background" in reply.text and reply.thoughts[0].status == "New"
    [told] = tick(brain, clock.now)
    assert "#1 is read: 2 words" in told and "Only the first 1 scanned pages" in told
    [found] = brain.search("warranty")
    assert (found.content, found.title) == ("scan.pdf\n\nBoiler warranty", "scan.pdf")
    assert tick(brain, clock.now) == []


def test_a_photo_that_is_too_slow_waits_and_a_reader_that_keeps_dying_is_given_up(make_brain, clock, monkeypatch):
    def die(*_):
        raise ChildProcessError("It was killed")

    monkeypatch.setattr(contents, "SECONDS_IN_A_CHAT", 0)
    brain = make_brain(QUIET)
    assert "in the background" in send(brain, picture("Gate"), "photo.jpg", "image/jpeg").text
    monkeypatch.setattr(documents, "read_picture", die)
    first, second, [last] = (tick(brain, clock.now) for _ in range(3))
    assert first == second == [] and "It was killed" in last
    assert unread.numbers(brain.core.database) == [] and stored(brain, 1).details["files"]


def test_damaged_and_huge_pictures_are_refused(monkeypatch):
    with pytest.raises(InvalidInput, match="damaged"):
        documents.read_picture(picture("Gate")[:900], "a.jpg")
    monkeypatch.setattr(documents, "MOST_PIXELS", 1000)
    with pytest.raises(InvalidInput, match="megapixels"):
        documents.read_picture(picture("Gate"), "a.jpg")


def test_pages_that_are_read_later_end_a_clearance(make_brain, clock, monkeypatch):
    monkeypatch.setattr(documents, "read_scan", lambda *_: "My diagnosis #work")
    brain = make_brain(QUIET)
    send(brain, picture("Page", format="PDF"), "scan.pdf", "application/pdf")
    assert brain.update(1, domain="Work").is_cleared_for_work
    tick(brain, clock.now)
    assert "diagnosis" in stored(brain, 1).content and stored(brain, 1).is_held_back


@pytest.mark.parametrize(("chat", "advice"), [("local", "Edit the thought"), ("telegram:1", "Edit the message")])
def test_only_telegram_is_told_to_edit_the_message(chat, advice, monkeypatch):
    monkeypatch.setattr(contents, "_read_picture", lambda *_: "")
    turn = Mock(text="", caveats=[], details={}, **{"entry.chat": chat, "core.models.language": None})
    contents.read_files(turn, [Mock(mime_type="image/jpeg")])
    assert turn.caveats[0].startswith(advice)


@pytest.mark.parametrize("caption", ["Work: the contract", "The contract #work"])
def test_only_the_owners_own_caption_chooses_work(make_brain, clock, monkeypatch, caption):
    monkeypatch.setattr(TrainedReader, "label", lambda _, text, now: Draft(text=text))
    monkeypatch.setattr(documents, "read_scan", lambda *_: "Terms")
    brain = make_brain(QUIET)
    file = media.put(brain.core.database, picture("Page", format="PDF"), "scan.pdf", "application/pdf")
    for forward in (None, Forward(sender="Ann", written_at=clock.now)):
        brain.conversation.send(Message(text=caption, files=(file,), forward=forward), "local")
    tick(brain, clock.now)
    own, forwarded = stored(brain, 1), stored(brain, 2)
    assert "Terms" in own.content and own.is_cleared_for_work and not forwarded.is_cleared_for_work
    for words, stays in (("Work: the deal", True), ("The deal", False)):
        assert clearance.after_change(own, {"content": words, "caption": words}) == stays
