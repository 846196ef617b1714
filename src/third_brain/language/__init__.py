"""What several packages need to know about written language. It imports nothing but the standard library."""
