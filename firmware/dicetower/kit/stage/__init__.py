"""The TV's picture, as plain data: sprites, text and movement.

    @stages(Stopwatch)
    def show(stage: Stage, play: Stopwatch) -> None:
        seating = props.table(stage)
        for seat, place in seating.places.items():
            props.guest(stage, stage.players[seat], place)
        props.die(stage, "6", *seating.middle.centre, move=Move(play.thrown_at, 600, dy=-120))

A stage is made only when something happens. The TV then animates it, so a movement says when it
began, and a thing may say when it is there. A game with no stage gets its screens enlarged.
"""

from dicetower.kit.stage import aids, props
from dicetower.kit.stage.colours import Colour
from dicetower.kit.stage.seating import Seating, seating
from dicetower.kit.stage.stage import BODY, HEADLINE, HUGE, TITLE, Sprite, Stage, stages
from dicetower.kit.stage.things import HEIGHT, SAFE, WIDTH, Box, Move

__all__ = [
    "BODY",
    "HEADLINE",
    "HEIGHT",
    "HUGE",
    "SAFE",
    "TITLE",
    "WIDTH",
    "Box",
    "Colour",
    "Move",
    "Seating",
    "Sprite",
    "Stage",
    "aids",
    "props",
    "seating",
    "stages",
]
