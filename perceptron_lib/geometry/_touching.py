"""Classes that meet to within rounding, as when one column is a sum of others."""

import numpy as np
from scipy.linalg import lstsq, svd

from ._nearest import DUST, Floats

REFINEMENTS = 5
# A spread of less than this many times its noise is too faint to magnify in full.
FAINT = 1000


def half_ulp(values: Floats) -> Floats:
    """Return how far each float may be from the decimal that was meant."""
    return np.where(values == np.rint(values), 0, np.spacing(np.abs(values)) / 2)


def even_basis(rows: Floats, noise: Floats) -> Floats:
    """Return axes along which the rows spread equally, except for faint ones."""
    unit = np.where(noise.any(axis=0), np.linalg.norm(noise, axis=0), 1)
    _, spread, axes = svd(rows / unit, full_matrices=False, lapack_driver="gesvd")
    return (axes / unit).T / np.maximum(spread, FAINT) * np.sqrt(len(rows))


def cancelling_mix(rows: Floats, noise: Floats, mix: Floats) -> Floats | None:
    """Refine a mix until every column cancels to within its noise, or return None."""
    for _ in range(REFINEMENTS):
        mix = np.where(mix > DUST, mix, 0)
        miss, allowed = mix @ rows, mix @ noise
        if (np.abs(miss) <= allowed).all():
            return mix
        # The largest share stays as it is, or no mix at all would be the best fit.
        free = np.where(np.arange(len(mix)) == mix.argmax(), 0, mix)
        allowed[allowed == 0] = 1
        system = (free[:, None] * rows / allowed).T
        mix -= free * lstsq(system, miss / allowed, lapack_driver="gelsy")[0]
    return None
