"""What dreams ask of a language model."""
