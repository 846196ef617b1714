"""Messages that are more than typed text: voice, files, forwards, links and edits."""
