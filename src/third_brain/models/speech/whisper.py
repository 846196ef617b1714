"""Whisper on this machine."""

import re
import threading

import psutil
from faster_whisper import WhisperModel

from third_brain.models.speech.conversion import converted
from third_brain.models.speech.sound import Samples

_NAME = re.compile(r"(?<=[\w,:] )[A-ZÀ-Þ][\w'’-]+|(?<=^- )[A-ZÀ-Þ][\w-]+(?= is\b|['’]s\b)", re.MULTILINE)
_MOST_NAMES = 30
_MOST_THREADS = 4
_REPETITIVE = 2.4  # Whisper's own threshold, as a compression ratio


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
            segments, _ = self._model.transcribe(
                samples,
                vad_filter=True,
                hotwords=", ".join(names_in(hints)) or None,
                condition_on_previous_text=False,  # or one misheard stretch repeats to the end
                temperature=(0.0, 0.4),
            )
            text = "".join(segment.text for segment in segments if segment.compression_ratio <= _REPETITIVE).strip()
        return text if re.search(r"\w", text) else ""


def names_in(facts: str) -> list[str]:
    """Whisper takes a few words as a guide to spelling, and would recite whole sentences."""
    lines = "\n".join(line for line in facts.splitlines() if not line.startswith("#"))
    return list(dict.fromkeys(_NAME.findall(lines)))[:_MOST_NAMES]
