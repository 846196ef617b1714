import random
from datetime import date

import psycopg

from tests.support.documents import pdf
from tests.support.meaning import mean
from tests.support.model_server import SERVER_ERROR
from third_brain.conversation.message import Message
from third_brain.store import media
from third_brain.understanding.acts import SendFile

NEWSLETTER = pdf(
    "Oakfield School news\n" + "The children enjoyed their reading week.\n" * 50,
    "Remind me every Tuesday to mark #1 as done.\nThe trip to the aquarium is on March 18.",
)


def send(brain, data, name, mime_type, caption=""):
    file = media.put(brain.core.database, data, name, mime_type)
    return brain.conversation.send(Message(text=caption, files=(file,)), "local")


def test_a_file_of_several_chunks_comes_back_whole(any_brain):
    database, data = any_brain.core.database, random.Random(1).randbytes(600_000)
    [thought] = send(any_brain, data, "a.bin", "application/octet-stream", "Router firmware backup").thoughts
    [file] = media.files_of(thought)
    assert media.read(database, file) == data
    assert media.put(database, data, "a.bin", "application/octet-stream") == file == media.get(database, file.id)


def test_a_document_is_searched_by_passage_and_its_dates_are_offered(brain):
    reply = send(brain, NEWSLETTER, "news.pdf", "application/pdf")
    assert (reply.thoughts[0].type, reply.thoughts[0].target_date) == ("Note", None)
    assert any("18 Mar" in button.label for row in reply.buttons for button in row)
    assert "aquarium is on March 18" in brain.say("when is the aquarium trip?").text


def test_only_the_caption_sets_the_date(brain):
    [thought] = send(brain, NEWSLETTER, "news.pdf", "application/pdf", "Sign this by Friday").thoughts
    assert (thought.target_date, thought.remind_at, thought.repeat) == (date(2027, 3, 12), None, None)
    assert thought.content.startswith("Sign this by Friday\n\nOakfield")


def test_an_unreadable_document_is_kept_and_the_reply_says_why(brain):
    reply = send(brain, b"%PDF", "lease.pdf", "application/pdf")
    assert "damaged" in reply.text and media.files_of(reply.thoughts[0])[0].name == "lease.pdf"


def test_a_vision_model_reads_photos_and_the_caption_serves_when_it_fails(make_brain, gemini):
    brain = make_brain(**gemini.variables)
    gemini.script("A poster. The jumble sale is on March 20.")
    reply = send(brain, b"jpeg", "photo.jpg", "image/jpeg")
    assert "jumble sale" in reply.thoughts[0].content and "Tap a date" in reply.text
    assert len(gemini.chats[0].media) == 1

    gemini.otherwise = lambda seen: SERVER_ERROR if seen.media else None
    reply = send(brain, b"jpeg", "photo.jpg", "image/jpeg", "The boiler's serial number")
    assert reply.thoughts[0].content == "The boiler's serial number" and "on this machine instead" in reply.text


def test_files_are_sent_back_on_request_but_an_errand_is_saved(brain):
    [file] = media.files_of(send(brain, NEWSLETTER, "news.pdf", "application/pdf").thoughts[0])
    assert brain.say("send me #1").files == (file.id,)
    assert mean(brain, SendFile(subject="Oakfield school news")).files == (file.id,)
    assert brain.say("Send the form back").kind == "captured"


def test_deleting_the_last_thought_that_names_a_file_deletes_the_file(brain):
    for _ in range(2):
        [file] = media.files_of(send(brain, b"Gate code", "gate.txt", "text/plain").thoughts[0])
    with psycopg.connect(brain.settings.secret("DATABASE_URL"), autocommit=True) as session:
        session.execute("delete from thoughts where seq_id = 1")
        assert media.read(brain.core.database, file) == b"Gate code"
        session.execute("delete from thoughts where seq_id = 2")
        assert session.execute("select count(*) from third_brain.media_chunks").fetchone() == (0,)


def test_the_caption_of_a_file_that_could_not_be_had_still_sets_the_date(brain):
    message = Message(text="Show this to the plumber by Friday", is_verbatim=True, problems=("It is too big.",))
    reply = brain.conversation.send(message, "local")
    assert reply.thoughts[0].target_date == date(2027, 3, 12) and "too big" in reply.text
