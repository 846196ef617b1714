"""Answering with a hosted model that calls tools."""

from third_brain.conversation.answering import answer_locally
from third_brain.conversation.reading.reading import Reading
from third_brain.conversation.reply import Reply
from third_brain.conversation.turn import Turn


def answer(turn: Turn, reading: Reading) -> Reply:
    model = turn.core.models.language
    if model is None or reading.caveat:  # the model has just failed, and the owner has waited once already
        return answer_locally(turn)
    from third_brain.conversation.agent import errands, questions

    return errands.carry_out(turn, model, reading) if reading.edits else questions.answer(turn, model)
