"""What was heard in a recording."""

from dataclasses import dataclass

LONGEST_MINUTES = 30


@dataclass(frozen=True)
class Transcript:
    text: str  # "" for silence or noise
    caveat: str | None = None  # for the owner, as when the hosted model was down
