"""`python -m dicetower_host.sim`."""

from dicetower_host.sim.cli import main

raise SystemExit(main())
