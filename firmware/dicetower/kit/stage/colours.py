"""The stage's palette. Each pixel of a sprite becomes the nearest of these colours."""

from enum import IntEnum

from dicetower.kit.tidy_help import TidyEnum


class Colour(IntEnum, metaclass=TidyEnum):
    """The middle one of five shades: `RED - 2` is the darkest red, and `RED + 2` the lightest.

    A sprite's magenta pixels are `TINT`, and take the shades of whichever colour it is drawn in.
    """

    INK = 2
    STONE = 7
    PAPER = 12
    WOOD = 17
    FELT = 22
    WINE = 27
    GOLD = 32
    RED = 37
    ORANGE = 42
    LIME = 47
    GREEN = 52
    TEAL = 57
    SKY = 62
    BLUE = 67
    PURPLE = 72
    PINK = 77
    TINT = 82


BLACK, WHITE = Colour.INK - 2, Colour.PAPER + 2
OUTLINE = Colour.INK - 1
CLEAR = 255  # the index of a pixel that is not drawn

# Red, green and blue for each shade, with a line for each `Colour`.
PALETTE = bytes.fromhex("""
    000000 14101e 261f36 3c3452 585072
    3d4150 5d6478 8a92a6 b6bdcc dde2ea
    9c8468 c9b28c f0e0bc fbf1d8 ffffff
    2e1a17 4d2b1e 74432a 9c6338 c48c52
    0c2426 113a34 185242 226b4f 348a5e
    22101f 3c1730 5e2140 86304c b04a58
    7a4510 c07a14 f5b91e ffdc55 fff3a6
    5c1020 a01c2c e03a38 ff6e58 ffa890
    6b2c0c b85210 f58220 ffac50 ffd596
    365214 62901c a0d032 ccec66 ecffb0
    0f4020 1a7030 2fa844 66d470 b0f0a8
    0a4048 107878 1cb4a4 5ce0c8 b4f8e8
    184870 2c80b8 56b8f0 96dcff d4f4ff
    141c60 2034a0 3860e0 6c94ff b0c8ff
    341460 5c28a0 9050dc b888f8 e0c4ff
    701c50 b83c80 f474b0 ffa8cc ffdcea
    550055 aa00aa ff00ff ff55ff ffaaff
""")


def shade(colour: int, steps: int) -> int:
    """Return a lighter shade or, with steps below zero, a darker one, as far as there are any."""
    darkest = colour - colour % 5
    return min(max(colour + steps, darkest), darkest + 4)
