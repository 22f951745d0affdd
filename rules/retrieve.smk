"""Turns the files that the config names into local paths."""


def located(spec):
    """The path that a rule takes as input for a `file` of the config."""
    return str(Path(workflow.basedir, spec["from"])) if IS_EXAMPLE else spec["from"]
