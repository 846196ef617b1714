"""Third Brain: tell it a thought; it files it, finds it again, and brings it back when it is due."""

from third_brain.brain import Brain
from third_brain.conversation.reply import Reply
from third_brain.errors import ThirdBrainError
from third_brain.thought import Thought

__all__ = ["Brain", "Reply", "ThirdBrainError", "Thought"]
