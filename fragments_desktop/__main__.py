"""`python -m fragments_desktop`."""

import sys

from fragments_desktop.cli import main

sys.exit(main())
