"""Reading a message with one request to a hosted model."""
