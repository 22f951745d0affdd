"""Aligns biomedical ontologies."""

__version__ = "0.1.0"
