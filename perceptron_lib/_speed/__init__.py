"""All that exists only for speed. Delete it, and every answer stays the same.

A twin takes the arguments of a plain function and returns what that would, bit for bit.
`engine` decides when Numba is worth loading, `twins` holds the twins, `rounding`
says when a quick sum can be trusted, `compiled` and `processor` are Numba's, and
`skipping` is for when there is no Numba.
"""

from .twins import TWINS, hurry

__all__ = ["TWINS", "hurry"]
