"""The evening: the lobby, the timing of a game, bots.

Presses and the time go in; views, sounds and events come out. Times are whole milliseconds, so
that a log holds them exactly. No I/O; imports only `rules`.
"""
