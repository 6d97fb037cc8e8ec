"""The console's firmware. It runs unchanged on a Pi, on a laptop and in tests.

A press travels one way: `board.buttons`, `console`, `screens`, `board.displays`. `loop` carries it.
Nothing here imports `dicetower_host`. Only `dicetower.rules` is public: the rest may change.
"""

__version__ = "0.2.0"
