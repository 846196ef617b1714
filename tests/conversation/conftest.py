from tests.support.talking import talk  # noqa: F401  (fixture)
