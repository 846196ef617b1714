"""The morning briefing and the weekly review."""
