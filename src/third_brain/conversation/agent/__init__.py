"""Answering with a hosted model that calls tools."""
