"""Knowledge from outside the two ontologies: backgrounds, UMLS and lexicons."""
