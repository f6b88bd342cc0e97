"""Feedback on a function that you wrote yourself.

Each check runs your function on small cases and judges what it does, never how it
is written. When a case fails, the report shows that case, and names the cause if the
evidence singles one out. A crash or an endless loop becomes a report too.

Your function is called many times, so whatever it prints is hidden during a check.
"""

from ._average import check_average
from ._cases import check
from ._fit import check_fit
from ._multiclass import check_multiclass_update
from ._predict import check_predict
from ._report import Report

__all__ = [
    "Report",
    "check",
    "check_average",
    "check_fit",
    "check_multiclass_update",
    "check_predict",
]
