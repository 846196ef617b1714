"""One file a format. Each has `read(entry, context)`, which yields a Record or a Skip for everything it meets."""
