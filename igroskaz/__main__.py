"""`python -m igroskaz` is the `igroskaz` command."""

import sys

from igroskaz.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
