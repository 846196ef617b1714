"""Typed calls to the functions in sql/functions, and the connections that carry them."""
