"""Changing thoughts, and taking changes back."""
