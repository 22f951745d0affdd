"""What the fork server imports while Snakemake starts. Nothing here may start OpenMP or CUDA."""

import gc
from importlib import import_module

MODULES = (
    "pandas",
    "pyarrow.parquet",
    "snakemake.iocontainers",
    "suture.workflow.forking.worker",
    "suture.core.progress",
    "suture.ontology.reading",
    "suture.selection.results",
)

# Importing makes many objects and no garbage.
gc.disable()
for name in MODULES:
    import_module(name)
gc.freeze()
gc.enable()
