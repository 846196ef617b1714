"""Turning words into a saved thought."""
