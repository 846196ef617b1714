"""Adding Third Brain to other assistants' settings, and taking it out again."""
