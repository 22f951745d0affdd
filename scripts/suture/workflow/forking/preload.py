"""What the fork server imports while Snakemake starts. Nothing here may start OpenMP or CUDA."""

import gc
import sys
from importlib import import_module

MODULES = (
    "suture.workflow.forking.worker",
    "suture.ontology.cache",
    "suture.ontology.syntax.obo",
    "suture.ontology.syntax.rdf",
    "suture.ontology.syntax.xml",
    "suture.methods.ensemble.matcher",
    "suture.selection.results",
    "suture.mappings.bridge",
    "suture.review.page.render",
    "pyarrow.pandas_compat",
    "pyarrow.parquet",
)
# scipy and xgboost import these, and no job uses them.
LAZY_PACKAGES = ("numpy.f2py", "xgboost.sklearn")

# Importing makes many objects and no garbage.
gc.disable()
sys.set_lazy_imports_filter(lambda importer, *_: (importer or "").startswith(LAZY_PACKAGES))
sys.set_lazy_imports("all")
import_module("xgboost")
sys.set_lazy_imports("normal")
sys.set_lazy_imports_filter(None)
for name in MODULES:
    import_module(name)
gc.freeze()
gc.enable()
