"""The race on the TV.

`table` puts a round together from the `middle` and its `sign`, each player's `place` and `hand`,
the `flights` between them, and the big `moments`. `layout` says where those are, and `pieces` has
the sprites. `teaching` has the lessons.
"""

from dicetower.games.race.stage import table, teaching  # noqa: F401
