"""The third-brain command."""
