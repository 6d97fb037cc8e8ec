"""The race on the TV.

`table` puts a round together from the `middle` of the table, each player's `place` and `hand`,
and the `flights` between them. `layout` says where those are. `teaching` has the lessons.
"""

from dicetower.games.race.stage import table, teaching  # noqa: F401
