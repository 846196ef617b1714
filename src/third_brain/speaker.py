"""Who spoke, where several people share a brain."""

from dataclasses import dataclass

FIRST = "first"


@dataclass(frozen=True)
class Speaker:
    """A person is known by the actor that the history records: their chat, such as "telegram:42".

    Every actor that is none of `others` is the first allowed user: their own chat, the terminal, the dashboard and MCP.
    """

    name: str = FIRST
    others: tuple[str, ...] = ()  # the chats of the allowed users after the first

    @classmethod
    def of(cls, actor: str, others: tuple[str, ...]) -> "Speaker":
        return cls(actor if actor in others else FIRST, others)
