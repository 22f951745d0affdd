"""From names to candidates, evidence, scores, selection and repair."""
