import pytest

from tests.support.readings import act, by_message
from tests.support.recordings import encoded, noise, spoken
from third_brain.conversation.media.speech import spoken_message
from third_brain.store import media


@pytest.fixture(scope="module")
def recording():
    return encoded(spoken("Buy milk and bread on Friday."))


def test_a_voice_note_is_transcribed_here_shown_and_kept(served, telegram, recording):
    reply = telegram.say(voice=telegram.upload(recording, "voice/file_7.oga", mime_type="audio/ogg"))
    [thought] = served.thoughts()
    assert "friday" in thought.content.lower() and thought.content in reply["text"]
    assert media.read(served.core.database, media.files_of(thought)[0]) == recording


def test_a_transcript_is_routed_like_text(gemini, start_bot, telegram, recording):
    brain = start_bot(**gemini.variables)
    gemini.otherwise = by_message({"What did we decide about the cache?": act("ask"), "ok": act("chat")})
    gemini.transcript = "We decided to move the cache to Redis"
    telegram.say(audio=telegram.upload(recording, file_name="memo.opus"))
    gemini.transcript = "What did we decide about the cache?"
    assert "Redis" in telegram.say(video_note=telegram.upload(recording))["text"]
    gemini.transcript = "ok"
    telegram.answer_to(telegram.press, telegram.say(voice=telegram.upload(recording)), "Keep anyway")
    assert [(it.origin, media.files_of(it)[0].name) for it in brain.thoughts()] == [
        ("said", "voice.ogg"),
        ("said", "memo.opus"),
    ]


def test_noise_makes_no_thought(brain):
    reply = brain.conversation.send(spoken_message(brain.core.database, encoded(noise()), "a.ogg"), "local")
    assert reply.kind == "rejected" and "no speech" in reply.text and brain.thoughts() == []


def test_a_recording_that_cannot_be_decoded_is_kept_for_review(brain):
    reply = brain.conversation.send(spoken_message(brain.core.database, b"not sound", "a.ogg"), "local")
    assert reply.thoughts[0].status == "Review" and media.files_of(reply.thoughts[0])
