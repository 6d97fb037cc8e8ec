"""What a game's box looks like and says, on every kind of screen."""

from pathlib import Path

from dicetower.console.views import GameBox, TowerLobby
from dicetower.kit.drawing.picture import Sprite as OneBitSprite
from dicetower.kit.drawing.sheets import sprite
from dicetower.kit.panels import Wording
from dicetower.kit.stage import Sprite

_ART = Path(__file__).with_name("art")
_PLAIN, _MIX = Sprite(_ART / "box.png"), Sprite(_ART / "mix.png")


def picture(box: GameBox) -> Sprite:
    return box.picture or (_MIX if box.is_mix else _PLAIN)


def icon(box: GameBox) -> OneBitSprite:
    return box.icon or sprite("box", "mix" if box.is_mix else "dice", _ART)


def length(_: Wording, minutes: int) -> str:
    return _("{minutes} min", minutes=minutes) if minutes else ""


def players(box: GameBox) -> str:
    return "-".join(map(str, dict.fromkeys(box.players)))


def facts(_: Wording, box: GameBox) -> str:
    """In signs, for the fonts that have them."""
    return f"♟ {players(box)}" + (f"   ⏳ {length(_, box.minutes)}" if box.minutes else "")


def advice(_: Wording, view: TowerLobby) -> str:
    """Say what the table must do next to play the chosen game."""
    if obstacle := view.shelf.chosen.obstacle:
        return _.text(obstacle[1])
    if not view.players:
        return _("Roll to join")
    return _("Start: play a bot") if adds_a_bot(view) else _("Press Start")


def adds_a_bot(view: TowerLobby) -> bool:
    """Whether someone is alone at a game that needs a rival."""
    is_alone = len(view.players) == 1 and not view.players[0].bot
    return is_alone and view.shelf.chosen.players[0] > 1
