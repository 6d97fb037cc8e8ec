"""A view in, a 1-bit picture out.

Each kind of screen has a module that lays it out on a `canvas`, from `parts` and `dice`.
Sprites and fonts are text pictures in `art/`, and translations are in `words/`. To draw a new
view, put `@draws(TheView)` over a function in a module that is imported here.

Of ours, this imports only `console.views` and `rules.charms`.
"""

from dicetower.screens import (  # noqa: F401  (each registers its views)
    free_roll,
    menu,
    notices,
    pad,
    prompts,
    race,
    service,
    story,
    teaching,
    tower,
)
from dicetower.screens.canvas import draw
from dicetower.screens.language import LANGUAGES

__all__ = ["LANGUAGES", "draw"]
