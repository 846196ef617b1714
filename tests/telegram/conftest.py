from tests.support.bots import served, start_bot  # noqa: F401  (fixtures)
