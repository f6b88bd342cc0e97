"""Random orders that are the same everywhere. Like rules.py, this is plain Python."""

MODULUS = 2**31 - 1


def shuffle(order: list[int], seed: int) -> int:
    """Shuffle in place (Fisher and Yates), and return the next seed.

    NumPy's own shuffle may change between versions, and with it every result. Park and
    Miller's generator is one line. Its seed is a whole number from 1 to MODULUS - 1.
    """
    for i in range(len(order) - 1, 0, -1):
        seed = seed * 48271 % MODULUS
        j = seed * (i + 1) >> 31
        order[i], order[j] = order[j], order[i]
    return seed
