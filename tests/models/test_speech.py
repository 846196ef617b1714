import pytest

from tests.support.model_server import QUOTA
from tests.support.recordings import encoded, noise, silence, spoken
from third_brain.errors import InvalidInput, ModelUnavailable
from third_brain.models.speech import sound
from third_brain.models.speech.conversion import converted
from third_brain.models.speech.whisper import names_in, without_loops


@pytest.fixture(scope="module")
def speech():
    return spoken("Remember to buy fresh bread and call the doctor tomorrow morning")


def test_gemini_gets_the_voice_note_and_the_facts(keyed_brain, gemini, speech):
    note = encoded(speech)
    transcript = keyed_brain.core.models.transcribe(note, "application/octet-stream", "- My sister is Siobhán")
    assert (transcript.text, transcript.caveat) == (gemini.transcript, None)
    assert gemini.chats[0].media == [("audio/ogg", note)]
    assert gemini.chats[0].instructions.startswith("- My sister is Siobhán")


def test_other_formats_reach_gemini_as_mp3_of_the_same_length(keyed_brain, gemini, speech):
    keyed_brain.core.models.transcribe(encoded(speech, "mp4", "aac"), "video/mp4")
    [(mime_type, sent)] = gemini.chats[0].media
    assert mime_type == "audio/mp3"
    assert len(sound.decode(sent, mime_type)) == pytest.approx(len(speech), rel=0.05)


def test_whisper_takes_over_and_says_so(keyed_brain, gemini, speech):
    gemini.script(QUOTA)
    transcript = keyed_brain.core.models.transcribe(encoded(speech), "audio/ogg")
    assert "fresh bread" in transcript.text.lower() and "on this machine" in transcript.caveat


def test_local_transcription_sends_nothing(make_brain, gemini, speech):
    models = make_brain({"transcription": "local"}, **gemini.variables).core.models
    assert "call the doctor" in models.transcribe(encoded(speech), "audio/ogg").text.lower()
    assert not gemini.requests


@pytest.mark.parametrize("make", [silence, noise])
def test_silence_and_noise_give_no_text_and_cost_nothing(keyed_brain, gemini, make):
    assert keyed_brain.core.models.transcribe(encoded(make()), "audio/ogg").text == ""
    assert not gemini.requests


@pytest.mark.parametrize("data", [b"", b"OggS" + bytes(200), b"plain words", b"\x89PNG\r\n\x1a\n" + bytes(50)])
def test_what_is_not_sound_is_refused(data):
    with pytest.raises(InvalidInput, match="no sound"):
        sound.decode(data, "audio/ogg")


def test_a_playlist_cannot_make_it_read_another_file(tmp_path, monkeypatch):
    (tmp_path / "private.ogg").write_bytes(encoded(noise(1)))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InvalidInput):
        sound.decode(b"ffconcat version 1.0\nfile private.ogg\n", "audio/ogg")


def test_a_recording_past_the_limit_is_refused():
    with pytest.raises(InvalidInput, match="longer than 30 minutes"):
        sound.decode(encoded(silence(30 * 60 + 2), "flac", "flac"), "audio/flac")


def test_a_folder_that_holds_no_model_is_named(tmp_path):
    with pytest.raises(ModelUnavailable, match="not a Whisper model"):
        converted(str(tmp_path))


def test_whisper_is_given_names_not_sentences():
    facts = "# About Me\n- My sister is Siobhán.\n- Tariq is my manager on FP7.\n- The shed is locked."
    assert names_in(facts) == ["Siobhán", "Tariq", "FP7"]


def test_a_loop_over_noise_goes_and_the_speech_around_it_stays():
    said = " Ring the plumber about the leak under the sink."
    assert without_loops(" Thank you." * 30) == ""
    assert without_loops(said + " Thank you." * 30) == said + " Thank you."
