from tests.support.hosted import keyed_brain, model, ollama  # noqa: F401  (fixtures)
