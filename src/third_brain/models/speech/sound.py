"""Decoding a recording, and encoding it again for a hosted model."""

import io
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeAlias

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from third_brain.errors import InvalidInput
from third_brain.models.provider import Media
from third_brain.models.speech.transcript import LONGEST_MINUTES

Samples: TypeAlias = NDArray[np.float32]

RATE = 16_000
# FFmpeg also opens playlists, which would make it read the files and addresses that they name.
_RECORDINGS_ONLY = {"format_whitelist": "ogg,mp3,wav,flac,aac,mov,matroska,amr,aiff,caf,asf,avi"}
_TOO_LONG = f"That recording is longer than {LONGEST_MINUTES} minutes. Send it in parts."


def decode(data: bytes, mime_type: str) -> Samples:
    """Mono samples at RATE. The format is told from the content."""
    try:
        with av.open(io.BytesIO(data), "r", options=_RECORDINGS_ONLY, metadata_errors="ignore") as container:
            if (container.duration or 0) / av.time_base > LONGEST_MINUTES * 60:
                raise InvalidInput(_TOO_LONG)
            return np.concatenate(list(_pieces(container)))
    except InvalidInput:
        raise
    except (av.FFmpegError, OSError, IndexError, ValueError):
        raise InvalidInput(
            f"That file ({mime_type}) has no sound that I can read. Send Ogg, MP3, M4A or WAV."
        ) from None


def as_mp3(samples: Samples) -> Media:
    """Small, without any video, and of a type that Gemini documents."""
    encoded = io.BytesIO()
    frame = av.AudioFrame.from_ndarray(samples[None], format="fltp", layout="mono")
    frame.sample_rate = RATE
    with av.open(encoded, "w", format="mp3") as container:
        stream = container.add_stream("mp3", rate=RATE, layout="mono", bit_rate=48_000)
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return Media(encoded.getvalue(), "audio/mp3")


def _pieces(container: InputContainer) -> Iterator[Samples]:
    resampler = av.AudioResampler("fltp", "mono", RATE)
    length = 0
    for frame in _frames(container):
        for piece in resampler.resample(frame):
            length += piece.samples
            if length > LONGEST_MINUTES * 60 * RATE:  # a header may be missing, or wrong
                raise InvalidInput(_TOO_LONG)
            yield piece.to_ndarray()[0]


def _frames(container: InputContainer) -> Iterator[av.AudioFrame | None]:
    for packet in container.demux(container.streams.audio[0]):
        with suppress(av.InvalidDataError):  # one damaged packet should not cost the rest
            yield from packet.decode()
    yield None  # flushes the resampler
