"""How many cores, how much memory and how much time a job may ask for."""

# `--cores 8` on a smaller machine would start more work than it has cores for.
if workflow.local_exec and workflow.resource_settings.nodes is None:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workflow.global_resources["_cores"] = min(workflow.resource_settings.cores or usable, usable)


def memory(base_mb, per_input_mb):
    """Megabytes for a job: a base plus a multiple of its input's size, more on each retry."""
    return lambda wildcards, input, attempt: int((base_mb + per_input_mb * input.size_mb) * attempt)


def minutes(base, per_input_mb):
    """Minutes for a job: a base plus an allowance for its input's size, more on each retry."""
    return lambda wildcards, input, attempt: int((base + per_input_mb * input.size_mb) * attempt)
