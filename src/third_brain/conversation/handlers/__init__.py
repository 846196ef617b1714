"""One handler for each act. A handler reads no natural language."""
