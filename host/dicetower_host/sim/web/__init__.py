"""The table in a browser: a web server for one `LiveTable`, and its pages.

The server and the phone's page are the console's own, from `dicetower.room.phones`. `static/` has
the board's page and the TV's, which use that page's files too and its words.

`app` runs the console's own room, and adds the table's routes. `clients` serves the open pages in
the protocol of `messages`, and `buttons` and `gamepads` pass on what they press. `tv` sends the
stage, `invitations` lets phones in, and `server` listens and stops.

It may import the simulator, the kit and the console's inputs and commands, but no game and no
rules: presses go in, and panel RAM comes out.
"""

from dicetower_host.sim.web.server import serve

__all__ = ["serve"]
