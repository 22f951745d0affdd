"""Aligns biomedical ontologies. Start with `help(suture.match)`."""

__lazy_modules__ = [
    "suture.api.auditing",
    "suture.api.matching",
    "suture.api.terms",
    "suture.core.errors",
    "suture.core.folder",
]

import sys

__version__ = "0.2.0"

# Training imports this package on older Pythons too, which cannot read the interface.
if sys.version_info >= (3, 15):
    from suture.api.auditing import AuditResult, audit
    from suture.api.matching import Result, match
    from suture.api.terms import TermsResult, map_terms
    from suture.core.errors import ConfigError, SutureError
    from suture.core.folder import Refusal

    __all__ = [
        "AuditResult",
        "ConfigError",
        "Refusal",
        "Result",
        "SutureError",
        "TermsResult",
        "audit",
        "map_terms",
        "match",
    ]
