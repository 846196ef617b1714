"""What one thought says: its sentences, its decisions and the names in it."""
