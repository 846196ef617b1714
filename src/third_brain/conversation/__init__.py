"""A message's way: inbox, reading, and the reply."""
