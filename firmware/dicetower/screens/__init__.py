"""The console's own screens: a view in, a 1-bit picture out.

To draw a new view, put `@draws(TheView)` over a function in a module that is imported here.
`panels` has the same views as words and actions, and `wording` what the two share. This
imports only `kit` and `console.views`.
"""

from dicetower.kit.drawing.canvas import draw
from dicetower.kit.drawing.language import LANGUAGES
from dicetower.screens import (  # noqa: F401
    lobby,
    menu,
    notices,
    pad,
    panels,
    people,
    prompts,
    service,
    story,
    tower,
)

__all__ = ["LANGUAGES", "draw"]
