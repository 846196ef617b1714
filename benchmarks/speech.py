"""How well and how fast Whisper hears on this machine: python -m benchmarks.speech --data DIR"""

import argparse
import json
import re
import time
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from tests.support.recordings import encoded, noise, silence
from third_brain.config import Config
from third_brain.models.speech import sound
from third_brain.models.speech.transcriber import Transcriber

NOTE_SECONDS = 60


def run(data, model=None):
    """`data`/voice holds recordings and transcripts.jsonl. Only case and punctuation are forgiven."""
    folder = Path(data, "voice")
    rows = [json.loads(line) for line in (folder / "transcripts.jsonl").read_text().splitlines()]
    recordings = [(folder / row["file"]).read_bytes() for row in rows]
    transcriber = Transcriber(None, model or Config().speech_model)

    def hear(recording):
        return transcriber.transcribe(recording, "audio/ogg", "").text

    pairs = [(_words(row["text"]), _words(hear(it))) for row, it in zip(rows, recordings, strict=True)]
    errors = sum(Levenshtein.distance(*pair) for pair in pairs)
    speech = np.concatenate([sound.decode(recording, "audio/ogg") for recording in recordings])
    said = [word for reference, _ in pairs for word in reference]
    errors_when_joined = Levenshtein.distance(said, _words(hear(encoded(speech))))
    note = encoded(np.resize(speech, NOTE_SECONDS * sound.RATE))  # repeated until it is long enough
    started, cpu_started = time.perf_counter(), time.process_time()
    heard = hear(note)
    return {
        "words": len(said),
        "word_error_rate": round(errors / len(said), 3),
        "word_error_rate_as_one_note": round(errors_when_joined / len(said), 3),
        "seconds_for_60s_note": round(time.perf_counter() - started, 1),
        "cpu_seconds_for_60s_note": round(time.process_time() - cpu_started, 1),
        "words_heard_in_60s_note": len(_words(heard)),
        "words_heard_in_silence_and_noise": sum(len(_words(hear(encoded(make(10))))) for make in (silence, noise)),
    }


def _words(text):
    return re.findall(r"[\w']+", text.lower())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", required=True)
    parser.add_argument("--model")
    print(json.dumps(run(**vars(parser.parse_args())), indent=2))
