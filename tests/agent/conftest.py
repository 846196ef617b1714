from tests.support.hosted import keyed_brain, model  # noqa: F401  (fixtures)
