"""The ontology tables, their readers and enrichment."""
