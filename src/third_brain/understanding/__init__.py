"""A message in its situation becomes a plan."""
