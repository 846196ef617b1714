from tests.support.hosted import keyed_brain  # noqa: F401  (fixture)
from tests.support.talking import talk  # noqa: F401  (fixture)
