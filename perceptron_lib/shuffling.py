"""Random orders that are the same everywhere. Like rules.py, this is plain Python."""

MULTIPLIER, MODULUS = 48271, 2**31 - 1


def shuffle(order: list[int], seed: int) -> int:
    """Shuffle in place (Fisher and Yates), and return the next seed.

    NumPy's own shuffle may change between versions, and with it every result.
    """
    for i in range(len(order) - 1, 0, -1):
        seed = next_seed(seed)
        j = seed * (i + 1) >> 31
        order[i], order[j] = order[j], order[i]
    return seed


def next_seed(seed: int) -> int:
    """Park and Miller's generator. A seed is a whole number from 1 to MODULUS - 1."""
    return seed * MULTIPLIER % MODULUS
