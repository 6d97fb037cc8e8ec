"""`python -m dicetower`."""

from dicetower.cli import main

raise SystemExit(main())
