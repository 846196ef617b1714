"""Deciding whether a message is concrete enough to be useful."""

from third_brain.thought import Status

CONFIDENT = 60


def status_for(confidence: int) -> str:
    return (Status.NEW if confidence >= CONFIDENT else Status.REVIEW).value
