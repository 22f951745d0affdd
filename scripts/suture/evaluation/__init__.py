"""Scores against a reference alignment."""
