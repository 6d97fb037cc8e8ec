"""`python -m dicetower_host.hil`."""

from dicetower_host.hil.cli import main

raise SystemExit(main())
