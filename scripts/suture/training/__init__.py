"""Rebuilds the shipped scorer from open ontologies."""
