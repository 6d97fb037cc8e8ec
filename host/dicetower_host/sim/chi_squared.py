"""Pearson's test of whether counts are as even as chance would make them."""

from collections.abc import Sequence

# By the number of counts: fair ones stay under this 999 times in 1,000.
LIMITS = {2: 10.83, 3: 13.82, 4: 16.27, 5: 18.47, 6: 20.52}
LIMITS |= {7: 22.46, 8: 24.32, 9: 26.12, 10: 27.88, 11: 29.59, 12: 31.26}


def chi_squared(counts: Sequence[int]) -> float:
    expected = sum(counts) / len(counts)
    return sum((count - expected) ** 2 / expected for count in counts)
