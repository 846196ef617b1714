"""Every error the product raises on purpose. Each message is one line that names cause and cure."""


class ThirdBrainError(Exception):
    """The root of them all."""


class SettingsError(ThirdBrainError):
    """config.json or the secrets are wrong, half given or at odds with the brain."""


class InvalidInput(ThirdBrainError, ValueError):
    """A value, file or message that cannot be used."""


class UnknownThought(ThirdBrainError, LookupError):
    def __init__(self, seq_id: int) -> None:
        super().__init__(f"There is no thought #{seq_id}.")
        self.seq_id = seq_id


class StoreError(ThirdBrainError):
    """The database refused a call."""


class DatabaseUnavailable(StoreError):
    """The database cannot be reached. Trying again later may work."""


class SchemaError(StoreError):
    """The database's tables or functions are missing, or belong to another version."""


class Conflict(StoreError):
    """Someone else changed the same thing first. Nothing was written: read again and retry."""


class LeaseLost(StoreError):
    """Another worker has taken over this job. Nothing was written."""


class ModelUnavailable(ThirdBrainError):
    """A model is down, blocked, slow, out of quota, or answered with nonsense."""
