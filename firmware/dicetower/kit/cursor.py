"""A list to choose from: `left` and `right` move a cursor along it, and another button chooses."""

from __future__ import annotations

from collections.abc import Sequence

from dicetower.kit.panels import Choice
from dicetower.kit.seats import Button

__all__ = ["listed", "moved", "moves"]

STEPS = {Button.LEFT: -1, Button.RIGHT: 1}


def moved(place: int, button: Button, count: int) -> int:
    """Return where a press leaves the cursor, in a list that goes round from its end to its top."""
    return (place + STEPS.get(button, 0)) % count


def moves(steps: int) -> tuple[Button, ...]:
    """Return the presses that move a cursor so many places on, or back."""
    return (Button.RIGHT if steps > 0 else Button.LEFT,) * abs(steps)


def listed(items: Sequence[Choice], place: int) -> tuple[Choice, ...]:
    """Put the moves from the cursor's place before the presses of each item of a whole list.

    An item with no presses keeps its place in the list, but cannot be chosen and is left out.

        listed([Choice(name, (Button.DEPOT,)) for name in names], view.place)
    """
    return tuple(
        item._replace(presses=moves(index - place) + item.presses)
        for index, item in enumerate(items)
        if item.presses
    )
