"""The console's own views as words and actions.

To describe a new view, put `@describes(TheView)` over a function in a module that is imported here.
None gives `start` a label: that is the scene's to say, whatever view is shown.
"""

from dicetower.screens.panels import lists, lobby, notices, story, table  # noqa: F401
