"""The twelve boxes, and what five dice give in each."""

from functools import lru_cache

from dicetower.kit.views import phrase

Faces = tuple[int, ...]
Card = tuple[int | None, ...]  # the points in each box, or None while it is open

DICE, ROLLS, ROUNDS = 5, 3, 12
FULL_HOUSE, FOUR_OF_A_KIND, LITTLE_STRAIGHT, BIG_STRAIGHT, CHOICE, YACHT = range(6, ROUNDS)
NAMES = (
    *(phrase("Ones"), phrase("Twos"), phrase("Threes")),
    *(phrase("Fours"), phrase("Fives"), phrase("Sixes")),
    *(phrase("Full house"), phrase("Four of a kind"), phrase("Little straight")),
    *(phrase("Big straight"), phrase("Choice"), phrase("Yacht")),
)
# Roughly what each box gives if it is kept for later.
PAR = (2, 5, 8, 11, 14, 17, 11, 12, 10, 10, 22, 9)


@lru_cache(maxsize=64)
def scores(faces: Faces) -> tuple[int, ...]:
    """Return what a throw would give in each box."""
    counts, total = [faces.count(face) for face in range(1, 7)], sum(faces)
    most = max(counts)
    return (
        *(face * count for face, count in enumerate(counts, 1)),
        total if most == 3 and 2 in counts else 0,
        4 * (counts.index(most) + 1) if most >= 4 else 0,
        30 if most == 1 and 6 not in faces else 0,
        30 if most == 1 and 1 not in faces else 0,
        total,
        50 if most == DICE else 0,
    )


def open_boxes(card: Card) -> list[int]:
    return [box for box, points in enumerate(card) if points is None]


def richest(card: Card, faces: Faces) -> int:
    return max(open_boxes(card), key=scores(faces).__getitem__)


def least_harmful(card: Card, faces: Faces) -> int:
    """Return the box in which a throw does best, against what that box may give later."""
    gives = scores(faces)
    return max(open_boxes(card), key=lambda box: gives[box] - PAR[box])
