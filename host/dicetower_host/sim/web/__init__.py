"""The table in a browser: a web server for one `LiveTable`, and the page in `static/`.

`messages` is what the page and the server may say to each other, and `origins` who may say it;
neither does any I/O. `visit` looks after one open page, `app` routes requests, and `server`
listens and stops. Nothing here knows the rules: presses go in, and panel RAM comes out.
"""

from dicetower_host.sim.web.server import serve

__all__ = ["serve"]
