"""The games, a folder each. A folder offers `GAME`, and imports only `kit` and `rules`."""

ORDER = ("race", "liars", "greedy", "yacht")  # in the lobby; the first is the default
