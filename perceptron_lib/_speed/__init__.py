"""All that exists only for speed. Delete it, and every answer stays the same.

A twin takes the arguments of a plain function and returns what that would, bit for bit.
`engine` decides when Numba is worth loading, `twins` holds the twins, and `compiled`
and `processor` hold what only Numba runs.
"""

from .twins import TWINS

__all__ = ["TWINS"]
