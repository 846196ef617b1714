"""Whisper on this machine."""

import re
import threading

import psutil
from faster_whisper import BatchedInferencePipeline, WhisperModel

from third_brain.language import capitals
from third_brain.models.speech.conversion import converted
from third_brain.models.speech.sound import Samples

_NAME_CUES = capitals.Cue.INSIDE | capitals.Cue.INTRODUCED | capitals.Cue.DESCRIBED
_LOOP = re.compile(r"(\D{1,100}?)\1{4,}")
_LONGEST_HINT = 150  # characters; the hint shares Whisper's 448 tokens with the transcript
_MOST_THREADS = 4
_REPETITIVE = 2.4  # Whisper's own threshold, as a compression ratio
_SHORTEST_REMAINDER = 40


class Whisper:
    def __init__(self, name: str) -> None:
        self._name = name
        self._lock = threading.Lock()  # one recording already keeps the cores busy
        self._model: WhisperModel | None = None

    def transcribe(self, samples: Samples, hints: str) -> str:
        with self._lock:
            if self._model is None:
                threads = min(psutil.cpu_count() or 1, _MOST_THREADS)
                self._model = WhisperModel(str(converted(self._name)), "cpu", compute_type="int8", cpu_threads=threads)
            # This pipeline cuts at pauses, so no word falls between two of Whisper's 30-second windows.
            segments, _ = BatchedInferencePipeline(self._model).transcribe(
                samples, hotwords=", ".join(names_in(hints))[:_LONGEST_HINT] or None, batch_size=2
            )
            text = "".join(without_loops(it.text) if it.compression_ratio > _REPETITIVE else it.text for it in segments)
        return text.strip() if re.search(r"\w", text) else ""


def without_loops(text: str) -> str:
    """Whisper repeats itself over noise. Whatever was really said around the loop is kept."""
    rest = _LOOP.sub(r"\1", text)
    return rest if len(rest) >= _SHORTEST_REMAINDER else ""


def names_in(facts: str) -> list[str]:
    """Whisper takes a few words as a guide to spelling, and would recite whole sentences."""
    lines = "\n".join(line for line in facts.splitlines() if not line.startswith("#"))
    return list(dict.fromkeys(capitals.names(lines, _NAME_CUES)))
