"""Regenerates the tables and figures of Kolyvakis et al. 2018."""
