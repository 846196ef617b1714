"""How much an assistant may change. It reads text that others wrote, which may try to give it orders."""

from enum import Enum

from third_brain.errors import InvalidInput


class Access(Enum):
    READ = "read"
    WRITE = "write"  # saves thoughts, and changes labels and dates
    REWORD = "reword"  # also replaces a thought's words

    @classmethod
    def chosen(cls, *, is_http: bool, read_only: bool | None, allow_rewording: bool) -> "Access":
        """Over HTTP nobody may be there to approve a call, so it only reads unless told otherwise."""
        if read_only and allow_rewording:
            raise InvalidInput("--read-only and --allow-rewording contradict each other. Leave one out.")
        if allow_rewording:
            return cls.REWORD
        return cls.READ if (is_http if read_only is None else read_only) else cls.WRITE
