"""Measuring Third Brain: `python -m benchmarks --help`.

Each part has a `run` that returns a dict of figures, and whose docstring states its method.
"""
