"""The one stage that the room makes for itself."""

from functools import cache

from dicetower.kit.stage import HEIGHT, WIDTH, Box, Colour, Stage, props
from dicetower.room.core import LiveStage


@cache
def no_console(language: str) -> LiveStage:
    """Say that the console's process is not running."""
    stage = Stage(language)
    _, middle = stage.wording, WIDTH // 2
    props.inn(stage)
    props.board(stage, Box(middle - 200, HEIGHT // 2 - 16, 400, 96))
    props.logo(stage, middle, 76, scale=2)
    stage.write(_("Waiting for the console"), middle, 194)
    stage.write(_("Ctrl+Alt+F1: log in"), middle, 228, colour=Colour.STONE + 1)
    return LiveStage(stage.parts)
