"""The console's own scenes on the TV, and the choice of what is on it."""

from dicetower.console import views
from dicetower.kit.seats import TOWER
from dicetower.kit.stage import Stage, props, seating
from dicetower.kit.stage.stage import has_stage


class Director:
    """Makes the stage for whatever the console is doing."""

    def __init__(self) -> None:
        self._kind: object = None
        self._began = 0

    def stage(self, table: views.WholeTable) -> Stage:
        subject = table.play or table.tower
        kind = table.play or (type(subject), subject if type(subject).__name__ == "Lesson" else 0)
        if kind != self._kind:
            self._kind, self._began = kind, table.ms
        stage = Stage(
            table.language, table.ms, self._began, table.players, table.pads.keys(), table.countdown
        )
        if isinstance(subject, views.Dark):
            return stage
        if has_stage(subject):
            stage.show(subject)
        else:
            stage.part(props.inn)
            stage.screen(TOWER, 320, 180, scale=4)
        if table.play and table.tv.has_code:
            stage.code(seating(table.players).code)
        return stage
