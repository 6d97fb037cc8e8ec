"""Which tune goes with each moment of a match."""

from dicetower.console import match_views, sounds
from dicetower.console.match import Match, Stage

_STAGE_TUNES = {
    Stage.THROW: sounds.THROW,
    Stage.RACE: sounds.GO,
    Stage.STOP: sounds.STOP,
    Stage.LAST_ROLLS: sounds.LAST_ROLLS,
    Stage.AWARD: sounds.AWARD,
}


class Announcer:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._stage: Stage | None = None
        self._count: int | None = None

    def news(self) -> sounds.Tune | None:
        """Return the tune for a count or a stage that has begun since the last call."""
        stage, count = self._match.stage, match_views.count(self._match)
        stage_before, count_before = self._stage, self._count
        self._stage, self._count = stage, count
        if count:
            return sounds.COUNT if count != count_before else None
        return _STAGE_TUNES.get(stage) if stage is not stage_before or count_before else None
