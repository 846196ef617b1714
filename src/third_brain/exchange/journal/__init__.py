"""A code project's memory: the journal that Claude Code's hooks write, and what they read back."""
