"""A dozing TV has one wandering charm, and a sleeping one is black."""

from dicetower.console import views
from dicetower.kit.stage import SAFE, Stage, props
from dicetower.screens.stage import code

_CHARM = 48
_TURNS_IN_A_PLACE = 3


def show(stage: Stage, table: views.WholeTable, view: views.Dark | views.Drifting) -> None:
    """If no pad could wake the console the code stays, and it moves so as not to burn in."""
    if table.tv.invitation and not table.has_pads:
        step, (_, _, width, height) = table.turn // _TURNS_IN_A_PLACE, code.POSTER
        x = SAFE.x + _bounce(step * 131, SAFE.width - width)
        y = SAFE.y + _bounce(step * 47, SAFE.height - height)
        code.poster(stage, table.tv, code.POSTER._replace(x=x, y=y))
    elif isinstance(view, views.Drifting):
        x = SAFE.x + _bounce(view.step * 3, SAFE.width - _CHARM) + _CHARM // 2
        y = SAFE.y + _bounce(view.step * 2, SAFE.height - _CHARM) + _CHARM // 2
        props.charm(stage, props.CHARMS[view.step // 120 % len(props.CHARMS)], x, y, size=48)


def _bounce(distance: int, room: int) -> int:
    return abs(distance % (2 * room) - room)
