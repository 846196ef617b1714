from tests.support.hosted import ollama  # noqa: F401  (fixture)
