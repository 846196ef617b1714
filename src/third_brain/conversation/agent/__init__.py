"""Answering with a hosted model that calls tools."""

from third_brain.conversation.answering import answer_locally
from third_brain.conversation.reply import Reply
from third_brain.conversation.turn import Turn


def answer(turn: Turn, reading: object = None) -> Reply:
    return answer_locally(turn)
