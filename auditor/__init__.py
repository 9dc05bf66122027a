"""An independent audit tool for provably fair casinos. These names are the whole public API.

They are imported on first use, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from auditor.version import VERSION as __version__

if TYPE_CHECKING:
    from auditor.errors import AuditorError, InputError, SourceError
    from auditor.jobs.auditor import Auditor
    from auditor.jobs.betting import bet
    from auditor.jobs.checking import check
    from auditor.jobs.history import history
    from auditor.jobs.lookup import look_up
    from auditor.jobs.result import RunResult
    from auditor.records import Claim, Finding, Report

__all__ = [
    "Auditor",
    "AuditorError",
    "Claim",
    "Finding",
    "InputError",
    "Report",
    "RunResult",
    "SourceError",
    "__version__",
    "bet",
    "check",
    "history",
    "look_up",
]

_MODULES = {
    "errors": ("AuditorError", "InputError", "SourceError"),
    "jobs.auditor": ("Auditor",),
    "jobs.betting": ("bet",),
    "jobs.checking": ("check",),
    "jobs.history": ("history",),
    "jobs.lookup": ("look_up",),
    "jobs.result": ("RunResult",),
    "records": ("Claim", "Finding", "Report"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"auditor.{module}"), name)
        raise AttributeError(f"module 'auditor' has no attribute {name!r}")
