"""Mapping files, curators' decisions and changes between alignments."""
