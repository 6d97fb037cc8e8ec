"""The table in a browser: a web server for one `LiveTable`, and the page in `static/`.

`messages` is what the page and the server may say to each other, and `origins` and `tokens` who
may say it; they do no I/O. `visit` looks after one open page and `audience` after them all.
`app` routes requests, `invitations` draws the phones' QR codes, and `server` listens and stops.
Nothing here knows the rules: presses go in, and panel RAM comes out.
"""

from dicetower_host.sim.web.server import serve

__all__ = ["serve"]
