"""Recordings for tests, in the form of Telegram's voice notes."""

import io
import subprocess

import av
import numpy as np

from tests.support.needs import require
from third_brain.models.speech.sound import RATE, decode


def spoken(text):
    """Samples of a synthetic voice saying the text."""
    voice = [require("espeak-ng"), "--stdout", "-v", "en-us", "-s", "145"]
    return decode(subprocess.run(voice, input=text.encode(), capture_output=True, check=True).stdout, "audio/wav")


def silence(seconds=3):
    return np.zeros(seconds * RATE, np.float32)


def noise(seconds=3):
    return np.random.default_rng(1).normal(0, 0.15, seconds * RATE).astype(np.float32)


def encoded(samples, container="ogg", codec="libopus"):
    file = io.BytesIO()
    frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
    frame.sample_rate = RATE
    with av.open(file, "w", format=container) as output:
        stream = output.add_stream(codec, rate=RATE, layout="mono")
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()
