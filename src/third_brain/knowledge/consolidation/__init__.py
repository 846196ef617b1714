"""Proposals to retire what is repeated, outdated or stale, and to keep what was said in passing."""
