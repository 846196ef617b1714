"""Gemini where it is set up and well, otherwise Whisper on this machine."""

from faster_whisper.vad import VadOptions, get_speech_timestamps
from pydantic import BaseModel

from third_brain.errors import ModelUnavailable
from third_brain.models.language import LARGEST_UPLOAD, LanguageModel, Media
from third_brain.models.prompts import render
from third_brain.models.speech import sound
from third_brain.models.speech.transcript import Transcript
from third_brain.models.speech.whisper import Whisper

_SHORT_NOTE = 20 * sound.RATE
_SHORTEST_WORD_MS = 100


class _Heard(BaseModel):
    transcript: str


class Transcriber:
    def __init__(self, hosted: LanguageModel | None, local_model: str) -> None:
        self._hosted = hosted
        self._whisper = Whisper(local_model)

    def transcribe(self, data: bytes, mime_type: str, hints: str) -> Transcript:
        samples = sound.decode(data, mime_type)
        # Both engines invent words for silence and noise, so neither gets to hear any.
        if not get_speech_timestamps(samples, VadOptions(min_speech_duration_ms=_SHORTEST_WORD_MS)):
            return Transcript("")
        caveat = None
        if self._hosted:
            try:
                return Transcript(_ask(self._hosted, data, mime_type, samples, hints))
            except ModelUnavailable as error:
                caveat = f"{error} I transcribed this on this machine instead."
        return Transcript(self._whisper.transcribe(samples, hints), caveat)


def _ask(hosted: LanguageModel, data: bytes, mime_type: str, samples: sound.Samples, hints: str) -> str:
    is_voice_note = data.startswith(b"OggS") and not mime_type.startswith("video/") and len(data) <= LARGEST_UPLOAD
    recording = Media(data, "audio/ogg") if is_voice_note else sound.as_mp3(samples)
    instructions = render(__package__, "transcribe.j2", facts=hints)
    heard = hosted.extract(_Heard, instructions, "", media=[recording], quickly=len(samples) <= _SHORT_NOTE)
    if not heard.transcript.strip():
        raise ModelUnavailable(f"{hosted.account.name} heard no words.")
    return heard.transcript.strip()
