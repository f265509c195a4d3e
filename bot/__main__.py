"""`python -m bot` is the `strayfire` command."""

import sys
from contextlib import suppress

if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        from bot.cli import main

        sys.exit(main())
