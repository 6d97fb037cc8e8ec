"""A pad during the race and the last rolls: the hand above, and each charm over its button."""

from functools import lru_cache

from dicetower.console.views import LOCK_STEPS, Miss, PadRace
from dicetower.rules.charms import Button, Card, Charm
from dicetower.screens.canvas import Canvas, draws
from dicetower.screens.dice import charm, dice_grid
from dicetower.screens.font import line
from dicetower.screens.parts import RULE_Y, mark
from dicetower.screens.picture import WIDTH, Picture
from dicetower.screens.shapes import bar, inlaid, outline, slab

_STAGE = (0, RULE_Y - 3)
_UNDER_BANNER = (17, RULE_Y - 3)
_CHARM_Y = 48
_CHARM_X = {Button.LEFT: 6, Button.DEPOT: 56, Button.RIGHT: 106}
_CARDS_WON = (26, 50)
_WAITING = (78, 102)


@draws(PadRace)
def race(canvas: Canvas, view: PadRace) -> None:
    _hand(canvas, view)
    if view.last_rolls is None:
        canvas.bits |= _charms(view.lucky, view.card)
        canvas.write(f"🂠{view.player.cards_won}", 57, _CARDS_WON)
    else:
        canvas.bits |= _charms(view.lucky, None)
        canvas.write(canvas.gettext("only") + " ▶", 49, (0, 50))
        canvas.write(f"🂠{view.player.cards_won}", 57, (0, 16))
        canvas.headline(str(view.last_rolls), 49, (115, WIDTH))
        canvas.write("↻", 53, (105, 114))
    if view.waiting:
        canvas.write(f"+{view.waiting}", 49, _WAITING)
        canvas.write("⚂" * min(view.waiting, 3), 57, _WAITING)
    if view.miss:
        _miss(canvas, view.miss)


def _hand(canvas: Canvas, view: PadRace) -> None:
    _ = canvas.gettext
    faces = view.faces + (None,) * view.hidden
    idle = not (view.faces or view.flight or view.miss) and view.tumble is None
    band = _UNDER_BANNER if view.miss else _STAGE
    if idle and not (view.hidden or view.waiting):
        canvas.headline(_("All gone!"), 15)
    elif idle and view.last_rolls != 0:
        canvas.headline(_("Roll!"), 1 if faces else 15)
        band = _UNDER_BANNER
    dice_grid(canvas, faces, band, view.tumble, view.flight)


@lru_cache(maxsize=32)
def _charms(lucky: Charm, card: Card | None) -> int:
    """The lucky charm stands in a tab, which is the top of the yellow die."""
    strip = Picture()
    strip.draw(slab(WIDTH, 1), 0, RULE_Y)
    strip.erase(slab(24, 1), 52, RULE_Y)
    strip.draw(outline(24, 26, corner=3, weight=2), 52, RULE_Y - 2)
    strip.draw(charm(lucky, 16), _CHARM_X[Button.DEPOT], _CHARM_Y)
    if card:
        strip.draw(line("◀"), 0, _CHARM_Y + 2)
        strip.draw(charm(card.left, 16), _CHARM_X[Button.LEFT], _CHARM_Y)
        strip.draw(charm(card.right, 16), _CHARM_X[Button.RIGHT], _CHARM_Y)
        strip.draw(line("▶"), WIDTH - 4, _CHARM_Y + 2)
    return strip.bits


def _miss(canvas: Canvas, miss: Miss) -> None:
    canvas.headline(canvas.gettext("No!"), 1, (0, 54))
    shown, covered = _lock(miss)
    canvas.bits = canvas.bits & ~covered | shown


@lru_cache(maxsize=3 * LOCK_STEPS)
def _lock(miss: Miss) -> tuple[int, int]:
    """Return the lock and the cross over the button, then what the cross covers."""
    lock = Picture()
    lock.draw(mark("padlock"), 58, 1)
    lock.draw(bar(55, 11, miss.lock_left, LOCK_STEPS), 73, 3)
    plate, x = slab(28, 18), _CHARM_X[miss.button] - 6
    lock.draw(inlaid(plate, mark("cross")), x, RULE_Y)
    return lock.bits, plate.at(x, RULE_Y)
