"""Hardware-in-loop runs: one suite, for the simulator and for a built console.

`client` calls the link's methods, and `remote` puts them in a player's words. A rig in `rigs` is
the fingers and eyes. The checks in `suite` use both, through a `bench`, and `runner` takes them in
turn. pytest loads `plugin` in every project, so this file imports nothing.
"""
